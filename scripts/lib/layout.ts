// Reads native/core/request.h, so that the constants and offsets that C and TypeScript share are written once.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './shell.js';

const header = readFileSync(join(ROOT, 'native/core/request.h'), 'utf8');
const roundUp = (value: number, multiple: number): number => Math.ceil(value / multiple) * multiple;

function readLayout(): Record<string, number> {
  const layout: Record<string, number> = {};
  for (const [, name, value] of header.matchAll(/^ {2}(\w+) = (\d+),/gm)) layout[name] = Number(value);

  let at = 0;
  const request = header.slice(header.indexOf('typedef struct'), header.indexOf('} request;'));
  for (const [, bits, name, count = '1'] of request.matchAll(/^ {2}uint(\d+)_t (\w+)(?:\[(\w+)\])?;/gm)) {
    const size = Number(bits) / 8;
    at = roundUp(at, size);
    if (size === 1) layout[`${name.toUpperCase()}_AT`] = at;
    else layout[name.toUpperCase()] = at / 4;
    at += size * (layout[count] ?? Number(count));
  }
  const STATE_AT = roundUp(at, 64);
  const WINDOW_AT = STATE_AT + layout.STATE_BYTES;
  return {
    ...layout,
    REQUEST_BYTES: roundUp(at, 8),
    STATE_AT,
    WINDOW_AT,
    WORKSPACE_BYTES: roundUp(WINDOW_AT + layout.WINDOW_BYTES, 64),
  };
}

/** A number in the request is named by the index of its first 32-bit word, and bytes by their offset, as `NAME_AT`. */
export const LAYOUT: Readonly<Record<string, number>> = readLayout();
