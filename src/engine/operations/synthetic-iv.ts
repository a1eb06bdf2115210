// What AES-SIV and AES-GCM-SIV share. Their tag is a MAC of the plaintext, and is also the first counter.
import { NONCE_AT, STEP_ABSORB, STEP_ENCRYPT, TAG_BYTES } from '../../generated/layout.js';
import { allocate } from '../../input/output.js';
import { withSecrets } from '../../secrets.js';
import { isShared } from '../aliasing.js';
import { MAX_COPIED_BYTES, type Workspace } from '../workspace.js';

/** Runs `steps` on the input, and writes the ciphertext and the tag. */
type Encrypt = (workspace: Workspace, steps: number, input: Uint8Array, output: Uint8Array) => unknown;

/**
 * Gives `work` the input, or a copy of its `length` bytes if it is in shared memory. Another thread could change shared
 * memory between two reads. Two plaintexts could then get the same keystream, or the tag that starts the counter could
 * differ from the tag that is verified.
 */
export function readingTwice<Result>(input: Uint8Array, length: number, work: (steady: Uint8Array) => Result): Result {
  if (!isShared(input.buffer)) return work(input);
  return withSecrets((secrets) => {
    const copy = secrets.hold(allocate(length));
    copy.set(input.subarray(0, length));
    return work(copy);
  });
}

/** Runs `firstSteps`, absorbs the whole plaintext, and then encrypts it. A short plaintext takes a single request. */
export function sealInTwoPasses(
  workspace: Workspace,
  firstSteps: number,
  input: Uint8Array,
  output: Uint8Array,
  encrypt: Encrypt,
): void {
  const length = output.length - TAG_BYTES;
  if (length <= MAX_COPIED_BYTES) {
    encrypt(workspace, firstSteps | STEP_ABSORB | STEP_ENCRYPT, input, output);
    return;
  }
  readingTwice(input, length, (plaintext) => {
    workspace.process(firstSteps | STEP_ABSORB, plaintext);
    encrypt(workspace, STEP_ENCRYPT, plaintext, output);
  });
}

/** Copies the tag at `from` into the request's nonce, at `offset`, a multiple of 4. This is quicker than a view of it. */
export function putTagInNonce(workspace: Workspace, sealed: Uint8Array, from: number, offset: number): void {
  for (let at = from, word = (NONCE_AT + offset) >> 2; at < from + TAG_BYTES; at += 4) {
    workspace.set(word++, sealed[at] | (sealed[at + 1] << 8) | (sealed[at + 2] << 16) | (sealed[at + 3] << 24));
  }
}
