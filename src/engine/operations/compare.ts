import { compare } from '../../generated/compare.js';
import { IS_LAST, STEP_PERFORM } from '../../generated/layout.js';
import type { Backend } from '../backends.js';
import { PIECE_BYTES } from '../workspace.js';

/** Compares in a time that depends on the length alone. */
export function equalOn(backend: Backend, first: Uint8Array, second: Uint8Array): boolean {
  const total = first.length;
  if (total !== second.length) return false;
  return backend.doorTo(compare.family).call(compare, 0, (workspace) => {
    for (let at = 0; ; at += PIECE_BYTES / 2) {
      const length = Math.min(PIECE_BYTES / 2, total - at);
      const isLast = at + length === total;
      const window = workspace.window(2 * length);
      window.set(first.subarray(at, at + length));
      window.set(second.subarray(at, at + length), length);
      workspace.set(IS_LAST, Number(isLast));
      const isEqual = workspace.run(STEP_PERFORM, 2 * length);
      if (isLast) return isEqual;
    }
  });
}
