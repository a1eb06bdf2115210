// The first screen of docs/performance.md, the README's figures and its chart. All come from the page's own tables.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../scripts/lib/shell.js';
import { chart } from './chart.js';
import { readSection, writeSection } from './document.js';
import { markdown } from './table.js';

/** A row of a table, against the last that starts with `peer`. Rows and columns count from 1. */
interface Match {
  readonly section: string;
  readonly table: string;
  readonly column: number;
  /** The first, by default. */
  readonly row?: number;
  readonly peer: string;
  /** What to call the peer, if not what its row does. */
  readonly label?: string;
}

function ratioOf({ section, table, column, row = 1, peer }: Match): number {
  const tables = readSection(section)
    .split('\n\n')
    .map((text) =>
      text.split('\n').map((line) =>
        line
          .split('|')
          .slice(1, -1)
          .map((cell) => cell.trim()),
      ),
    );
  const lines = tables.find(([[heading]]) => heading?.startsWith(table)) ?? [];
  const figure = (cells: string[] | undefined): number => Number(cells?.[column].replaceAll(',', ''));
  const ratio = figure(lines[1 + row]) / figure(lines.filter(([name]) => name?.startsWith(peer)).at(-1));
  if (!Number.isFinite(ratio)) throw new Error(`"${section}" has no row "${peer}" in a table "${table}".`);
  return lines[0][column] === 'ms' ? 1 / ratio : ratio;
}

/** The same table in Node and in Chromium. */
function inBoth(suite: string, table: string, column: number, peers: [string, string], row = 1): [Match, Match] {
  return [
    { section: `${suite} in node`, table, column, row, peer: peers[0] },
    { section: `${suite} in chromium`, table, column, row, peer: peers[1] },
  ];
}

const AGE_FILE = { section: 'files', table: 'age, 1 GiB file', peer: 'Go age', label: 'the Go `age` command' };
const PACKETS = 'ChaCha20-Poly1305';

const HEADLINES: Readonly<Record<string, readonly [node: Match, browser: Match]>> = {
  'A stream': inBoth('streams', 'SealStream with ChaCha', 1, ['node:crypto', 'WebCrypto']),
  'The same, no threads': inBoth('streams', 'SealStream with ChaCha', 1, ['node:crypto', 'WebCrypto'], 2),
  'An age file': [
    { ...AGE_FILE, column: 3 },
    { section: 'age in chromium', table: 'age, encrypting', column: 1, peer: 'age-encryption' },
  ],
  'Packets of 64 B': inBoth('packets', PACKETS, 1, ['sodium-native', 'libsodium.js']),
  'Packets of 1,420 B': inBoth('packets', PACKETS, 4, ['sodium-native', 'libsodium.js']),
  'A passphrase': inBoth('age', 'A passphrase', 1, ['node:crypto', 'age-encryption']),
};

const LOSSES: Readonly<Record<string, Match>> = {
  'An age file on disk, which we sync and Go does not': { ...AGE_FILE, column: 1 },
  'Files of 1 kB, in Node': {
    section: 'files',
    table: '1,000 files',
    column: 2,
    peer: 'Read',
    label: 'the same steps by hand',
  },
  'One message of 64 B with bare ChaCha20, in Node': {
    section: 'chacha in node',
    table: 'ChaCha20 (',
    column: 1,
    peer: 'sodium-native',
  },
  'AES-GCM packets of 64 B, where C is an option': {
    section: 'packets in node',
    table: 'AES',
    column: 1,
    peer: 'ipsec-mb, in C',
  },
  'One AES-GCM message of 16 KiB, in Chromium': {
    section: 'aes in chromium',
    table: 'AES-256-GCM',
    column: 3,
    peer: 'WebCrypto',
  },
};

const times = (ratio: number): string => `${ratio.toFixed(ratio < 1.1 ? 2 : 1)}×`;
const labelOf = (match: Match): string => match.label ?? match.peer;
const cellOf = (match: Match): string => `**${times(ratioOf(match))}** ${labelOf(match)}`;

export function writeSummary(): string {
  const settings = ['node', 'chromium'].map((id) => readSection(`packets in ${id}`).split(':')[0]);
  const rows = Object.entries(HEADLINES);
  const headlines = markdown(
    [
      ['Our speed', ...settings.map((setting) => `In ${setting.split(' on ')[0]}`)],
      ...rows.map(([work, matches]) => [work, ...matches.map(cellOf)]),
    ],
    'left',
  );
  const losses = markdown(
    [['Where we lose', 'Our speed'], ...Object.entries(LOSSES).map(([work, match]) => [work, cellOf(match)])],
    'left',
  );
  const groups = settings.map((title, i) => ({
    title,
    bars: rows.map(([work, matches]) => {
      const ratio = ratioOf(matches[i]);
      return { work, ratio, label: `${times(ratio)} ${labelOf(matches[i]).replaceAll('`', '')}` };
    }),
  }));
  writeFileSync(join(ROOT, 'docs/performance.svg'), chart(groups));
  const [file, packet] = [HEADLINES['An age file'][0], HEADLINES['Packets of 64 B'][0]];
  const sentence = `In Node on two cores, packets of 64 bytes were sealed at ${cellOf(packet)}, and a file on tmpfs was encrypted at ${cellOf(file)}.`;
  writeSection('speed', sentence, 'README.md');
  writeSection('summary', `${headlines}\n\n${losses}`);
  return `${headlines}\n\n${losses}`;
}
