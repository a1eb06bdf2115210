import type { Stats } from 'node:fs';
import { ignore } from './system.js';

/** Work that ends sooner than this shows no progress. */
const FIRST_DRAW_MS = 500;
const REDRAW_MS = 200;

export interface Progress {
  report(bytes: number): void;
  erase(): void;
}

const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(1)} MB`;

/** One line on standard error. It is drawn only when data has moved, and so never over a prompt. */
export function startProgress(input: Stats): Progress {
  const terminal = process.stderr.on('error', ignore);
  const total = input.isFile() ? input.size : 0;
  let start: number | undefined;
  let due = FIRST_DRAW_MS;
  let width = 0;

  function report(bytes: number): void {
    start ??= performance.now();
    const elapsed = performance.now() - start;
    if (elapsed < due) return;
    due = elapsed + REDRAW_MS;
    const share = total ? ` of ${megabytes(total)} (${Math.min(100, Math.floor((100 * bytes) / total))}%)` : '';
    const line = `${megabytes(bytes)}${share}, ${megabytes((1000 * bytes) / elapsed)}/s`;
    // A line that wraps could not be drawn over.
    const fitted = line.padEnd(width).slice(0, (terminal.columns || 80) - 1);
    width = fitted.length;
    terminal.write(`\r${fitted}`);
  }

  function erase(): void {
    if (width > 0) terminal.write(`\r${' '.repeat(width)}\r`);
    width = 0;
  }

  process.prependOnceListener('exit', erase);
  return { report, erase };
}
