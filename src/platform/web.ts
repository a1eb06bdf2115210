// `#platform` everywhere but in Node. No global is touched until a function here is called.
import { SnowmeltError } from '../errors.js';
import type { Addon, StreamClasses } from './types.js';

export const MAY_HAVE_ADDON: boolean = false;
export const WASM_IS_IMPORTED: boolean = false;
export const HAS_WEB_WORKERS: boolean = true;

/** Returns the reason why there is no addon. */
export function loadAddon(): Addon | string {
  return 'the addon runs in Node only';
}

/** There are no environment variables outside Node. */
export function setting(_name: string): string | undefined {
  return undefined;
}

export function coreCount(): number {
  return globalThis.navigator?.hardwareConcurrency || 1;
}

/** The most memory that this process could ever use, in bytes, as far as that can be known. */
export function memoryLimit(): number {
  return Number.POSITIVE_INFINITY;
}

/** The memory that this process uses now, in bytes, as far as that can be known. */
export function memoryInUse(): number {
  return 0;
}

/** Whether `blob.size` is the Blob's real size. It can be wrong only in Node. */
export async function hasTrueSize(_blob: Blob): Promise<boolean> {
  return true;
}

let workerUrl: string | undefined;
/** Trying again under a policy that forbids the workers would log a violation each time. */
let areWorkersForbidden = false;

function noteViolation({ blockedURI, disposition, effectiveDirective }: SecurityPolicyViolationEvent): void {
  areWorkersForbidden ||=
    blockedURI.startsWith('blob') && disposition === 'enforce' && effectiveDirective === 'worker-src';
}

/**
 * Returns undefined if the runtime has no workers, or a content security policy forbids them. The first time, a policy
 * may show up only as an error event on the worker.
 */
export function startWorker(source: string): Worker | undefined {
  if (areWorkersForbidden) return undefined;
  try {
    workerUrl ??= URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
    globalThis.addEventListener?.('securitypolicyviolation', noteViolation);
    return new Worker(workerUrl, { name: 'snowmelt' });
  } catch {
    areWorkersForbidden = true;
    return undefined;
  }
}

/** Whether arrays with this prototype run only built-in code. */
export function isBuiltIn(prototype: unknown): boolean {
  return prototype === Uint8Array.prototype;
}

export function encodeUtf8(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

export function allocateUncleared(length: number): Uint8Array<ArrayBuffer> {
  return new Uint8Array(length);
}

/** Takes at most 65,536 bytes. */
export function fillRandom(bytes: Uint8Array<ArrayBuffer>): void {
  if (typeof crypto === 'undefined' || typeof crypto?.getRandomValues !== 'function') {
    throw new SnowmeltError('UNSUPPORTED', 'This runtime has no crypto.getRandomValues. Load a polyfill for it.');
  }
  crypto.getRandomValues(bytes);
}

/** For P-256, RSA and a `CryptoKey`. */
export function subtleCrypto(): SubtleCrypto | undefined {
  return globalThis.crypto?.subtle;
}

/** Refuses a runtime without Web Streams. */
export function checkStreams(): void {
  if (typeof ReadableStream === 'undefined' || typeof WritableStream === 'undefined') {
    throw new SnowmeltError(
      'UNSUPPORTED',
      'This runtime has no Web Streams. Load a polyfill, or use seal() and open().',
    );
  }
}

export function streamClasses(): StreamClasses {
  checkStreams();
  return { ReadableStream, WritableStream };
}

/** Lets timers and events run, and never fails. It uses a message, because timers can be faked or throttled. */
export function nextTurn(): Promise<void> {
  return new Promise((resolve) => {
    const goOn = (): void => resolve();
    try {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => {
        port1.close();
        goOn();
      };
      port2.postMessage(0);
    } catch {
      // In some edge runtimes, MessageChannel is a stub that throws. A WebCrypto digest also waits for the event loop,
      // and fake timers do not block it.
      (async () => crypto.subtle.digest('SHA-256', new Uint8Array(0)))().then(goOn, () => undefined);
      if (typeof setTimeout === 'function') setTimeout(goOn);
      else goOn();
    }
  });
}
