// 5G's algorithms, which count lengths in bits. The arguments were checked, and `output` is exactly as long as the result.
// The spare bits of a text's last byte are XORed like the rest, and the MACs ignore them.
import {
  AAD_LENGTH,
  MESSAGE_LENGTH,
  NONCE_AT,
  STEP_ENCRYPT,
  STEP_SET_KEY,
  STEP_START,
  TAG_LENGTH,
} from '../../generated/layout.js';
import type { Backend } from '../backends.js';
import type { Algorithm } from '../engine.js';
import type { Workspace } from '../workspace.js';
import type { Message } from './aead.js';
import { type MacMessage, tagAfter, verifyAfter } from './mac.js';

/** The first three little-endian words of an IV, whose fourth is zero. An array of bytes would take longer to make. */
export type Iv = readonly [number, number, number];

interface NeaMessage {
  readonly algorithm: Algorithm;
  readonly key: Uint8Array;
  readonly iv: Iv;
  readonly input: Uint8Array;
  readonly output: Uint8Array;
}

export interface NiaMessage extends MacMessage {
  readonly iv: Iv;
  readonly tagLength: number;
  readonly bits: number;
}

/** Its `nonce` is empty. */
interface NcaMessage extends Message<Uint8Array> {
  readonly iv: Iv;
  readonly bits: number;
  readonly aadBits: number;
}

const FIRST_STEPS = STEP_SET_KEY | STEP_START;

function setIv(workspace: Workspace, iv: Iv): void {
  for (let i = 0; i < 3; i++) workspace.set(NONCE_AT / 4 + i, iv[i]);
}

function xor(workspace: Workspace, { key, iv, input, output }: NeaMessage): void {
  workspace.setKey(key);
  setIv(workspace, iv);
  workspace.process(FIRST_STEPS | STEP_ENCRYPT, input, output);
}

/** The C code treats a MAC's data as aad. */
function describe(workspace: Workspace, { iv, tagLength, bits }: NiaMessage): void {
  setIv(workspace, iv);
  workspace.set(TAG_LENGTH, tagLength);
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
  workspace.setKey(message.key);
  setIv(workspace, message.iv);
  workspace.set(TAG_LENGTH, message.aead.tagLength);
  workspace.setWide(MESSAGE_LENGTH, message.bits);
  workspace.setWide(AAD_LENGTH, message.aadBits);
  return message.aead.mode.convert(workspace, FIRST_STEPS, message);
}

export function xorNea(backend: Backend, message: NeaMessage): void {
  backend.doorTo(message.algorithm.family).call(message.algorithm, 0, xor, message);
}

export function writeNiaTag(backend: Backend, message: NiaMessage): void {
  backend.doorTo(message.algorithm.family).call(message.algorithm, 0, write, message);
}

export function verifyNiaTag(backend: Backend, message: NiaMessage): boolean {
  return backend.doorTo(message.algorithm.family).call(message.algorithm, 0, verify, message);
}

/** False means a wrong tag. */
export function convertNca(backend: Backend, message: NcaMessage): boolean {
  const { algorithm } = message.aead;
  return backend.doorTo(algorithm.family).call(algorithm, 0, convert, message);
}
