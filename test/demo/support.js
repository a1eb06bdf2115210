// The demo's default exercises, and "Check my work" as one call.
import { MESSAGE, RFC_BLOCK, SNOW_V, SOSEMANUK } from '../../demo/examples.js';
import { CHACHA, SALSA } from '../../demo/trace/arx-designs.js';
import { fromHex, utf8 } from '../../demo/trace/words.js';
import { wordingOf } from '../../demo/views/check-work/wording.js';
import { arxExercise } from '../../demo/work/arx.js';
import { readPrintout } from '../../demo/work/roles.js';
import { snowVExercise } from '../../demo/work/snow-v.js';
import { sosemanukExercise } from '../../demo/work/sosemanuk.js';
import { verdictOn } from '../../demo/work/verdict.js';

export const inputsOf = ({ key, nonce, iv }) => ({ key: fromHex(key), nonce: fromHex(nonce ?? iv) });

const arx = { ...inputsOf(RFC_BLOCK), counter: 1, rounds: 20 };
export const chacha = arxExercise(CHACHA, arx);
export const salsa = arxExercise(SALSA, { ...arx, nonce: fromHex('0301040105090206') });
export const snowV = snowVExercise({ ...inputsOf(SNOW_V), gcm: false });
export const sosemanuk = sosemanukExercise(inputsOf(SOSEMANUK));

/** The verdict and its words, with the line of the first wrong value, and each line's role. */
export function check(text, exercise = chacha, { message = MESSAGE, chosen } = {}) {
  const lines = readPrintout(text, exercise, utf8(message), chosen);
  const verdict = verdictOn(lines, exercise, utf8(message));
  const [headline, advice] = wordingOf(verdict);
  const roles = lines.map(({ role }) => role ?? 'ignored').join(' ');
  return { ...verdict, headline, advice, roles, line: verdict.difference?.line.index + 1 };
}
