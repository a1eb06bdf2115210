// Streams in a process with many live objects, which make each of V8's full collections slow.

import { joined, sameBytes } from './measure.js';
import { MACHINE } from './results.js';
import { markdown, speedLabel } from './table.js';
import { MiB, patternBytes, type Trial, type Work } from './work.js';

const HEAPS_MB = [0, 50, 200];
const SIZE = 256 * MiB;
const ROUNDS = 5;

/** The default, no threads, node:crypto, and the stream that only copies. */
async function trialsOf({ contenders }: Work, data: Uint8Array<ArrayBuffer>): Promise<[string, Trial][]> {
  const chosen = contenders.filter(({ name }, i) => i < 2 || /^node:crypto|only copies/.test(name));
  const trials: [string, Trial][] = [];
  for (const contender of chosen) {
    const trial = await contender.prepare(data);
    const output = joined(await trial.output());
    if (!((await contender.check?.(output, data)) ?? sameBytes(output, data)))
      throw new Error(`${contender.name} gave a wrong result`);
    trials.push([contender.name, trial]);
  }
  return trials;
}

async function meanSpeeds(trials: readonly [string, Trial][]): Promise<number[]> {
  const totals = trials.map(() => 0);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [i, [, trial]] of trials.entries()) {
      // A stream's speed depends on the garbage that the one before it left, so each follows one of its own.
      await trial.time(1);
      totals[i] += await trial.time(1);
    }
  }
  return totals.map((ms) => (SIZE * ROUNDS) / ms / 1000);
}

export async function largeHeaps(): Promise<string> {
  const [{ streams }, { nodePeers }] = [await import('./suites/streams.js'), await import('./peers/node.js')];
  const [works, data] = [(await streams(nodePeers)).slice(0, 2), patternBytes(SIZE)];
  const trials = [await trialsOf(works[0], data), await trialsOf(works[1], data)];
  const [speeds, live] = [works.map((): number[][] => []), [] as object[]];
  for (const megabytes of HEAPS_MB) {
    // With its number and its place in the array, an object takes about 64 bytes.
    while (64 * live.length < megabytes * 1e6) live.push({ index: live.length, share: live.length + 0.5 });
    for (const [i, column] of speeds.entries()) column.push(await meanSpeeds(trials[i]));
  }
  const tables = works.map(({ name }, i) => {
    const ratio = (label: string, row: number): string[] => [
      `**snowmelt ÷ ${label}**`,
      ...speeds[i].map((column) => `**${(column[0] / column[row]).toFixed(2)}×**`),
    ];
    return markdown([
      [`${name} (MB/s), with more live objects`, ...HEAPS_MB.map((megabytes) => `${megabytes} MB`)],
      ...trials[i].map(([label], row) => [label, ...speeds[i].map((column) => speedLabel(column[row]))]),
      ratio('no threads', 1),
      ratio('node:crypto', 2),
    ]);
  });
  return [`Node ${process.versions.node} on ${MACHINE}, mean of ${ROUNDS} streams of 256 MiB:`, ...tables].join('\n\n');
}
