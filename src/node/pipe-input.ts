import type { Socket } from 'node:net';
import { Secrets } from '../secrets.js';
import type { Input } from './input.js';

/** What a pipe holds on Linux, by default. */
const PIPE_BYTES = 64 * 1024;

/** A pipe that the event loop watches. A blocking read could not be given up, and would keep the process from exiting. */
export class PipeInput implements Input {
  readonly #socket: Socket;
  readonly #secrets = new Secrets();
  #unread: Uint8Array = new Uint8Array(0);
  #ending: { error?: unknown } | undefined;
  #wake: (() => void) | undefined;

  /** Takes charge of the descriptor. node:net is loaded only now, since it would slow every start. */
  constructor(descriptor: number) {
    const { Socket } = process.getBuiltinModule('node:net');
    const buffer = this.#secrets.hold(new Uint8Array(PIPE_BYTES));
    const callback = (length: number): boolean => {
      this.#unread = buffer.subarray(0, length);
      this.#wake?.();
      // Pauses the socket, so that the buffer stays as it is.
      return false;
    };
    const end = (ending: { error?: unknown }): void => {
      this.#ending ??= ending;
      this.#wake?.();
    };
    this.#socket = new Socket({ fd: descriptor, readable: true, writable: false, ...{ onread: { buffer, callback } } })
      .on('end', () => end({}))
      .on('error', (error) => end({ error }))
      .on('close', () => end({ error: new Error('The pipe was closed.') }));
  }

  async read(buffer: Uint8Array): Promise<number> {
    while (this.#unread.length === 0 && this.#ending === undefined) {
      this.#socket.resume();
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
    }
    this.#secrets.check();
    if (this.#unread.length === 0 && this.#ending?.error) throw this.#ending.error;
    const piece = this.#unread.subarray(0, buffer.length);
    buffer.set(piece);
    this.#unread = this.#unread.subarray(piece.length);
    return piece.length;
  }

  async close(): Promise<void> {
    this.#socket.destroy(); // Not secret.
    this.#secrets.wipe();
  }
}
