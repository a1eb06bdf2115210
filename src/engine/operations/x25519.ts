import { STEP_PERFORM } from '../../generated/layout.js';
import { x25519 } from '../../generated/x25519.js';
import type { Backend } from '../backends.js';

export const POINT_BYTES = 32;

/** Returns undefined if the result is all zeros, which means that the point has a low order. */
export function multiplyPoint(
  backend: Backend,
  secretKey: Uint8Array,
  point: Uint8Array,
): Uint8Array<ArrayBuffer> | undefined {
  const product = new Uint8Array(POINT_BYTES);
  return backend.doorTo(x25519.family).call(x25519, 0, (workspace) => {
    workspace.setKey(secretKey);
    return workspace.runThroughWindow(STEP_PERFORM, point, product) ? product : undefined;
  });
}

export function multiplyBase(backend: Backend, secretKey: Uint8Array): Uint8Array<ArrayBuffer> {
  const base = new Uint8Array(POINT_BYTES);
  base[0] = 9;
  // No clamped key is a multiple of the base point's order.
  return multiplyPoint(backend, secretKey, base) as Uint8Array<ArrayBuffer>;
}
