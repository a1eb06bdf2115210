// `#platform` everywhere but in Node. No global is touched until a function here is called.
import { SnowmeltError } from '../errors.js';
import type { Addon, StreamClasses } from './types.js';

export const WASM_IS_IMPORTED: boolean = false;

/** The addon, or why there is none. */
export function loadAddon(): Addon | string {
  return 'the addon runs in Node only';
}

export function requestedBackend(): string | undefined {
  return undefined;
}

export function decodeBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

export function encodeUtf8(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

export function allocateUncleared(length: number): Uint8Array<ArrayBuffer> {
  return new Uint8Array(length);
}

/** Takes at most 65,536 bytes. */
export function fillRandom(bytes: Uint8Array<ArrayBuffer>): void {
  if (typeof crypto === 'undefined') {
    throw new SnowmeltError('UNSUPPORTED', 'This runtime has no crypto.getRandomValues. Load a polyfill for it.');
  }
  crypto.getRandomValues(bytes);
}

export function streamClasses(): StreamClasses {
  if (typeof ReadableStream === 'undefined' || typeof WritableStream === 'undefined') {
    throw new SnowmeltError(
      'UNSUPPORTED',
      'This runtime has no Web Streams. Load a polyfill, or use seal() and open().',
    );
  }
  return { ReadableStream, WritableStream };
}

/** Lets timers and events run. A message is not throttled in a background tab, as a timer would be. */
export function nextTurn(): Promise<void> {
  return new Promise((resolve) => {
    if (typeof MessageChannel === 'undefined') {
      setTimeout(resolve);
      return;
    }
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(0);
  });
}
