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

/** A key as the caller gave it, or one that was set up before. */
type Key = Uint8Array | SecretState;

/** One message, with arguments that were checked. False means a wrong tag. */
function runMessage(
  spec: AeadSpec,
  core: Core,
  key: Key,
  direction: Direction,
  nonce: Uint8Array,
  aad: Uint8Array,
  input: Uint8Array,
  output: Uint8Array,
): boolean {
  try {
    let opening = START;
    core.begin(spec.algorithm, spec.variant);
    if (key instanceof SecretState) {
      core.loadState(key.bytes);
    } else {
      core.setKey(key);
      opening |= SET_KEY;
    }
    core.setNonce(nonce, Math.min(input.length, output.length));
    if (aad.length > 0) {
      core.process(opening | ABSORB, aad);
      opening = 0;
    }
    return core.process(opening | (direction === 'seal' ? ENCRYPT | TAG : DECRYPT | VERIFY), input, output);
  } finally {
    core.wipe();
  }
}

/** A key that is set up once. The stream formats use it without argument checks. */
export class AeadKey {
  readonly #spec: AeadSpec;
  readonly core: Core;
  readonly state: SecretState;

  constructor(backend: Backend, spec: AeadSpec, key: Uint8Array) {
    const core = backend.coreFor(spec.algorithm.family);
    this.#spec = spec;
    this.core = core;
    try {
      core.begin(spec.algorithm, spec.variant);
      core.setKey(key);
      core.run(SET_KEY);
      this.state = new SecretState(core.state());
    } finally {
      core.wipe();
    }
  }

  /** `output` is exactly as long as the result. False means a wrong tag. */
  run(direction: Direction, nonce: Uint8Array, input: Uint8Array, output: Uint8Array): boolean {
    return runMessage(this.#spec, this.core, this.state, direction, nonce, NO_BYTES, input, output);
  }
}

export function defineAead(spec: AeadSpec): Aead {
  const { name, keyLengths, nonceLength, maxPlaintextBytes } = spec;
  const nonceLengths = [nonceLength];

  function call(direction: Direction, key: unknown, nonce: unknown, data: unknown, options: unknown): Uint8Array<ArrayBuffer> {
    const { aad, out } = asOptions(options, AEAD_OPTIONS);
    const sealing = direction === 'seal';
    const secret = key instanceof AeadKey ? key.state : asSized('key', key, keyLengths);
    const nonceBytes = asSized('nonce', nonce, nonceLengths);
    const aadBytes = aad === undefined ? NO_BYTES : asBytes('aad', aad);
    const input = asBytes(sealing ? 'plaintext' : 'sealed', data);

    const length = sealing ? input.length : input.length - TAG_BYTES;
    if (length < 0) throw new SnowmeltError('AUTH_FAILED', `sealed has ${input.length} bytes, too few for a tag.`);
    if (length > maxPlaintextBytes) {
      throw new SnowmeltError('LIMIT_EXCEEDED', `${name} takes ${maxPlaintextBytes} bytes at most, but got ${length}.`);
    }
    const output = outputFor(out, sealing ? length + TAG_BYTES : length);
    const core = key instanceof AeadKey ? key.core : coreFor(spec.algorithm.family);
    if (runMessage(spec, core, secret, direction, nonceBytes, aadBytes, input, output)) return output;
    throw new SnowmeltError('AUTH_FAILED', 'The tag is wrong: the data is damaged, or the key, nonce or aad differs.');
  }

  function withKey(key: unknown, options?: unknown): KeyedAead {
    refuseOptions(options);
    const ready = new AeadKey(currentBackend(), spec, asSized('key', key, keyLengths));
    return destroyable(
      {
        seal: (nonce: unknown, data: unknown, options?: unknown) => call('seal', ready, nonce, data, options),
        open: (nonce: unknown, data: unknown, options?: unknown) => call('open', ready, nonce, data, options),
      },
      () => ready.state.destroy(),
    );
  }

  const aead = Object.freeze({
    name,
    keyLengths: Object.freeze([...keyLengths]),
    nonceLength,
    tagLength: TAG_BYTES,
    seal: (key: unknown, nonce: unknown, data: unknown, options?: unknown) => call('seal', key, nonce, data, options),
    open: (key: unknown, nonce: unknown, data: unknown, options?: unknown) => call('open', key, nonce, data, options),
    withKey,
  });
  specs.set(aead, spec);
  return aead as unknown as Aead;
}
