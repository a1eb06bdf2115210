// Finds the wipes in a source file, for scripts/check-wipes.ts.
import type { Plugin } from 'vite';

/** Each way to erase a secret, or to have it erased later, and what does everything else that it does. */
const KINDS: readonly [RegExp, string][] = [
  [/\.fill\(0\)/g, '.valueOf()'],
  [/(?<![.\w]|function )wipe(Bytes)?\((?!\)|length: )/g, 'Array.of('],
  [/\.(wipe|wipeAll|destroy|discard)(\?\.)?\(/g, '.valueOf('],
  [/(this\.#)?secrets\.hold\(/g, '((bytes) => bytes)('],
  [/(this\.#)?secrets\.copy\(/g, 'new Uint8Array('],
];

/** A line that erases no secret, as when it recycles ciphertext, says so: `// Not secret.` */
export function wipesIn(source: string): { line: number; without: string }[] {
  return KINDS.flatMap(([pattern, harmless]) =>
    [...source.matchAll(pattern)]
      .filter(({ index }) => !/^.*\/\/ Not secret\./.test(source.slice(index)))
      // A doc comment's example is not code.
      .filter(({ index }) => source.lastIndexOf('/**', index) <= source.lastIndexOf('*/', index))
      .map(({ 0: text, index }) => ({
        line: source.slice(0, index).split('\n').length,
        without: source.slice(0, index) + harmless + source.slice(index + text.length),
      })),
  );
}

/** `choice` is a path and the number of a wipe in it, joined by a colon. */
export function withoutWipe(choice: string): Plugin {
  const [path, number] = choice.split(':');
  return {
    name: 'without-wipe',
    enforce: 'pre',
    transform: (source, id) => (id.endsWith(path) ? wipesIn(source)[Number(number)].without : null),
  };
}
