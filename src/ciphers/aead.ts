import { destroyable } from '../destroyable.js';
import { currentBackend } from '../engine/backends.js';
import type { Direction } from '../engine/engine.js';
import type { KeptState } from '../engine/kept-state.js';
import { convertMessage, convertWithPreparedKey, type Message, prepareKey } from '../engine/operations/aead.js';
import { SnowmeltError } from '../errors.js';
import { asAad, asBytes, asSized } from '../input/bytes.js';
import { asOptions, refuseOptions } from '../input/options.js';
import { outputFor } from '../input/output.js';
import { type AeadSpec, plaintextLength, tooShortForTag } from './aead-spec.js';
import { convertMany } from './packets.js';
import type { Aead, KeyedAead } from './types.js';

const AEAD_OPTIONS = ['out', 'aad'];

const specs = /* @__PURE__ */ new WeakMap<object, AeadSpec>();

export function specOf(aead: unknown): AeadSpec | undefined {
  return specs.get(aead as object);
}

export function defineAead(spec: AeadSpec): Aead {
  const { name, keyLengths, nonceLength, nonceHint, tagLength } = spec;
  const nonceLengths = [nonceLength];

  const asKey = (key: unknown): Uint8Array => asSized('key', key, keyLengths);
  const runWithNewKey = (message: Message<Uint8Array>): boolean => convertMessage(currentBackend(), message);

  /** Makes a `seal` or `open` method that checks its arguments. `Key` is either raw bytes or a prepared key. */
  function method<Key>(direction: Direction, check: (key: Key) => Key, run: (message: Message<Key>) => boolean) {
    const sealing = direction === 'seal';
    return (key: Key, nonce: unknown, data: unknown, options?: unknown): Uint8Array<ArrayBuffer> => {
      const { aad, out } = asOptions(options, AEAD_OPTIONS);
      const nonceBytes = asSized('nonce', nonce, nonceLengths, nonceHint);
      const aadBytes = asAad(aad);
      const input = asBytes(sealing ? 'plaintext' : 'sealed', data);

      const length = plaintextLength(spec, direction, input);
      if (length < 0) throw tooShortForTag(input);
      const output = outputFor(out, sealing ? length + tagLength : length);
      if (run({ aead: spec, key: check(key), direction, nonce: nonceBytes, aad: aadBytes, input, output }))
        return output;
      throw new SnowmeltError(
        'AUTH_FAILED',
        'The tag is wrong: the data is damaged, or the key, nonce or aad differs.',
      );
    };
  }

  const asIs = (key: KeptState): KeptState => key;
  const sealReady = method('seal', asIs, convertWithPreparedKey);
  const openReady = method('open', asIs, convertWithPreparedKey);

  function withKey(key: unknown, options?: unknown): KeyedAead {
    refuseOptions(options);
    const ready = prepareKey(currentBackend(), spec, asKey(key));
    const methods = {
      seal: sealReady.bind(undefined, ready),
      open: openReady.bind(undefined, ready),
      sealMany: convertMany.bind(undefined, spec, 'seal', ready) as KeyedAead['sealMany'],
      openMany: convertMany.bind(undefined, spec, 'open', ready),
    };
    return destroyable(methods, () => ready.destroy());
  }

  const aead = Object.freeze({
    name,
    keyLengths: Object.freeze([...keyLengths]),
    nonceLength,
    tagLength,
    seal: method('seal', asKey, runWithNewKey),
    open: method('open', asKey, runWithNewKey),
    withKey,
  });
  specs.set(aead, spec);
  return aead as unknown as Aead;
}
