// A payment under ChaCha20-Poly1305, and a forger who flips bits of its amount on the way.
import { encryptArx } from './arx.js';
import { CHACHA } from './arx-designs.js';
import { tagOf } from './poly1305.js';
import { range, utf8, type Words, xorAll } from './words.js';

export const PAYMENT = { key: range(32), nonce: range(12), counter: 1, rounds: 20 };
const OPENING = utf8('Pay Bob $');
export const AMOUNT_AT = OPENING.length;

export interface Forgery {
  readonly message: Words;
  readonly ciphertext: Words;
  readonly tag: Words;
  /** As long as the message. */
  readonly flips: Words;
  readonly forged: Words;
  /** What the receiver decrypts, and the tag that it computes. */
  readonly received: Words;
  readonly expectedTag: Words;
}

/** The flips that turn the first digit of `amount` that is not a 9 into one. They turn 9999 into 0999. */
export function raisingFlips(amount: Words): number[] {
  const [zero, nine] = utf8('09');
  const at = amount.findIndex((digit) => digit !== nine);
  return xorAll(amount, at < 0 ? amount.with(0, zero) : amount.with(at, nine));
}

/** `amount` is text, and `amountFlips` has a 1 for each of its bits to flip. */
export function forge(amount: Words, amountFlips: Words): Forgery {
  const message = [...OPENING, ...amount];
  const flips = [...OPENING.map(() => 0), ...amountFlips];
  const { ciphertext } = encryptArx(CHACHA, PAYMENT, message);
  const forged = xorAll(ciphertext, flips);
  const [tag, expectedTag] = [ciphertext, forged].map((bytes) => tagOf(PAYMENT.key, PAYMENT.nonce, bytes));
  return {
    message,
    ciphertext,
    tag,
    flips,
    forged,
    received: encryptArx(CHACHA, PAYMENT, forged).ciphertext,
    expectedTag,
  };
}
