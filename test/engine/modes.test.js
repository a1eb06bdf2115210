// An AEAD's own description decides its passes, and how a failed opening in place is undone.
import { chacha20Poly1305 } from 'snowmelt/chacha';
import { expect, test, vi } from 'vitest';
import { defineAead, specOf } from '../../src/ciphers/aead.js';
import { ONE_PASS } from '../../src/engine/operations/aead.js';
import { Workspace } from '../../src/engine/workspace.js';
import { STEP_ABSORB } from '../../src/generated/layout.js';
import { onEachBackend } from '../support/backends.js';
import { seeded, withBitFlipped } from '../support/bytes.js';
import { expectBytes, expectRefusal } from '../support/expect.js';

const { bytes } = seeded(1);
const [key, nonce, aad, data] = [bytes(32), bytes(12), bytes(20), bytes(50_000)];

onEachBackend("an AEAD's mode", () => {
  test('undoes a failed opening in place, and absorbs the associated data for that too', () => {
    const undo = vi.fn(ONE_PASS.undo);
    const aead = defineAead({ ...specOf(chacha20Poly1305), mode: { ...ONE_PASS, undo } });
    const forged = withBitFlipped(aead.seal(key, nonce, data, { aad }), 9);
    const [out, steps] = [forged.slice(), vi.spyOn(Workspace.prototype, 'process')];
    expectRefusal(() => aead.open(key, nonce, out, { aad, out }), 'AUTH_FAILED');
    const absorbed = steps.mock.calls.filter(([step]) => step & STEP_ABSORB).map(([, input]) => input);
    steps.mockRestore();
    expectBytes(out, forged);
    expect([undo.mock.calls.length, absorbed]).toEqual([1, [aad, aad]]);
  });
});
