// The tables of docs/performance.md, its chart and the README's figures. All are worked out from bench/results.md.
import { filled } from '../scripts/lib/pages.js';
import { chart } from './chart.js';
import { COMPARISONS, type Comparison, type Outcome, outcomesOf } from './comparisons.js';
import { readSection, readTable } from './results.js';
import { markdown, speedLabel } from './table.js';

const RUNTIMES = { node: 'Node', chromium: 'Chromium' } as const;
type RuntimeId = keyof typeof RUNTIMES;
const RUNTIME_IDS = Object.keys(RUNTIMES) as RuntimeId[];

/** A smaller loss is within the noise. */
const LOSS = 0.95;
const BUNDLES = /chacha20Poly1305|SealStream|`aesGcm`|kdf|age|fallback/;

const ratioLabel = (ratio: number): string => ratio.toFixed(ratio < 1.1 ? 2 : ratio < 10 ? 1 : 0);

function rangeOf(numbers: readonly number[], label: (number: number) => string): string {
  return [...new Set([Math.min(...numbers), Math.max(...numbers)].map(label))].join(' to ');
}

const ratiosOf = (outcomes: readonly Outcome[]): string =>
  `${rangeOf(
    outcomes.map(({ ratio }) => ratio),
    ratioLabel,
  )}×`;

/** Some rows have long names, which the page explains. */
const shortName = (peer: string): string =>
  peer
    .replace(/^Read,.*/, 'the same steps by hand')
    .replace(/^snowmelt.*/, 'one call for each')
    .replace(/^An empty/, 'an empty')
    .replace(/^AES-GCM in |,.*|' .*| v[\d.]+/g, '');

const peersOf = (outcomes: readonly Outcome[]): string =>
  [...new Set(outcomes.map(({ peer }) => shortName(peer)))].join(', ');

function cellOf(outcomes: readonly Outcome[]): string {
  if (outcomes.length === 0) return '';
  const figures = rangeOf(
    outcomes.map(({ figure }) => figure),
    speedLabel,
  );
  return `**${ratiosOf(outcomes)}** ${peersOf(outcomes)} (${figures} ${outcomes[0].unit})`;
}

function tableOf(comparisons: readonly Comparison[]): string {
  const runtimes = RUNTIME_IDS.filter((id) => comparisons.some((comparison) => outcomesOf(comparison, id).length > 0));
  const rows = comparisons.map((comparison) => [
    comparison.work,
    ...runtimes.map((id) => cellOf(outcomesOf(comparison, id))),
  ]);
  return markdown([['Work', ...runtimes.map((id) => `In ${RUNTIMES[id]}`)], ...rows], 'left');
}

/** Every loss in the page's tables, except to C and Go, which have a table of their own. */
function losses(): string {
  const { compiled: _, ...sections } = COMPARISONS;
  const rows = Object.values(sections)
    .flat()
    .flatMap((comparison) =>
      RUNTIME_IDS.flatMap((id) => {
        const lost = outcomesOf(comparison, id).filter(({ ratio }) => ratio < LOSS);
        const where = [RUNTIMES[id], ...lost.map(({ column }) => column)].filter(Boolean).join('; ');
        return lost.length > 0 ? [[comparison.work, where, `**${ratiosOf(lost)}** ${peersOf(lost)}`]] : [];
      }),
    );
  return markdown([['Work', 'Where', 'Our speed'], ...rows], 'left');
}

const settingOf = (id: RuntimeId): string => `${readSection(`chacha in ${id}`)}`.split(':')[0];

function chartOfAll(): string {
  const shown = Object.values(COMPARISONS).flat();
  return chart(
    RUNTIME_IDS.map((id) => ({
      title: settingOf(id),
      bars: shown.flatMap((comparison) => {
        const outcomes = comparison.bar ? outcomesOf(comparison, id) : [];
        const label = `${ratiosOf(outcomes)} ${peersOf(outcomes)}`;
        return outcomes.length > 0
          ? [{ work: `${comparison.bar}`, ratios: outcomes.map(({ ratio }) => ratio), label }]
          : [];
      }),
    })),
  );
}

function headline(): string {
  const [chacha] = COMPARISONS.messages;
  const [tmpfs, disk] = COMPARISONS.files;
  const times = (comparison: Comparison, id: RuntimeId = 'node'): string =>
    `**${ratiosOf(outcomesOf(comparison, id))}**`;
  return `On a server with two cores, ChaCha20-Poly1305 ran at ${times(chacha)} the fastest library that we timed in Node, and at ${times(chacha, 'chromium')} in Chromium, for messages of 64 B to 1 MiB.
The command ran at ${times(tmpfs)} Go's \`age\` on tmpfs, and at ${times(disk)} on a disk.`;
}

function footprint(): string {
  const [heading, ...sizes] = readTable('footprint', 'Browser bundle');
  return `${markdown([heading, ...sizes.filter(([name]) => BUNDLES.test(name))])}\n\n${markdown(readTable('footprint', 'Import'))}`;
}

/** The content that each of these files should have, by path. */
export function summaryFiles(): Record<string, string> {
  const tables = Object.entries(COMPARISONS).map(([name, comparisons]) => [name, tableOf(comparisons)]);
  const setting = `The run used ${settingOf('chromium').split(' on ')[0]} and ${settingOf('node')}.`;
  const parts = { ...Object.fromEntries(tables), setting, losses: losses(), footprint: footprint() };
  return {
    'docs/performance.md': filled('docs/performance.md', parts),
    'docs/performance.svg': chartOfAll(),
    'README.md': filled('README.md', { speed: headline() }),
  };
}
