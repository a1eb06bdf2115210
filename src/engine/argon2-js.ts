// Argon2's compression function (RFC 9106, 3.5 and 3.6) for the js backend. What wasm2js makes of 64-bit arithmetic in C
// is several times slower in an engine that has no JIT. For such an engine's sake, `mix` calls no helper of its own.
const { imul } = Math;

const BLOCK_WORDS = 256;
const TOP_BIT = -(2 ** 31);
/** With TOP_BIT flipped, adding this reads a signed word as an unsigned one, plus a half. */
const OFFSET = 2 ** 31 + 0.5;

/**
 * RFC 9106's GB, on four 64-bit numbers that are each a low and a high word.
 *
 * For low words x and y, let x + y + 2xy = 2^32 carry + low. Then (x + 1/2)(y + 1/2) = 2^31 carry + low/2 + 1/4, and as
 * a double that product is off by at most 2^11. Taking (low - 2^31)/2 from it and dividing by 2^31 therefore gives
 * nearly carry + 1/2, of which the whole part is exact.
 */
function mix(words: Int32Array, a: number, b: number, c: number, d: number): void {
  let aLow = words[a];
  let aHigh = words[a + 1];
  let bLow = words[b];
  let bHigh = words[b + 1];
  let cLow = words[c];
  let cHigh = words[c + 1];
  let dLow = words[d];
  let dHigh = words[d + 1];

  let product = ((aLow ^ TOP_BIT) + OFFSET) * ((bLow ^ TOP_BIT) + OFFSET);
  aLow = (aLow + bLow + (imul(aLow, bLow) << 1)) | 0;
  aHigh = (aHigh + bHigh + (((product - ((aLow ^ TOP_BIT) >> 1)) / 2 ** 31) | 0)) | 0;
  let low = dLow ^ aLow;
  dLow = dHigh ^ aHigh;
  dHigh = low;

  product = ((cLow ^ TOP_BIT) + OFFSET) * ((dLow ^ TOP_BIT) + OFFSET);
  cLow = (cLow + dLow + (imul(cLow, dLow) << 1)) | 0;
  cHigh = (cHigh + dHigh + (((product - ((cLow ^ TOP_BIT) >> 1)) / 2 ** 31) | 0)) | 0;
  low = bLow ^ cLow;
  let high = bHigh ^ cHigh;
  bLow = (low >>> 24) | (high << 8);
  bHigh = (high >>> 24) | (low << 8);

  product = ((aLow ^ TOP_BIT) + OFFSET) * ((bLow ^ TOP_BIT) + OFFSET);
  aLow = (aLow + bLow + (imul(aLow, bLow) << 1)) | 0;
  aHigh = (aHigh + bHigh + (((product - ((aLow ^ TOP_BIT) >> 1)) / 2 ** 31) | 0)) | 0;
  low = dLow ^ aLow;
  high = dHigh ^ aHigh;
  dLow = (low >>> 16) | (high << 16);
  dHigh = (high >>> 16) | (low << 16);

  product = ((cLow ^ TOP_BIT) + OFFSET) * ((dLow ^ TOP_BIT) + OFFSET);
  cLow = (cLow + dLow + (imul(cLow, dLow) << 1)) | 0;
  cHigh = (cHigh + dHigh + (((product - ((cLow ^ TOP_BIT) >> 1)) / 2 ** 31) | 0)) | 0;
  low = bLow ^ cLow;
  high = bHigh ^ cHigh;
  bLow = (low << 1) | (high >>> 31);
  bHigh = (high << 1) | (low >>> 31);

  words[a] = aLow;
  words[a + 1] = aHigh;
  words[b] = bLow;
  words[b + 1] = bHigh;
  words[c] = cLow;
  words[c + 1] = cHigh;
  words[d] = dLow;
  words[d + 1] = dHigh;
}

/** RFC 9106's P, on eight cells of two numbers each. The cells begin at `at`, and are `step` words apart. */
function permute(words: Int32Array, at: number, step: number): void {
  const a = at;
  const b = a + 2 * step;
  const c = b + 2 * step;
  const d = c + 2 * step;
  const third = step;
  const fourth = step + 2;
  mix(words, a, b, c, d);
  mix(words, a + 2, b + 2, c + 2, d + 2);
  mix(words, a + third, b + third, c + third, d + third);
  mix(words, a + fourth, b + fourth, c + fourth, d + fourth);
  mix(words, a, b + 2, c + third, d + fourth);
  mix(words, a + 2, b + third, c + fourth, d);
  mix(words, a + third, b + fourth, c, d + 2);
  mix(words, a + fourth, b, c + 2, d + third);
}

/** The argon2_kernel of native/kernels/argon2.h. It takes the addresses of its blocks, and of a scratch block. */
export function compressArgon2(
  memory: ArrayBuffer,
  outAt: number,
  previousAt: number,
  referenceAt: number,
  keepsOld: number,
  workAt: number,
): void {
  const [out, previous, reference, work] = [outAt, previousAt, referenceAt, workAt].map(
    (at) => new Int32Array(memory, at >>> 0, BLOCK_WORDS),
  );
  for (let i = 0; i < BLOCK_WORDS; i++) work[i] = previous[i] ^ reference[i];
  if (keepsOld) for (let i = 0; i < BLOCK_WORDS; i++) out[i] ^= work[i];
  else out.set(work);
  for (let row = 0; row < 8; row++) permute(work, 32 * row, 4);
  for (let column = 0; column < 8; column++) permute(work, 4 * column, 32);
  for (let i = 0; i < BLOCK_WORDS; i++) out[i] ^= work[i];
}
