// Downloads one range, over as many requests as it takes.
import { type Range, sourceFailed } from '../source.js';
import { CANNOT_JOIN, CHANGED, lengthWithin, piecesOf, TOO_LONG, versionOf } from './answer.js';
import { waitAtMost } from './backoff.js';
import type { RemoteFile } from './probe.js';

/**
 * A connection that waits this long for its reader is dropped. It would keep a Node process alive, or occupy one of a
 * page's six connections to the server.
 */
const MAX_IDLE_MS = 2000;
/** When connections are scarce, a stream's requests are this short and never wait for the reader. */
const SHORT_REQUEST_BYTES = 2 ** 20;

export interface Receiver {
  /** Gets each piece with its offset. If answers may not be joined, a lost connection starts a read again, and fails a stream. */
  take(piece: Uint8Array, offset: number): void;
  /** Returns a promise to wait for while the receiver is full. Only a stream has this method. */
  room?(): Promise<void> | undefined;
  /**
   * Set if the receiver accepts a changed ETag. Servers often give the same file different ETags, but only a receiver
   * that authenticates the bytes can safely accept that.
   */
  readonly onChange?: (() => void) | undefined;
}

export async function download(
  file: RemoteFile,
  range: Range,
  receiver: Receiver,
  signal?: AbortSignal,
): Promise<void> {
  const { take, room, onChange } = receiver;
  const { client, connections } = file;
  const mayJoin = file.isStrong || onChange !== undefined;
  let position = range.start;

  function request(): Promise<void> {
    const mayWait = !room || !mayJoin || connections.isHalfFree;
    const end = mayWait ? range.end : Math.min(range.end, position + SHORT_REQUEST_BYTES);
    const wanted = (): string => `${mayJoin ? position : range.start}-${end - 1}`;
    async function use(response: Response, connection: AbortSignal): Promise<void> {
      if (!mayJoin && room && position > range.start) throw sourceFailed(CANNOT_JOIN);
      if (!mayJoin) position = range.start;
      const start = position;
      const most = lengthWithin(response, { start: position, end }, file.size);
      const hasChanged = versionOf(response) !== file.version;
      if (hasChanged && !onChange) throw sourceFailed(CHANGED);
      if (hasChanged) onChange?.();
      const next = piecesOf(response);
      // Once every byte is here, it does not matter how the connection ends.
      const nextOrEnd = (): ReturnType<typeof next> => (position < end ? next() : next().catch(() => undefined));
      for (let piece = await nextOrEnd(); piece && !connection.aborted; piece = await nextOrEnd()) {
        if (position - start + piece.length > most) throw sourceFailed(TOO_LONG);
        take(piece, position);
        position += piece.length;
        const wait = mayWait && position < end ? room?.() : undefined;
        if (wait && !(await waitAtMost(MAX_IDLE_MS, connection, wait))) return;
      }
      if (position === start) throw sourceFailed(`the server sent 0 bytes of a Range of ${end - start}`);
    }
    return client.send('GET', wanted, use, signal);
  }

  while (position < range.end) {
    if (position > range.start && !mayJoin) throw sourceFailed(CANNOT_JOIN);
    await room?.();
    await (room ? connections.use(signal, request) : request());
  }
}
