import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './shell.js';

export interface ExportedAlgorithm {
  readonly id: number;
  readonly family: string;
  readonly name: string;
}

export const ALGORITHMS: readonly ExportedAlgorithm[] = [
  ...readFileSync(join(ROOT, 'native/binding/exports.h'), 'utf8').matchAll(/^ +X\((\w+), (\w+),/gm),
].map(([, family, name], i) => ({ id: i + 1, family, name }));

export const FAMILIES: readonly string[] = [...new Set(ALGORITHMS.map(({ family }) => family))];

/** Those that look bytes up inside registers, and so gain from relaxed SIMD; see src/engine/relaxed-simd.ts. */
export const RELAXED_FAMILIES: readonly string[] = [
  'aes',
  'snow_v',
  'sosemanuk',
  'aegis',
  'aes_gcm_siv',
  'aes_cbc_mac',
  'aes_key_wrap',
  'snow_5g',
  'aes_5g',
];
