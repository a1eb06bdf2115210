import { chunks, hexWord, range } from '../trace/words.js';
import { type Expected, lengthIn, valueAt } from './checkpoint.js';
import type { Exercise } from './verdict.js';

/** The first state and the first output, as a program might print them. */
function printed(expected: Expected): string {
  const checkpoints = expected(0);
  return [checkpoints.find(({ role }) => role === 'state'), checkpoints.findLast(({ role }) => role === 'output')]
    .flatMap((checkpoint) => {
      if (checkpoint === undefined) return [];
      const [form] = checkpoint.forms;
      const values = range(lengthIn(checkpoint, form)).map((i) => hexWord(valueAt(checkpoint, form, i), 2 * form.size));
      return [`${checkpoint.name}:`, ...chunks(values, form.size === 4 ? 4 : 8).map((row) => row.join(' '))];
    })
    .join('\n');
}

/** With the first mistake that shows on these inputs: a key of zeros reads the same in either byte order. */
export function exampleOf({ expected, mistakes }: Exercise): string {
  const right = printed(expected);
  return printed((mistakes.find((mistake) => printed(mistake.expected) !== right) ?? mistakes[0]).expected);
}
