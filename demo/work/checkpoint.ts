// A value that a student's program may print, and the forms in which it may print it.
import { chunks, range, toBytes, toWords, type Words } from '../trace/words.js';

export interface Form {
  /** The bytes in each printed value. */
  readonly size: number;
  /** The size of the groups in which bytes come out in reverse. */
  readonly reverses: number;
  /** Possible, but less likely than a mistake that gives the same output. */
  readonly isRare?: true;
}

export interface Checkpoint {
  /** The checkpoints of one series are printed in their order. */
  readonly series: string;
  readonly name: string;
  /** As in memory, so a word's lowest byte is first. */
  readonly bytes: Words;
  /** One for each word. A string of bytes has none. */
  readonly labels: readonly string[];
  readonly forms: readonly Form[];
  /** A `detail` is seldom printed. `unfed` is the last state before a feed-forward. */
  readonly role: 'detail' | 'state' | 'unfed' | 'output';
}

/** The checkpoints that lead to each block of keystream, and none past the last block that is checked. */
export type Expected = (block: number) => readonly Checkpoint[];

export const BYTE_FORMS: readonly Form[] = [1, 4, 2].map((size) => ({ size, reverses: size }));
export const AS_WORDS: Form = { size: 4, reverses: 1 };

export const numbered = (prefix: string, count: number): string[] => range(count).map((i) => `${prefix}${i}`);
export const swapEach = (bytes: Words, size: number): number[] => chunks(bytes, size).flatMap((word) => word.reverse());

export function words(
  series: string,
  name: string,
  values: Words,
  role: Checkpoint['role'] = 'state',
  labels: readonly string[] = numbered('word ', values.length),
  size = 4,
): Checkpoint {
  const forms: Form[] = [
    { size, reverses: 1 },
    { size: 1, reverses: 1, isRare: true },
  ];
  // Words with nothing between them. In an output, that would be keystream in the wrong byte order.
  if (role !== 'output') forms.push({ size: 1, reverses: size, isRare: true });
  return { series, name, bytes: toBytes(values, size), labels, forms, role };
}

export function byteString(series: string, name: string, bytes: Words, role: Checkpoint['role'] = 'state'): Checkpoint {
  return { series, name, bytes, labels: [], forms: [...BYTE_FORMS, AS_WORDS], role };
}

/** The value that a right program prints at `index`. */
export function valueAt({ bytes }: Checkpoint, { size, reverses }: Form, index: number): number {
  let value = 0;
  for (let at = size * (index + 1) - 1; at >= size * index; at--) value = 256 * value + bytes[at ^ (reverses - 1)];
  return value;
}

export const lengthIn = ({ bytes }: Checkpoint, { size }: Form): number => Math.floor(bytes.length / size);

export const swapWord = (word: number, size: number): number => toWords(toBytes([word], size).reverse(), size)[0];

/** Makes each block once, and only when it is asked for. */
export function lazily(blocks: number, make: Expected): Expected {
  const made: (readonly Checkpoint[])[] = [];
  return (block) => {
    made[block] ??= block < blocks ? make(block) : [];
    return made[block];
  };
}
