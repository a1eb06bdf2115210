// 5G's MACs and AEADs, which count lengths in bits. The arguments were checked, and `nonce` is the whole IV.
import { AAD_LENGTH, STEP_SET_KEY, STEP_START, TAG_LENGTH } from '../../generated/layout.js';
import type { Backend } from '../backends.js';
import type { Workspace } from '../workspace.js';
import type { Message } from './aead.js';
import { type MacMessage, tagAfter, verifyAfter } from './mac.js';

export interface NiaMessage extends MacMessage {
  readonly nonce: Uint8Array;
  readonly tagLength: number;
  readonly bits: number;
}

export interface NcaMessage extends Message<Uint8Array> {
  readonly bits: number;
  readonly aadBits: number;
}

const FIRST_STEPS = STEP_SET_KEY | STEP_START;

/** To C, the data of a MAC is aad. */
function describe(workspace: Workspace, { nonce, tagLength, bits }: NiaMessage): void {
  workspace.set(TAG_LENGTH, tagLength);
  workspace.setNonce(nonce);
  workspace.setWide(AAD_LENGTH, bits);
}

function write(workspace: Workspace, message: NiaMessage): void {
  describe(workspace, message);
  tagAfter(workspace, FIRST_STEPS, message);
}

function verify(workspace: Workspace, message: NiaMessage): boolean {
  describe(workspace, message);
  return verifyAfter(workspace, FIRST_STEPS, message);
}

function convert(workspace: Workspace, message: NcaMessage): boolean {
  workspace.set(TAG_LENGTH, message.aead.tagLength);
  workspace.setKey(message.key);
  workspace.setNonce(message.nonce, message.bits);
  workspace.setWide(AAD_LENGTH, message.aadBits);
  return message.aead.mode.convert(workspace, FIRST_STEPS, message);
}

export function writeNiaTag(backend: Backend, message: NiaMessage): void {
  backend.doorTo(message.algorithm.family).call(message.algorithm, 0, write, message);
}

export function verifyNiaTag(backend: Backend, message: NiaMessage): boolean {
  return backend.doorTo(message.algorithm.family).call(message.algorithm, 0, verify, message);
}

/** False means a wrong tag. The spare bits of the text's last byte are XORed like the rest, and the MAC ignores them. */
export function convertNca(backend: Backend, message: NcaMessage): boolean {
  const { algorithm } = message.aead;
  return backend.doorTo(algorithm.family).call(algorithm, 0, convert, message);
}
