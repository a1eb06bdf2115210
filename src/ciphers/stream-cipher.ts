import { destroyable } from '../destroyable.js';
import { currentBackend } from '../engine/backends.js';
import type { Algorithm } from '../engine/engine.js';
import type { MovingState } from '../engine/kept-state.js';
import { seekTo, startKeystream, xorNext, xorOnce } from '../engine/operations/keystream.js';
import { SnowmeltError } from '../errors.js';
import { asBytes, asSized } from '../input/bytes.js';
import { asPosition } from '../input/numbers.js';
import { asOptions, refuseOptions } from '../input/options.js';
import { outputFor } from '../input/output.js';
import type { CipherSpec, SeekableStreamCipher, StreamCipher } from './types.js';

export interface StreamCipherSpec extends CipherSpec {
  readonly algorithm: Algorithm;
  /** One key and nonce give `2 ** log2Bytes` bytes of keystream. */
  readonly log2Bytes: number;
}

const OUT = ['out'];
const OUT_AND_POSITION = ['out', 'position'];

const defined = /* @__PURE__ */ new WeakSet<object>();

export function isStreamCipher(value: unknown): value is StreamCipher {
  return defined.has(value as object);
}

function pastTheEnd({ name, log2Bytes }: StreamCipherSpec): SnowmeltError {
  return new SnowmeltError(
    'LIMIT_EXCEEDED',
    `This goes past the end of the keystream: ${name} gives 2^${log2Bytes} bytes for one key and nonce.`,
  );
}

/**
 * The result is exact up to 2^53. A larger result is rounded, which is harmless because nobody can use that many bytes.
 */
function bytesLeftAt(spec: StreamCipherSpec, position: bigint): number {
  const left = (1n << BigInt(spec.log2Bytes)) - position;
  if (left < 0n) throw pastTheEnd(spec);
  return Number(left);
}

function keystream(spec: StreamCipherSpec, state: MovingState, seekable: boolean): object {
  let bytesLeft = 2 ** spec.log2Bytes;

  function update(data: unknown, options?: unknown): Uint8Array {
    const { out } = asOptions(options, OUT);
    const input = asBytes('data', data);
    if (input.length > bytesLeft) throw pastTheEnd(spec);
    const output = outputFor(out, input.length);
    const { length } = output;
    xorNext(state, input, output);
    bytesLeft -= length;
    return output;
  }

  function seek(to: unknown): void {
    const position = asPosition(to);
    const left = bytesLeftAt(spec, position);
    seekTo(state, position);
    bytesLeft = left;
  }

  return destroyable(seekable ? { update, seek } : { update }, () => state.destroy());
}

function define(spec: StreamCipherSpec, seekable: boolean): unknown {
  const { name, keyLengths, nonceLength } = spec;
  const nonceLengths = [nonceLength];
  const allBytes = 2 ** spec.log2Bytes;

  const asKey = (key: unknown): Uint8Array => asSized('key', key, keyLengths);
  const asNonce = (nonce: unknown): Uint8Array => asSized('nonce', nonce, nonceLengths);

  function xor(key: unknown, nonce: unknown, data: unknown, options?: unknown): Uint8Array {
    const { out, position: from } = asOptions(options, seekable ? OUT_AND_POSITION : OUT);
    const position = from === undefined ? undefined : asPosition(from);
    const input = asBytes('data', data);
    if (input.length > (position === undefined ? allBytes : bytesLeftAt(spec, position))) throw pastTheEnd(spec);
    const output = outputFor(out, input.length);
    xorOnce(currentBackend(), spec, { key: asKey(key), nonce: asNonce(nonce), position, input, output });
    return output;
  }

  function create(key: unknown, nonce: unknown, options?: unknown): object {
    refuseOptions(options);
    return keystream(spec, startKeystream(currentBackend(), spec, asKey(key), asNonce(nonce)), seekable);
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
