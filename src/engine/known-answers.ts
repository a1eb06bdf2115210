// A module's self-test on first use, since a JavaScript engine can miscompile it. scripts/lib/known-answers.ts has the
// cases.
import { ALGORITHM, IN_LENGTH, KEY_AT, NONCE_AT, OUT_LENGTH, STEPS } from '../generated/layout.js';
import type { Door } from './door.js';
import type { Family } from './engine.js';

/** The nonce, key and input of every case. */
export function testPattern(length: number): Uint8Array {
  return new Uint8Array(length).map((_, i) => i % 251);
}

/** FNV-1a. It has to catch accidents, not attackers. */
export function checksumOf(bytes: Uint8Array): number {
  return bytes.reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), 0x811c9dc5) >>> 0;
}

/** The checksum of a request's output, plus one if its data was rejected. */
export function answerTo(door: Door, request: readonly number[]): number {
  return door.call({ id: request[ALGORITHM] }, 0, (workspace) => {
    const inLength = request[IN_LENGTH];
    const outLength = request[OUT_LENGTH];
    workspace.setBytes(NONCE_AT, testPattern(32));
    workspace.setBytes(KEY_AT, testPattern(64));
    workspace.window(inLength).set(testPattern(inLength));
    // The words may reach into the window, for a batch's table.
    for (const [field, value] of request.entries()) if (value > 0) workspace.set(field, value);
    const isGood = workspace.run(request[STEPS], inLength, outLength);
    return checksumOf(workspace.window(outLength)) + (isGood ? 0 : 1);
  });
}

export function checkKnownAnswers(door: Door, { knownAnswers }: Family): void {
  for (const [request, checksum] of knownAnswers) {
    if (answerTo(door, request) !== checksum) throw new Error('it computed a known answer wrongly');
  }
}
