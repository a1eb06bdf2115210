import type { Result, Row } from './measure.js';

export function sizeLabel(bytes: number): string {
  if (bytes >= 2 ** 20) return `${bytes / 2 ** 20} MiB`;
  return bytes % 1024 === 0 ? `${bytes / 1024} KiB` : `${bytes.toLocaleString('en-US')} B`;
}

export function speedLabel(speed: number): string {
  return speed < 10 ? speed.toFixed(1) : Math.round(speed).toLocaleString('en-US');
}

export function markdown(lines: readonly string[][], align: 'left' | 'right' = 'right'): string {
  const isLeft = (column: number): boolean => column === 0 || align === 'left';
  const widths = lines[0].map((_, column) => Math.max(3, ...lines.map((cells) => cells[column].length)));
  const line = (cells: readonly string[]): string =>
    `| ${cells.map((cell, column) => (isLeft(column) ? cell.padEnd(widths[column]) : cell.padStart(widths[column]))).join(' | ')} |`;
  const rule = widths.map((width, column) => '-'.repeat(width - 1) + (isLeft(column) ? '-' : ':'));
  return [lines[0], rule, ...lines.slice(1)].map(line).join('\n');
}

function ratioLine(
  row: Row | undefined,
  rivals: readonly Row[],
  label: string,
  name: string | undefined = row?.backend,
): string[][] {
  if (row === undefined || rivals.length === 0) return [];
  const ratios = row.speeds.map((speed, i) => speed / Math.max(...rivals.map((rival) => rival.speeds[i])));
  return [[`**${name} ÷ ${label}**`, ...ratios.map((ratio) => `**${ratio.toFixed(2)}×**`)]];
}

function figure(speed: number, size: number, unit: Result['unit']): string {
  if (typeof unit === 'number') return ((1000 * unit) / speed).toFixed(2);
  if (typeof unit === 'object') return speedLabel((1000 * unit.gigahertz * size) / speed);
  if (unit === 'ms') return (size / speed / 1000).toFixed(0);
  if (unit === 'µs') return (size / speed).toFixed(2);
  return speedLabel(unit === 'calls a second' ? (1e6 * speed) / size : speed);
}

function heading(name: string, sizes: readonly number[], unit: Result['unit']): string[] {
  if (typeof unit === 'object') return [name, `cycles at ${unit.gigahertz.toFixed(1)} GHz`];
  if (unit === 'calls a second' || unit === 'ms') return [name, unit];
  const label = typeof unit === 'number' ? `cycles a byte at ${unit.toFixed(1)} GHz` : (unit ?? 'MB/s');
  return [`${name} (${label})`, ...sizes.map(sizeLabel)];
}

export function table({ name, sizes, unit, rows }: Result): string {
  const on = (backend: string): Row | undefined => rows.find((row) => row.backend === backend);
  const peers = rows.filter(({ league }) => league === 'native' || league === 'portable');
  const portable = rows.filter(({ league }) => league === 'portable');
  const plain = rows.filter(({ league }) => league === 'plain');
  const best = rows.find(({ backend }) => backend !== undefined);
  const lines = [
    heading(name, sizes, unit),
    ...rows.map((row) => [row.name, ...row.speeds.map((speed, i) => figure(speed, sizes[i], unit))]),
    ...ratioLine(best, peers, 'fastest peer'),
    ...rows
      .filter(({ name, league }) => league === 'compiled' || name.startsWith('sodium-native'))
      .flatMap((rival) => [...new Set([best, on('avx2')])].flatMap((row) => ratioLine(row, [rival], rival.name))),
    ...ratioLine(on('wasm'), portable, 'fastest portable peer'),
    ...ratioLine(plain[0], portable, 'fastest portable peer', 'plain SIMD'),
    ...ratioLine(on('wasm'), plain, 'plain SIMD'),
    ...rows.flatMap((row) => (row.league === 'sibling' ? ratioLine(on(row.backend ?? ''), [row], row.name) : [])),
  ];
  if (rows[0].share === undefined) return markdown(lines);
  const shares = [
    'On the calling thread',
    ...rows.map(({ share = 0 }) => `${Math.min(100, Math.round(100 * share))}%`),
  ];
  return markdown(lines.map((cells, i) => [...cells, shares[i] ?? '']));
}
