// The steps of the ChaCha and Salsa20 view, and the words that go with each.
import { type ArxTrace, stateWithin } from '../../trace/arx.js';
import { CHACHA, type Design, type Operation } from '../../trace/arx-designs.js';
import { range, type Words } from '../../trace/words.js';
import type { Caption } from '../../ui/caption.js';

export const OPERATIONS = 12;

export interface MixFrame {
  readonly kind: 'mix';
  readonly round: number;
  readonly quarter: number;
  readonly operation: number;
}

export type Frame =
  MixFrame | { readonly kind: 'feed'; readonly word: number } | { readonly kind: 'load' | 'serialise' | 'encrypt' };
export type Stride = 'operation' | 'quarter' | 'round';

export interface Manner {
  readonly stride: Stride;
  /** All four quarter-rounds advance together. */
  readonly lanes: boolean;
}

export function framesFor(rounds: number): Frame[] {
  const mixing = range(rounds).flatMap((round) =>
    range(4).flatMap((quarter) =>
      range(OPERATIONS).map((operation): Frame => ({ kind: 'mix', round, quarter, operation })),
    ),
  );
  return [
    { kind: 'load' },
    ...mixing,
    ...range(16).map((word): Frame => ({ kind: 'feed', word })),
    { kind: 'serialise' },
    { kind: 'encrypt' },
  ];
}

/** A frame's number is its index among those of 20 rounds, so it stays the same when the rounds change. */
export function numberOf(index: number, rounds: number): number {
  const perRound = 4 * OPERATIONS;
  return index > perRound * rounds ? index + perRound * (20 - rounds) : index;
}

export function isStop(frame: Frame, { stride, lanes }: Manner): boolean {
  if (frame.kind === 'feed') return frame.word === 15 || (stride === 'operation' && (!lanes || frame.word % 4 === 3));
  if (frame.kind !== 'mix') return true;
  return (
    (stride === 'operation' || frame.operation === OPERATIONS - 1) &&
    (frame.quarter === 3 || (stride !== 'round' && !lanes))
  );
}

/** The frame that shows `index` at this stride: the end of its quarter-round or round. */
export function stopFor(frames: readonly Frame[], index: number, manner: Manner): number {
  return manner.stride === 'operation' ? index : frames.findIndex((frame, i) => i >= index && isStop(frame, manner));
}

export function stateAt(trace: ArxTrace, frame: Frame, lanes: boolean): Words {
  if (frame.kind === 'load') return trace.initial;
  if (frame.kind === 'feed') return trace.mixed.map((word, i) => (i <= frame.word ? trace.final[i] : word));
  if (frame.kind !== 'mix') return trace.final;
  return stateWithin(trace.rounds[frame.round], (quarter) =>
    lanes || quarter === frame.quarter ? frame.operation + 1 : quarter < frame.quarter ? OPERATIONS : 0,
  );
}

export function formula({ variables }: Design, { kind, target, sources, amount }: Operation): string {
  const [x, y] = sources.map((source) => variables[source]);
  return `${variables[target]} = ${x} ${{ add: `+ ${y}`, xor: `xor ${y}`, rotate: `<<<\u00a0${amount}` }[kind]}`;
}

const WHY = {
  add: 'The two words are added, and what overflows 32 bits is dropped. Carries let low bits affect higher ones, and are the only part that XOR cannot describe.',
  xor: 'XOR folds one word into another, so a change in either shows in the result. Done twice it undoes itself, so nothing is lost.',
  rotate:
    'The bits move left, and those that fall off come back on the right. Carries only travel upwards, so this is how high bits get to affect low ones.',
};

const ROUND_TEXT = {
  column: 'Four quarter-rounds mix the four columns. They share no word, so they can all run at once.',
  diagonal:
    'Four quarter-rounds mix the four diagonals. Each takes one word from every column, which carries changes across the matrix.',
  row: 'Four quarter-rounds mix the four rows. Each takes one word from every column, which carries changes across the matrix.',
};

function mixCaption(design: Design, trace: ArxTrace, frame: MixFrame, { stride, lanes }: Manner): Caption {
  const { kind, quarters } = trace.rounds[frame.round];
  const round = `Round ${frame.round + 1} of ${trace.rounds.length}`;
  if (stride === 'round') return { title: `${round}: ${kind}s`, text: ROUND_TEXT[kind] };
  const place = lanes ? `${round}, all ${kind}s` : `${round}, ${kind} ${frame.quarter + 1}`;
  if (stride === 'quarter') {
    const words = quarters[frame.quarter].words.join(', ');
    return {
      title: place,
      text: `A quarter-round takes words ${words} as a, b, c and d. After four additions, four XORs and four rotations, ${design === CHACHA ? 'each of them depends on all four' : 'a, c and d depend on all four. But b changes first, so c does not reach it'}.`,
    };
  }
  const operation = design.operations[frame.operation];
  return { title: `${place}: ${formula(design, operation)}`, text: WHY[operation.kind] };
}

export function captionFor(design: Design, trace: ArxTrace, frame: Frame, manner: Manner): Caption {
  switch (frame.kind) {
    case 'load':
      return {
        title: `${design.name}’s initial state`,
        text: `Sixteen words hold the text “expand 32-byte k”${design === CHACHA ? '' : ' on the diagonal'}, the secret key, a block counter and the nonce. Each word is four bytes, lowest first. The rounds will scramble them into 64 bytes of keystream.`,
      };
    case 'mix':
      return mixCaption(design, trace, frame, manner);
    case 'feed':
      return {
        title: manner.stride === 'operation' ? `Feed-forward, word ${frame.word}` : 'Feed-forward',
        text: 'The initial state is added to the mixed one, word by word. Every round can be undone, so without this anyone could run the keystream backwards to the key.',
      };
    case 'serialise':
      return {
        title: 'The keystream',
        text: 'The words are written out in order, each with its lowest byte first. The next 64 bytes come from the same work with the counter one higher.',
      };
    case 'encrypt':
      return {
        title: 'XOR with the message',
        text: 'Each byte of the message is XORed with a byte of keystream. The same XOR decrypts, which is why a key and nonce must never serve twice.',
      };
  }
}
