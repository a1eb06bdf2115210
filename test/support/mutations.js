import { SnowmeltError } from 'snowmelt';
import { concat } from './bytes.js';

/** One to three edits: a byte changed, a token or a stretch put in, or a stretch taken out. */
export function mutate(random, original, tokens) {
  let bytes = original;
  for (let count = 1 + random.below(3); count > 0; count--) {
    const [at, from, span] = [random.below(bytes.length + 1), random.below(bytes.length + 1), random.below(70)];
    const [inserted, skipped] = random.pick([
      [random.bytes(1), 1],
      [random.pick(tokens), random.below(2)],
      [bytes.subarray(from, from + span), 0],
      [new Uint8Array(0), random.pick([1, span, bytes.length])],
    ]);
    bytes = concat(bytes.subarray(0, at), inserted, bytes.subarray(at + skipped));
  }
  return bytes;
}

/** Adds the code, or undefined for a success. Any other kind of error fails the test. */
export function noteOutcome(codes, error) {
  if (error !== undefined && !(error instanceof SnowmeltError)) throw error;
  codes.add(error?.code);
}
