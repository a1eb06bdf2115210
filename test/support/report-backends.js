// Run by a plain Node, on the built package: prints the backends on which the frozen ciphertexts come out right.
import { readFileSync } from 'node:fs';
import { backend, backends, useBackend } from 'snowmelt';
import { frozenMismatches } from './frozen.js';

const frozen = JSON.parse(readFileSync(new URL('../fixtures/frozen.json', import.meta.url)));
const chosen = backend();
const working = backends().filter((name) => {
  useBackend(name);
  return frozenMismatches(frozen).length === 0;
});
console.log(JSON.stringify({ chosen, working }));
