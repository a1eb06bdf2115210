import type { Backend } from '../engine/backends.js';
import { copyInto } from '../engine/copy.js';
import { ENCRYPT, VERIFY } from '../engine/layout.js';
import { x25519 } from '../generated/x25519.js';

export const POINT_BYTES = 32;

/** Nothing if the result is all zeros, which means that the point has a low order. */
export function multiplyPoint(
  backend: Backend,
  secretKey: Uint8Array,
  point: Uint8Array,
): Uint8Array<ArrayBuffer> | undefined {
  const core = backend.coreFor(x25519.family);
  try {
    core.begin(x25519);
    core.setKey(secretKey);
    const window = core.window(POINT_BYTES);
    copyInto(window, point);
    // The window is zeros after the point, and that is the tag of an all-zero result.
    return core.run(ENCRYPT | VERIFY, POINT_BYTES) ? undefined : window.slice();
  } finally {
    core.wipe();
  }
}

export function multiplyBase(backend: Backend, secretKey: Uint8Array): Uint8Array<ArrayBuffer> {
  const base = new Uint8Array(POINT_BYTES);
  base[0] = 9;
  // No clamped key is a multiple of the base point's order.
  return multiplyPoint(backend, secretKey, base) as Uint8Array<ArrayBuffer>;
}
