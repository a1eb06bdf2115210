import { NO_BYTES } from '../input/bytes.js';
import { allocate } from '../input/output.js';
import { aliasing } from './aliasing.js';
import { copyInto } from './copy.js';
import type { Algorithm, Engine } from './engine.js';
import * as layout from './layout.js';
import { DECRYPT, ENCRYPT, SEEK, SET_KEY, START, TAG, TAG_BYTES, VERIFY, WINDOW_AT, WINDOW_BYTES } from './layout.js';

/** Up to here, copying through the window costs the addon less than being handed the arrays. */
const MAX_COPIED_BYTES = 512;
const MAX_DIRECT_BYTES = 2 ** 30;
/** Making a view costs as much as encrypting a block, so short ones are kept. */
const MAX_KEPT_VIEW_BYTES = 1040;

/**
 * Drives the C code of one engine. A caller calls `begin`, sets what its steps need, runs them, and
 * calls `wipe` in a `finally`. No user code may run in between: everyone shares the workspace.
 */
export class Core {
  readonly #engine: Engine;
  readonly #maxCopiedBytes: number;
  readonly #bytes: Uint8Array;
  readonly #words: Uint32Array;
  readonly #windowViews: Uint8Array[] = new Array(MAX_KEPT_VIEW_BYTES + 1);
  #stateView: Uint8Array = NO_BYTES;
  #windowUsed = 0;

  constructor(engine: Engine) {
    const { buffer, byteOffset, length } = engine.workspace;
    this.#engine = engine;
    this.#maxCopiedBytes = engine.runOn ? MAX_COPIED_BYTES : WINDOW_BYTES;
    this.#bytes = new Uint8Array(buffer, byteOffset, length);
    this.#words = new Uint32Array(buffer, byteOffset, layout.NONCE_AT / 4);
  }

  begin(algorithm: Algorithm, variant = 0): void {
    this.#words[layout.ALGORITHM] = algorithm.id;
    this.#words[layout.VARIANT] = variant;
    this.#words[layout.FEATURES] = this.#engine.features;
  }

  setKey(key: Uint8Array): void {
    copyInto(this.#bytes, key, layout.KEY_AT);
    this.#words[layout.KEY_LENGTH] = key.length;
  }

  setNonce(nonce: Uint8Array, messageLength = 0): void {
    copyInto(this.#bytes, nonce, layout.NONCE_AT);
    this.#words[layout.NONCE_LENGTH] = nonce.length;
    this.#words[layout.MESSAGE_LENGTH] = Math.min(messageLength, MAX_DIRECT_BYTES);
  }

  /** In bytes of keystream, below 2^70. */
  setPosition(position: bigint): void {
    this.#words[layout.SEEK_OFFSET] = Number(position & 63n);
    this.#words[layout.SEEK_BLOCK] = Number(BigInt.asUintN(32, position >> 6n));
    this.#words[layout.SEEK_BLOCK + 1] = Number(BigInt.asUintN(32, position >> 38n));
  }

  loadState(state: Uint8Array): void {
    copyInto(this.#bytes, state, layout.STATE_AT);
  }

  /** A view of what the last run left to go on from; it lasts until `wipe`. */
  state(): Uint8Array {
    const length = this.#words[layout.KEPT_BYTES];
    if (this.#stateView.length !== length) {
      this.#stateView = this.#bytes.subarray(layout.STATE_AT, layout.STATE_AT + length);
    }
    return this.#stateView;
  }

  /** The start of the window, for callers that lay out its content themselves; it lasts until `wipe`. */
  window(length: number): Uint8Array {
    if (length > this.#windowUsed) this.#windowUsed = length;
    if (length > MAX_KEPT_VIEW_BYTES) return this.#bytes.subarray(WINDOW_AT, WINDOW_AT + length);
    this.#windowViews[length] ??= this.#bytes.subarray(WINDOW_AT, WINDOW_AT + length);
    return this.#windowViews[length];
  }

  /** Runs steps on what the window holds. False means a wrong tag. */
  run(steps: number, length = 0): boolean {
    if (length + TAG_BYTES > this.#windowUsed) this.#windowUsed = length + TAG_BYTES;
    this.#words[layout.STEPS] = steps;
    this.#words[layout.LENGTH] = length;
    return this.#engine.run() !== 0;
  }

  /**
   * Runs steps on data of any length and in any memory. `input` ends with the tag for VERIFY, and
   * `output` is exactly as long as the result. After a wrong tag, the input is as it was and the
   * output holds no plaintext.
   */
  process(steps: number, input: Uint8Array, output: Uint8Array = NO_BYTES): boolean {
    const length = steps & VERIFY ? input.length - TAG_BYTES : input.length;
    if (length > this.#maxCopiedBytes) return this.#processLong(steps, input, output, length);
    copyInto(this.#bytes, input, WINDOW_AT);
    if (!this.run(steps, length)) return false;
    if (output.length > 0) copyInto(output, this.window(output.length));
    return true;
  }

  wipe(): void {
    this.#engine.wipe(WINDOW_AT + this.#windowUsed);
    this.#windowUsed = 0;
  }

  #processLong(steps: number, input: Uint8Array, output: Uint8Array, length: number): boolean {
    const relation = output.length === 0 ? 'apart' : aliasing(input, output);
    if (relation === 'unsafe') return this.#runOnPrivateCopy(steps, input, output);
    if (this.#runInPieces(steps, input, output, length)) return true;
    // Decrypting and authenticating share one pass, so a forgery has to be taken back.
    if (relation === 'in place' && steps & DECRYPT) this.#runInPieces(START | ENCRYPT, output, output, length);
    else output.fill(0);
    return false;
  }

  /** One call, on data that fits the window or that the engine can reach. Writes its output whatever the verdict. */
  runPiece(steps: number, input: Uint8Array, output: Uint8Array, length: number): boolean {
    if (this.#engine.runOn) {
      this.#words[layout.STEPS] = steps;
      this.#words[layout.LENGTH] = length;
      return this.#engine.runOn(input, output) !== 0;
    }
    copyInto(this.#bytes, input, WINDOW_AT);
    const authentic = this.run(steps, length);
    copyInto(output, this.window(output.length));
    return authentic;
  }

  #runInPieces(steps: number, input: Uint8Array, output: Uint8Array, length: number): boolean {
    const size = this.#engine.runOn ? MAX_DIRECT_BYTES : WINDOW_BYTES;
    if (length <= size) return this.runPiece(steps, input, output, length);
    let remainingSteps = steps;
    let at = 0;
    for (; length - at > size; at += size) {
      const end = at + size;
      this.runPiece(remainingSteps & ~(TAG | VERIFY), input.subarray(at, end), output.subarray(at, end), size);
      remainingSteps &= ~(SET_KEY | START | SEEK);
    }
    return this.runPiece(remainingSteps, input.subarray(at), output.subarray(at), length - at);
  }

  #runOnPrivateCopy(steps: number, input: Uint8Array, output: Uint8Array): boolean {
    const copy = allocate(Math.max(input.length, output.length));
    const result = copy.subarray(0, output.length);
    copy.set(input);
    const authentic = this.process(steps, copy.subarray(0, input.length), result);
    if (authentic) copyInto(output, result);
    copy.fill(0);
    return authentic;
  }
}
