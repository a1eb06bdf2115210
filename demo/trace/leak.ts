// What SOSEMANUK's usual look-up tables give away through the cache. The idea is from "Cache Timing Analysis of
// LFSR-Based Stream Ciphers", by Gregor Leander, Erik Zenner and Philip Hawkes.
import { overAlpha, spreadDown, spreadUp, timesAlpha } from './sosemanuk.js';
import { range, type Words, xor } from './words.js';

export const LFSR_BITS = 320;
/** The fewest steps whose equations fix every bit. That does not depend on the key. */
export const WATCHED_STEPS = 41;
/** A table of 256 words fills sixteen lines of 64 bytes. */
export const LINES = 16;

export const TABLES = [
  { name: 'α', entry: spreadUp, indexIn: (cells: Words): number => cells[0] >>> 24 },
  { name: 'α⁻¹', entry: spreadDown, indexIn: (cells: Words): number => cells[3] & 255 },
] as const;

/** For each table: the entries whose index has one bit set. Any entry is an XOR of these, since the tables are linear. */
export const CONSTANTS = TABLES.map(({ entry }) => range(8).map((bit) => entry(1 << bit)));

/** An entry with no look-up: every constant is read, and a mask keeps it or drops it. */
export const maskedEntry = (table: number, index: number): number =>
  CONSTANTS[table].reduce((sum, constant, bit) => xor(sum, constant & -((index >> bit) & 1)), 0);

/** For each step, the index that each table is read at. */
export function indicesOf(loaded: Words, steps: number): Words[] {
  let cells = loaded;
  return range(steps).map(() => {
    const indices = TABLES.map(({ indexIn }) => indexIn(cells));
    cells = [...cells.slice(1), xor(cells[9], timesAlpha(cells[0]) ^ overAlpha(cells[3]))];
    return indices;
  });
}

/** All that the observer sees of an index: its top four bits. */
export const lineOf = (index: number): number => index >> 4;

/** A step shows eight bits: four of each table's line. */
const bitSeen = (line: number, seen: number): number => (line >> (seen & 3)) & 1;

/** For each step and each bit that is seen: the bits of the first LFSR whose XOR it is, as a mask. */
function equationsFor(steps: number): bigint[][] {
  const effects = range(LFSR_BITS).map((bit) =>
    indicesOf(
      range(10).map((cell) => (cell === bit >> 5 ? 2 ** (bit & 31) : 0)),
      steps,
    ),
  );
  const maskOf = (bits: Words): bigint => BigInt(`0b${bits.toReversed().join('')}`);
  return range(steps).map((step) =>
    range(8).map((seen) => maskOf(effects.map((effect) => bitSeen(lineOf(effect[step][seen >> 2]), seen)))),
  );
}

export interface Knowledge {
  /** How many independent equations there are. */
  readonly equations: number;
  /** The first LFSR's bits, from the lowest of s0, where they follow. */
  readonly bits: readonly (number | undefined)[];
}

export const knownIn = ({ bits }: Knowledge): number => bits.filter((bit) => bit !== undefined).length;

/** What follows after each step from the lines alone, by Gaussian elimination. */
export function deduce(lines: readonly Words[]): Knowledge[] {
  // A row's lowest bit is its right-hand side. Each row has a pivot, a bit that is clear in all the others.
  const rows: { pivot: bigint; row: bigint }[] = [];
  return equationsFor(lines.length).map((masks, step) => {
    for (const [seen, mask] of masks.entries()) {
      const equation = 2n * mask + BigInt(bitSeen(lines[step][seen >> 2], seen));
      const reduced = rows.reduce((sum, { pivot, row }) => (sum & pivot ? sum ^ row : sum), equation);
      const pivot = reduced & ~1n & -(reduced & ~1n);
      if (pivot === 0n) continue;
      for (const other of rows) if (other.row & pivot) other.row ^= reduced;
      rows.push({ pivot, row: reduced });
    }
    const solved = new Map(rows.map(({ row }) => [row >> 1n, Number(row & 1n)]));
    return { equations: rows.length, bits: range(LFSR_BITS).map((bit) => solved.get(1n << BigInt(bit))) };
  });
}
