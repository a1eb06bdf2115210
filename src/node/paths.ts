import { fileURLToPath } from 'node:url';
import { describe, invalid, kindOf } from '../input/describe.js';

export function asPath(name: string, value: unknown): string {
  if (typeof value === 'string' && value !== '' && !value.includes('\0')) return value;
  if (kindOf(value) === 'URL' && (value as URL).protocol === 'file:') return fileURLToPath((value as URL).href);
  throw invalid(name, 'a path or a file: URL', value === '' ? 'an empty string' : describe(value));
}
