import { coreFor } from '../engine/backends.js';
import type { Core } from '../engine/core.js';
import { DECRYPT, ENCRYPT, SET_KEY, SQUEEZE, START } from '../engine/layout.js';
import { SnowmeltError } from '../errors.js';
import { aesCbc as algorithm } from '../generated/aes.js';
import { asBytes, asSized, type Bytes } from '../input/bytes.js';
import { describe, invalid } from '../input/describe.js';
import { asOptions } from '../input/options.js';
import { outputFor } from '../input/output.js';
import type { OutputOptions } from './types.js';

export interface CbcOptions extends OutputOptions {
  /** PKCS #7 by default. With `'none'`, the data must be whole blocks. */
  padding?: 'pkcs7' | 'none' | undefined;
}

/** Does not authenticate, and telling anyone of a `BAD_PADDING` lets them decrypt. For existing formats only. */
export interface AesCbc {
  encrypt(key: Uint8Array, iv: Uint8Array, data: Bytes, options?: CbcOptions): Uint8Array<ArrayBuffer>;
  decrypt(key: Uint8Array, iv: Uint8Array, data: Bytes, options?: CbcOptions): Uint8Array<ArrayBuffer>;
}

const BLOCK = 16;

/** One direction with padding, once the key is set up. */
type Padded = (core: Core, iv: Uint8Array, input: Uint8Array, out: unknown) => Uint8Array<ArrayBuffer>;

function notWholeBlocks(input: Uint8Array): SnowmeltError {
  return invalid('data', `whole blocks of ${BLOCK} bytes`, `${input.length} bytes`);
}

const encryptPadded: Padded = (core, iv, input, out) => {
  const whole = input.length - (input.length % BLOCK);
  const output = outputFor(out, whole + BLOCK);
  // Copied first, because the output may overwrite it.
  const last = new Uint8Array(BLOCK).fill(whole + BLOCK - input.length);
  for (let at = whole; at < input.length; at++) last[at - whole] = input[at];
  core.setNonce(iv);
  core.process(START | ENCRYPT, input.subarray(0, whole), output.subarray(0, whole));
  core.process(ENCRYPT, last, last);
  output.set(last, whole);
  return output;
};

/** Starts with the last block, so that a bad padding is known before anything is written. */
const decryptPadded: Padded = (core, iv, input, out) => {
  const whole = input.length - BLOCK;
  if (whole < 0 || whole % BLOCK !== 0) throw notWholeBlocks(input);
  const last = new Uint8Array(BLOCK);
  try {
    core.setNonce(whole === 0 ? iv : input.subarray(whole - BLOCK, whole));
    core.process(START | DECRYPT, input.subarray(whole), last);
    core.run(SQUEEZE, 1);
    const [padding] = core.window(1);
    if (padding === 0) {
      throw new SnowmeltError('BAD_PADDING', 'The padding is wrong: the data is damaged, or the key or iv differs.');
    }
    const output = outputFor(out, input.length - padding);
    core.setNonce(iv);
    core.process(START | DECRYPT, input.subarray(0, whole), output.subarray(0, whole));
    for (let at = whole; at < output.length; at++) output[at] = last[at - whole];
    return output;
  } finally {
    last.fill(0);
  }
};

function method(step: number, padded: Padded): AesCbc['encrypt'] {
  return (key, iv, data, options) => {
    const { padding = 'pkcs7', out } = asOptions(options, ['padding', 'out']);
    if (padding !== 'pkcs7' && padding !== 'none') {
      throw invalid('padding', "'pkcs7' or 'none'", typeof padding === 'string' ? `"${padding}"` : describe(padding));
    }
    const core = coreFor(algorithm.family);
    try {
      core.begin(algorithm);
      core.setKey(asSized('key', key, [16, 24, 32]));
      const firstChain = asSized('iv', iv, [BLOCK]);
      const input = asBytes('data', data);
      core.run(SET_KEY);
      if (padding === 'pkcs7') return padded(core, firstChain, input, out);

      if (input.length % BLOCK !== 0) throw notWholeBlocks(input);
      const output = outputFor(out, input.length);
      core.setNonce(firstChain);
      core.process(START | step, input, output);
      return output;
    } finally {
      core.wipe();
    }
  };
}

export const aesCbc: AesCbc = /* @__PURE__ */ Object.freeze({
  encrypt: /* @__PURE__ */ method(ENCRYPT, encryptPadded),
  decrypt: /* @__PURE__ */ method(DECRYPT, decryptPadded),
});
