// Run by a plain Node, on the built package: prints the backends on which the frozen ciphertexts come out right.
import { readFileSync } from 'node:fs';
import { backend, backends, useBackend } from 'snowmelt';
import { frozenMismatches } from './frozen.js';

const frozen = JSON.parse(readFileSync(new URL('../fixtures/frozen.json', import.meta.url)));
const chosen = backend();
const working = [];
for (const name of backends()) {
  useBackend(name);
  if ((await frozenMismatches(frozen)).length === 0) working.push(name);
}
console.log(JSON.stringify({ chosen, working }));
