// The requests that everyOperation makes, for replay under a constant-time checker.
import { useBackend } from 'snowmelt';
import { expect, vi } from 'vitest';
import { ALGORITHMS } from '../../scripts/lib/exports.js';
import { ALGORITHM, KEY_AT, STATE_AT, WINDOW_AT } from '../../src/engine/layout.js';
import { seeded } from './bytes.js';
import { everyOperation } from './operations.js';
import { encodeRequest, extents } from './runner-protocol.js';

const requests = vi.hoisted(() => []);

vi.mock('../../src/engine/wasm.js', async (original) => {
  const wasm = await original();
  return { ...wasm, wasmEngine: (instance) => recording(wasm.wasmEngine(instance)) };
});

function recording(engine) {
  const { workspace } = engine;
  function run() {
    const { read, written } = extents(workspace);
    const header = workspace.slice(0, STATE_AT);
    const algorithm = ALGORITHMS[new Uint32Array(header.buffer)[ALGORITHM]];
    requests.push({ algorithm, header, input: workspace.slice(WINDOW_AT, WINDOW_AT + read), written });
    return engine.run();
  }
  return { ...engine, run };
}

export function recordRequests() {
  useBackend('wasm');
  Array.from(everyOperation());
  expect(new Set(requests.map(({ algorithm }) => algorithm)), 'the algorithms that everyOperation uses').toEqual(
    new Set(ALGORITHMS.filter(({ name }) => name !== 'scrypt_mix')),
  );
  return requests.splice(0);
}

/** The same requests under other keys and data: as recorded, with tags both right and wrong, then extreme and random. */
export function withOtherSecrets(recorded) {
  const fills = [(length) => new Uint8Array(length), (length) => new Uint8Array(length).fill(255), seeded(7).bytes];
  const refill = (fill) =>
    recorded.map((request) => {
      const header = request.header.slice();
      header.set(fill(STATE_AT - KEY_AT), KEY_AT);
      return { ...request, header, input: fill(request.input.length) };
    });
  return [recorded, ...fills.map(refill)];
}

export function forRunner(recorded) {
  return Buffer.concat(
    recorded.map(({ header, input, written }) => encodeRequest(header, input, new Uint8Array(written))),
  );
}
