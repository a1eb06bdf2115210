import { destroyable, SecretState } from '../destroyable.js';
import { coreFor } from '../engine/backends.js';
import type { Core } from '../engine/core.js';
import type { Algorithm } from '../engine/engine.js';
import { ENCRYPT, SEEK, SET_KEY, START } from '../engine/layout.js';
import { SnowmeltError } from '../errors.js';
import { asBytes, asSized, NO_BYTES } from '../input/bytes.js';
import { asPosition } from '../input/numbers.js';
import { asOptions, refuseOptions } from '../input/options.js';
import { outputFor } from '../input/output.js';
import type { CipherSpec, SeekableStreamCipher, StreamCipher } from './types.js';

export interface StreamCipherSpec extends CipherSpec {
  readonly algorithm: Algorithm;
  /** One key and nonce give 2 to this power bytes. */
  readonly log2Bytes: number;
}

const OUT = ['out'];
const OUT_AND_POSITION = ['out', 'position'];

const defined = /* @__PURE__ */ new WeakSet<object>();

export function isStreamCipher(value: unknown): value is StreamCipher {
  return defined.has(value as object);
}

function pastTheEnd({ name, log2Bytes }: StreamCipherSpec): SnowmeltError {
  return new SnowmeltError('LIMIT_EXCEEDED', `${name} has 2^${log2Bytes} bytes of keystream for a key and nonce.`);
}

/** Exact up to 2^53, and more than anyone can use beyond. */
function bytesLeftAt(spec: StreamCipherSpec, position: bigint): number {
  const left = (1n << BigInt(spec.log2Bytes)) - position;
  if (left < 0n) throw pastTheEnd(spec);
  return Number(left);
}

function keystream(spec: StreamCipherSpec, core: Core, state: SecretState, seekable: boolean): object {
  let bytesLeft = 2 ** spec.log2Bytes;

  function advance(steps: number, input: Uint8Array, output: Uint8Array, position?: bigint): void {
    const { bytes } = state;
    try {
      core.begin(spec.algorithm, spec.variant);
      core.loadState(bytes);
      if (position !== undefined) core.setPosition(position);
      core.process(steps, input, output);
      bytes.set(core.state());
    } finally {
      core.wipe();
    }
  }

  function update(data: unknown, options?: unknown): Uint8Array {
    const { out } = asOptions(options, OUT);
    const input = asBytes('data', data);
    if (input.length > bytesLeft) throw pastTheEnd(spec);
    const output = outputFor(out, input.length);
    advance(ENCRYPT, input, output);
    bytesLeft -= input.length;
    return output;
  }

  function seek(to: unknown): void {
    const position = asPosition(to);
    const left = bytesLeftAt(spec, position);
    advance(SEEK, NO_BYTES, NO_BYTES, position);
    bytesLeft = left;
  }

  return destroyable(seekable ? { update, seek } : { update }, () => state.destroy());
}

function define(spec: StreamCipherSpec, seekable: boolean): unknown {
  const { name, algorithm, variant, keyLengths, nonceLength } = spec;
  const nonceLengths = [nonceLength];
  const allBytes = 2 ** spec.log2Bytes;

  function begin(core: Core, key: unknown, nonce: unknown): void {
    core.begin(algorithm, variant);
    core.setKey(asSized('key', key, keyLengths));
    core.setNonce(asSized('nonce', nonce, nonceLengths));
  }

  function xor(key: unknown, nonce: unknown, data: unknown, options?: unknown): Uint8Array {
    const { out, position: from } = asOptions(options, seekable ? OUT_AND_POSITION : OUT);
    const position = from === undefined ? undefined : asPosition(from);
    const input = asBytes('data', data);
    if (input.length > (position === undefined ? allBytes : bytesLeftAt(spec, position))) throw pastTheEnd(spec);
    const output = outputFor(out, input.length);
    const core = coreFor(algorithm.family);
    try {
      begin(core, key, nonce);
      if (position !== undefined) core.setPosition(position);
      core.process(SET_KEY | START | ENCRYPT | (position === undefined ? 0 : SEEK), input, output);
    } finally {
      core.wipe();
    }
    return output;
  }

  function create(key: unknown, nonce: unknown, options?: unknown): object {
    refuseOptions(options);
    const core = coreFor(algorithm.family);
    try {
      begin(core, key, nonce);
      core.run(SET_KEY | START);
      return keystream(spec, core, new SecretState(core.state()), seekable);
    } finally {
      core.wipe();
    }
  }

  const cipher = Object.freeze({ name, keyLengths: Object.freeze([...keyLengths]), nonceLength, xor, create });
  defined.add(cipher);
  return cipher;
}

export function defineStreamCipher(spec: StreamCipherSpec): StreamCipher {
  return define(spec, false) as StreamCipher;
}

export function defineSeekableCipher(spec: StreamCipherSpec): SeekableStreamCipher {
  return define(spec, true) as SeekableStreamCipher;
}
