// One secret byte, worked in binary: the index of the table for α.
import type { VNode } from 'preact';
import { CONSTANTS, lineOf, maskedEntry } from '../../trace/leak.js';
import { bitsOf, hexWord } from '../../trace/words.js';
import { type Line, Sums } from '../../ui/sums.js';

const byTable = (index: number): Line[] => [
  [`its top four bits pick line ${hexWord(lineOf(index), 1)}, which is seen`, `${bitsOf(lineOf(index), 4)}····`, true],
  ['the others pick a word in it, which is not', `····${bitsOf(index & 15, 4)}`],
];

const byMasks = (index: number): Line[] => [
  ...CONSTANTS[0]
    .map((constant, bit): Line => {
      const mask = -((index >> bit) & 1) >>> 0;
      return [
        `bit ${bit} is ${mask & 1}`,
        `${hexWord(constant)} and ${hexWord(mask)} = ${hexWord((constant & mask) >>> 0)}`,
      ];
    })
    .reverse(),
  ['their XOR is the table’s entry', hexWord(maskedEntry(0, index)), true],
];

export function Working({ index, usesTables }: { index: number; usesTables: boolean }): VNode {
  return (
    <figure class="one-byte">
      <figcaption>This step’s secret byte for α, in binary</figcaption>
      <Sums lines={[[`the byte ${hexWord(index, 2)}`, bitsOf(index, 8)], ...(usesTables ? byTable : byMasks)(index)]} />
    </figure>
  );
}
