import { type Destroyable, destroyable } from '../destroyable.js';
import { asBytes, type Bytes } from '../input/bytes.js';
import { refuseOptions } from '../input/options.js';

/**
 * A running hash, for a message that comes in pieces. Get one from a hash's `create`, call `update` for each piece, and
 * then call `digest`. If you abandon it, call `destroy()` to wipe it.
 */
export interface HashState extends Destroyable {
  /**
   * Adds the next piece of the message. Returns this object, so that calls can be chained.
   *
   * @throws `INVALID_ARGUMENT` if `data` is not bytes. Encode text with `TextEncoder`.
   * @throws `DESTROYED` after `digest()` or `destroy()`.
   */
  update(data: Bytes): HashState;
  /**
   * Returns the digest of all the pieces, and destroys this object.
   *
   * @throws `DESTROYED` after an earlier `digest()` or `destroy()`.
   */
  digest(): Uint8Array<ArrayBuffer>;
}

interface Running {
  absorb(data: Uint8Array): void;
  digest(length: number): Uint8Array<ArrayBuffer>;
  destroy(): void;
}

export function hashState(running: Running, digestBytes: number): HashState {
  function update(data: unknown, options?: unknown): HashState {
    refuseOptions(options);
    running.absorb(asBytes('data', data));
    return state;
  }
  function digest(options?: unknown): Uint8Array<ArrayBuffer> {
    refuseOptions(options);
    const result = running.digest(digestBytes);
    running.destroy();
    return result;
  }
  const state: HashState = destroyable({ update, digest }, () => running.destroy());
  return state;
}
