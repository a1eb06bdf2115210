// A verdict in words. It starts with ✓ only if the work is right, and with ✗ only if it is wrong.
import { MOST_BYTES } from '../../work/exercise.js';
import type { Verdict } from '../../work/verdict.js';

const NO_USUAL_MISTAKE =
  'None of the usual mistakes prints this. Check the inputs, and how each line was read. Then print earlier states, to find the last one that is right.';
const PRINT_NEXT =
  'Print the keystream next, as bytes, and at least one whole block of it. Or print the whole ciphertext.';

export function wordingOf(verdict: Verdict): [headline: string, advice: string] {
  switch (verdict.kind) {
    case 'right':
      return [
        `✓ Right: all ${verdict.proof.digits.length >> 1} bytes of the ${verdict.proof.role} match.`,
        verdict.blocks > 1 ? '' : 'Print a second block too, to check that your program moves on to it.',
      ];
    case 'wrong':
    case 'contradicted': {
      const { text, line, fact } = verdict.difference;
      const value = `${text.length > 24 ? `${text.slice(0, 20)}…` : text}, on line ${line.index + 1}. ${fact}`;
      return verdict.kind === 'wrong'
        ? [`✗ The first wrong value is ${value}`, verdict.mistake ?? NO_USUAL_MISTAKE]
        : [
            `? The output is right, but one value does not fit: ${value}`,
            verdict.mistake ?? 'If that line is not a state, mark it as ignored.',
          ];
    }
    case 'unfinished':
      if (verdict.bytes > 0) return [`… Unfinished: the first ${verdict.bytes} bytes of output match.`, PRINT_NEXT];
      if (verdict.last) return [`… Unfinished: everything matches, through ${verdict.last}.`, PRINT_NEXT];
      return ['… Unfinished: no line was read as output or as a state.', PRINT_NEXT];
    case 'otherInput':
      return [
        `? The ${verdict.line.role} on line ${verdict.line.index + 1} is not the one among the inputs here.`,
        'Give your program and this page the same inputs.',
      ];
    case 'otherMessage':
      return [
        `? The output on line ${verdict.line.index + 1} is the ciphertext of another message: “${verdict.text}”.`,
        'If your program encrypted that, type it as the message here.',
      ];
    case 'tooLong':
      return verdict.line.role === 'keystream'
        ? [`? The first ${MOST_BYTES} bytes of keystream match, and the rest is not checked.`, 'Paste fewer blocks.']
        : [
            '? The ciphertext is longer than the message here.',
            'Type the message that your program encrypted, and print a tag on a line of its own.',
          ];
    case 'tooShort':
      return [
        '? The ciphertext matches as far as it goes, but is shorter than the message here.',
        'Type the message that your program encrypted, or check the length that your program uses.',
      ];
    case 'startsAgain':
      return [
        `? The first block matches, but the keystream starts again on line ${verdict.line.index + 1}.`,
        'If that is your second block, your program repeats itself. If it is only a copy, mark it as ignored.',
      ];
  }
}
