import { destroyable, SecretState } from '../destroyable.js';
import { type Backend, coreFor, currentBackend } from '../engine/backends.js';
import type { Core } from '../engine/core.js';
import type { Algorithm } from '../engine/engine.js';
import { ABSORB, DECRYPT, ENCRYPT, SET_KEY, START, TAG, TAG_BYTES, VERIFY } from '../engine/layout.js';
import { SnowmeltError } from '../errors.js';
import { asBytes, asSized, NO_BYTES } from '../input/bytes.js';
import { asOptions, refuseOptions } from '../input/options.js';
import { outputFor } from '../input/output.js';
import type { Aead, CipherSpec, KeyedAead } from './types.js';

export interface AeadSpec extends CipherSpec {
  readonly algorithm: Algorithm;
  readonly maxPlaintextBytes: number;
  /** The AEAD's name in chunked encryption, for each key length that the format allows. */
  readonly chunkedLabels?: Readonly<Record<number, string>>;
}

export type Direction = 'seal' | 'open';

const AEAD_OPTIONS = ['aad', 'out'];

const specs = /* @__PURE__ */ new WeakMap<object, AeadSpec>();

export function specOf(aead: unknown): AeadSpec | undefined {
  return specs.get(aead as object);
}

/** Runs the rest of a message whose key is in place; the arguments were checked. False means a wrong tag. */
function runMessage(
  core: Core,
  keyStep: number,
  direction: Direction,
  nonce: Uint8Array,
  aad: Uint8Array,
  input: Uint8Array,
  output: Uint8Array,
): boolean {
  const body = direction === 'seal' ? ENCRYPT | TAG : DECRYPT | VERIFY;
  core.setNonce(nonce, direction === 'seal' ? input.length : output.length);
  if (aad.length === 0) return core.process(keyStep | START | body, input, output);
  core.process(keyStep | START | ABSORB, aad);
  return core.process(body, input, output);
}

type RunMessage<Key> = (
  key: Key,
  direction: Direction,
  nonce: Uint8Array,
  aad: Uint8Array,
  input: Uint8Array,
  output: Uint8Array,
) => boolean;

/** A key that is set up once. The stream formats use it without argument checks. */
export class AeadKey {
  readonly #spec: AeadSpec;
  readonly #core: Core;
  readonly #state: SecretState;

  constructor(backend: Backend, spec: AeadSpec, key: Uint8Array) {
    const core = backend.coreFor(spec.algorithm.family);
    this.#spec = spec;
    this.#core = core;
    try {
      core.begin(spec.algorithm, spec.variant);
      core.setKey(key);
      core.run(SET_KEY);
      this.#state = new SecretState(core.state());
    } finally {
      core.wipe();
    }
  }

  /** `output` is exactly as long as the result. False means a wrong tag. */
  run(direction: Direction, nonce: Uint8Array, aad: Uint8Array, input: Uint8Array, output: Uint8Array): boolean {
    const core = this.#core;
    try {
      core.begin(this.#spec.algorithm, this.#spec.variant);
      core.loadState(this.#state.bytes);
      return runMessage(core, 0, direction, nonce, aad, input, output);
    } finally {
      core.wipe();
    }
  }

  destroy(): void {
    this.#state.destroy();
  }
}

export function defineAead(spec: AeadSpec): Aead {
  const { name, algorithm, variant, keyLengths, nonceLength, maxPlaintextBytes } = spec;
  const nonceLengths = [nonceLength];

  const runWithReadyKey: RunMessage<AeadKey> = (key, direction, nonce, aad, input, output) =>
    key.run(direction, nonce, aad, input, output);

  const runWithNewKey: RunMessage<unknown> = (key, direction, nonce, aad, input, output) => {
    const core = coreFor(algorithm.family);
    try {
      core.begin(algorithm, variant);
      core.setKey(asSized('key', key, keyLengths));
      return runMessage(core, SET_KEY, direction, nonce, aad, input, output);
    } finally {
      core.wipe();
    }
  };

  /** `seal` or `open` with its checks, for either kind of key. */
  function method<Key>(direction: Direction, run: RunMessage<Key>) {
    const sealing = direction === 'seal';
    return (key: Key, nonce: unknown, data: unknown, options?: unknown): Uint8Array<ArrayBuffer> => {
      const { aad, out } = asOptions(options, AEAD_OPTIONS);
      const nonceBytes = asSized('nonce', nonce, nonceLengths);
      const aadBytes = aad === undefined ? NO_BYTES : asBytes('aad', aad);
      const input = asBytes(sealing ? 'plaintext' : 'sealed', data);

      const length = sealing ? input.length : input.length - TAG_BYTES;
      if (length > maxPlaintextBytes) {
        throw new SnowmeltError(
          'LIMIT_EXCEEDED',
          `${name} takes ${maxPlaintextBytes} bytes at most, but got ${length}.`,
        );
      }
      if (length < 0) throw new SnowmeltError('AUTH_FAILED', `sealed has ${input.length} bytes, too few for a tag.`);
      const output = outputFor(out, sealing ? length + TAG_BYTES : length);
      if (run(key, direction, nonceBytes, aadBytes, input, output)) return output;
      throw new SnowmeltError(
        'AUTH_FAILED',
        'The tag is wrong: the data is damaged, or the key, nonce or aad differs.',
      );
    };
  }

  const sealReady = method('seal', runWithReadyKey);
  const openReady = method('open', runWithReadyKey);

  function withKey(key: unknown, options?: unknown): KeyedAead {
    refuseOptions(options);
    const ready = new AeadKey(currentBackend(), spec, asSized('key', key, keyLengths));
    return destroyable({ seal: sealReady.bind(undefined, ready), open: openReady.bind(undefined, ready) }, () =>
      ready.destroy(),
    );
  }

  const aead = Object.freeze({
    name,
    keyLengths: Object.freeze([...keyLengths]),
    nonceLength,
    tagLength: TAG_BYTES,
    seal: method('seal', runWithNewKey),
    open: method('open', runWithNewKey),
    withKey,
  });
  specs.set(aead, spec);
  return aead as unknown as Aead;
}
