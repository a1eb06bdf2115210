import { expect } from 'vitest';
import { onEachBackend } from '../support/backends.js';
import { vectorJson, vectorTest } from '../support/outside.js';
import { iterate } from '../support/x25519.js';

onEachBackend('X25519', () => {
  vectorTest("passes RFC 7748's million iterations", async () => {
    const entry = (await vectorJson('x25519/rfc7748.json')).iterated.at(-1);
    expect([entry.iterations, iterate(entry)]).toEqual([1_000_000, entry.output]);
  });
});
