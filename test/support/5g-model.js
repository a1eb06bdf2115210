// 5G's algorithms as their specification reads, for lengths that the published vectors lack. No library that we can
// install has the 256-bit ones. AES and POLYVAL come from outside libraries, and the tests hold this file to the vectors
// and to ipsec-mb.
import { createCipheriv } from 'node:crypto';
import { createRequire } from 'node:module';
import { aesRound } from '../../demo/trace/aes-round.js';
import { withoutSpareBits } from './bytes.js';

const cellsOf = (bytes) => Array.from({ length: bytes.length / 2 }, (_, i) => bytes[2 * i] | (bytes[2 * i + 1] << 8));
const bytesOf = (cells) => new Uint8Array(Uint16Array.from(cells).buffer);
const xor = (x, y) => x.map((value, i) => value ^ y[i]);
const add = (x, y) => x.map((value, i) => (value + y[i]) & 0xffff);
const times = (cell, reduction) => ((cell << 1) & 0xffff) ^ (cell >> 15 ? reduction : 0);

const SBOX = Uint8Array.from({ length: 256 }, (_, byte) => aesRound(Array(16).fill(byte)).subBytes[0]);
const twice = (byte) => (byte << 1) ^ (byte >> 7 ? 0x11b : 0);

/** AES's, with a round key of zeros. */
function round(cells) {
  const shifted = bytesOf(cells).map((_, i, bytes) => SBOX[bytes[(5 * i) % 16]]);
  const below = (i, rows) => shifted[(i & 12) + ((i + rows) % 4)];
  return shifted.map((byte, i) => twice(byte ^ below(i, 1)) ^ below(i, 1) ^ below(i, 2) ^ below(i, 3));
}

function snow5g(key, iv, length) {
  const [low, high] = [cellsOf(key.subarray(0, 16)), cellsOf(key.subarray(16))];
  const zeros = Array(8).fill(0);
  const [a, b] = [
    [...cellsOf(iv), ...low],
    [...zeros, ...high],
  ];
  let [r1, r2, r3] = [zeros, zeros, zeros];
  const keystream = [];
  for (let step = 0; 16 * (step - 16) < length; step++) {
    const z = xor(add(r1, b.slice(8)), r2);
    const sum = bytesOf(add(r2, xor(r3, a.slice(8))));
    [r1, r2, r3] = [sum.map((_, i) => sum[4 * (i % 4) + (i >> 2)]), round(r1), round(r2)].map(cellsOf);
    for (let tick = 0; tick < 8; tick++) {
      a.push(b[0] ^ times(a[0], 0x4a6d) ^ a[7]);
      b.push(a.shift() ^ times(b[0], 0xcc87) ^ b[8]);
      b.shift();
    }
    if (step < 16) a.splice(8, 8, ...xor(a.slice(8), z));
    else keystream.push(...z);
    if (step === 14 || step === 15) r1 = xor(r1, step === 14 ? low : high);
  }
  return bytesOf(keystream).subarray(0, length);
}

const aesKeystream = (key, iv, length) => createCipheriv('aes-256-ctr', key, iv).update(Buffer.alloc(length));

/** H, Q and P, and then the keystream of the text. */
const GENERATORS = {
  4: (key, iv, length) => snow5g(key, iv, 48 + length),
  5: (key, iv, length) =>
    Buffer.concat([aesKeystream(key, Uint8Array.from(iv).with(0, iv[0] | 1), 48), aesKeystream(key, iv, length)]),
};

const padded = (bytes) => Buffer.concat([bytes], 16 * Math.ceil(bytes.length / 16));
const numberOf = (bytes) => Number(bytes.readBigUInt64BE());

/** Returns the ciphertext, then the whole tag. */
function seal(generator, key, iv, data, bits, aad, aadBits) {
  const { polyval } = createRequire(new URL('../../bench/peers/', import.meta.url))('@noble/ciphers/_polyval.js');
  const stream = generator(key, iv, data.length);
  const [h, q, p] = [0, 16, 32].map((at) => stream.subarray(at, at + 16));
  const ciphertext = withoutSpareBits(xor(data, stream.subarray(48)), bits);
  const sum = polyval(Buffer.concat([padded(withoutSpareBits(aad, aadBits)), padded(ciphertext)]), h);
  const lengths = new Uint8Array(BigUint64Array.of(BigInt(bits), BigInt(aadBits)).buffer);
  return Buffer.concat([ciphertext, xor(polyval(xor(sum, lengths), q), p)]);
}

/** CMAC over OpenSSL's CBC, for the lengths in bits that ipsec-mb refuses. */
function nia2(key, iv, data, bits) {
  const lastOfCbc = (blocks) => createCipheriv('aes-128-cbc', key, Buffer.alloc(16)).update(blocks).subarray(-16);
  const doubled = (block) =>
    block.map((byte, i) => (byte << 1) ^ (i < 15 ? block[i + 1] >> 7 : (block[0] >> 7) * 0x87));
  const blocks = padded(Buffer.concat([iv, withoutSpareBits(data, bits)]));
  let subkey = doubled(lastOfCbc(Buffer.alloc(16)));
  if ((64 + bits) % 128 > 0) {
    blocks[8 + (bits >>> 3)] |= 0x80 >> (bits % 8);
    subkey = doubled(subkey);
  }
  blocks.set(xor(blocks.subarray(-16), subkey), blocks.length - 16);
  return lastOfCbc(blocks);
}

const sealWith = (number) => (key, iv, data, bits, aad, aadBits) =>
  seal(GENERATORS[number], key, iv, data, numberOf(bits), aad, numberOf(aadBits));

/** In the form of host.js. */
export const MODEL_5G = {
  'model.snow5g': (key, iv, data) => xor(data, snow5g(key, iv, data.length)),
  'model.nea4': (key, iv, data, bits) => withoutSpareBits(xor(data, snow5g(key, iv, data.length)), numberOf(bits)),
  'model.nea5': (key, iv, data, bits) =>
    withoutSpareBits(xor(data, aesKeystream(key, iv, data.length)), numberOf(bits)),
  'model.nia2': (key, iv, data, bits) => nia2(key, iv, data, numberOf(bits)),
  'model.nca4': sealWith(4),
  'model.nca5': sealWith(5),
};
