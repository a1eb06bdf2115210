import { measure, type Result } from '../measure.js';
import type { NodePeers } from '../peers/node.js';
import { sizeLabel } from '../table.js';
import type { Suite } from '../work.js';
import { mobile } from './5g.js';
import { aegis } from './aegis.js';
import { aes } from './aes.js';
import { aesModes } from './aes-modes.js';
import { age, uploads } from './age.js';
import { chacha } from './chacha.js';
import { engines } from './engines.js';
import { http } from './http.js';
import { keys } from './keys.js';
import { packets } from './packets.js';
import { papers } from './papers.js';
import { salsa } from './salsa.js';
import { secretstream } from './secretstream.js';
import { sha3 } from './sha3.js';
import { snowV } from './snow-v.js';
import { sosemanuk } from './sosemanuk.js';
import { streams } from './streams.js';
import { x25519 } from './x25519.js';

export const SUITES: Readonly<Record<string, Suite>> = {
  chacha,
  packets,
  streams,
  http,
  age,
  uploads,
  secretstream,
  aegis,
  aes,
  'aes-modes': aesModes,
  'snow-v': snowV,
  '5g': mobile,
  sosemanuk,
  salsa,
  sha3,
  x25519,
  keys,
  engines,
  papers,
};

export interface SuiteRequest {
  readonly suite: string;
  /** Only works whose names hold this, in lower case. */
  readonly filter: string;
  readonly checkOnly: boolean;
}

export async function runSuite(request: SuiteRequest, node: NodePeers | undefined): Promise<Result[]> {
  const results: Result[] = [];
  for (const work of await SUITES[request.suite](node)) {
    if (!work.name.toLowerCase().includes(request.filter)) continue;
    results.push(await measure(work, request.checkOnly, (size) => console.warn(`  ${work.name}: ${sizeLabel(size)}`)));
  }
  return results;
}
