import { SnowmeltError } from '../errors.js';
import * as layout from '../generated/layout.js';
import { NO_BYTES } from '../input/bytes.js';
import { allocate } from '../input/output.js';
import { wipe } from '../secrets.js';
import { aliasing } from './aliasing.js';
import { copyInto } from './copy.js';
import type { Algorithm, Engine } from './engine.js';

/** Up to this length, copying data through the window is cheaper than passing the arrays to the addon. */
export const MAX_COPIED_BYTES = 2048;
/** A long message goes through the window in pieces that fit the first-level cache. */
export const PIECE_BYTES = 16384;
/** A request's lengths have 32 bits. */
export const MAX_DIRECT_BYTES = 2 ** 30;
/** Making a view costs as much as encrypting a block, so views up to this length are cached. */
const MAX_KEPT_VIEW_BYTES = MAX_COPIED_BYTES + layout.TAG_BYTES;

export function interrupted(): SnowmeltError {
  return new SnowmeltError('INTERRUPTED', 'An argument changed, or called snowmelt, during this call.');
}

/** False means that the data was rejected, as for a wrong tag. */
export function verdictOf(status: number): boolean {
  if (status === layout.STATUS_DONE) return true;
  if (status === layout.STATUS_REJECTED) return false;
  throw interrupted();
}

/** The part of an AEAD's message that is needed to restore the ciphertext after a failed in-place opening. */
interface Undoable {
  readonly aead: { readonly mode: { undo(workspace: Workspace, message: Undoable): void } };
}

/** The request, state and window of native/core/request.h, as an operation sees them inside `Door.call`. */
export class Workspace {
  readonly #engine: Engine;
  readonly #maxCopiedBytes: number;
  readonly #bytes: Uint8Array;
  readonly #words: Uint32Array;
  readonly #windowViews: Uint8Array[] = new Array(MAX_KEPT_VIEW_BYTES + 1);
  readonly #recordViews: Uint8Array[] = new Array(layout.WINDOW_BYTES / 64);
  #stateView: Uint8Array = NO_BYTES;
  #windowUsed = 0;

  constructor(engine: Engine) {
    const { buffer, byteOffset, length } = engine.workspace;
    this.#engine = engine;
    this.#maxCopiedBytes = engine.runOn ? MAX_COPIED_BYTES : PIECE_BYTES;
    this.#bytes = new Uint8Array(buffer, byteOffset, length);
    this.#words = new Uint32Array(buffer, byteOffset, length / 4);
  }

  begin(id: number, variant: number): void {
    this.#words[layout.ALGORITHM] = id;
    this.#words[layout.VARIANT] = variant;
    this.#words[layout.FEATURES] = this.#engine.features;
    this.#words[layout.TAG_LENGTH] = layout.TAG_BYTES;
  }

  /** Switches to another algorithm of the same family, and keeps the state. */
  switchTo({ id }: Pick<Algorithm, 'id'>): void {
    if (this.#words[layout.ALGORITHM] !== 0) this.#words[layout.ALGORITHM] = id;
  }

  get(field: number): number {
    return this.#words[field];
  }

  set(field: number, value: number): void {
    this.#words[field] = value;
  }

  /** For a field of 64 bits. */
  setWide(field: number, value: number): void {
    this.#words[field] = value;
    this.#words[field + 1] = value < 2 ** 32 ? 0 : value / 2 ** 32;
  }

  setBytes(at: number, bytes: Uint8Array): void {
    copyInto(this.#bytes, bytes, at);
  }

  /** In a loop over many nonces, this is quicker than a copy. `at` and `length` are multiples of 4. */
  setWords(at: number, bytes: Uint8Array, length: number): void {
    const words = this.#words;
    for (let i = 0; i < length; i += 4) {
      words[(at + i) >> 2] = bytes[i] | (bytes[i + 1] << 8) | (bytes[i + 2] << 16) | (bytes[i + 3] << 24);
    }
  }

  setKey(key: Uint8Array): void {
    copyInto(this.#bytes, key, layout.KEY_AT);
    this.#words[layout.KEY_LENGTH] = key.length;
  }

  setNonce(nonce: Uint8Array, messageLength = 0): void {
    copyInto(this.#bytes, nonce, layout.NONCE_AT);
    this.#words[layout.NONCE_LENGTH] = nonce.length;
    this.setWide(layout.MESSAGE_LENGTH, messageLength);
  }

  setSteps(steps: number, inLength: number, outLength: number): void {
    this.#words[layout.STEPS] = steps;
    this.#words[layout.IN_LENGTH] = inLength;
    this.#words[layout.OUT_LENGTH] = outLength;
  }

  loadState(state: Uint8Array): void {
    copyInto(this.#bytes, state, layout.STATE_AT);
  }

  /** A view of the state that the last run left, from which a later call can continue. */
  state(): Uint8Array {
    const length = this.#words[layout.KEPT_BYTES];
    if (this.#stateView.length !== length) {
      this.#stateView = this.#bytes.subarray(layout.STATE_AT, layout.STATE_AT + length);
    }
    return this.#stateView;
  }

  /** Marks the first `length` bytes of the window to be wiped when the call ends. Call it before writing there. */
  reserve(length: number): void {
    if (length > this.#windowUsed) this.#windowUsed = length;
  }

  /** The start of the window, for operations that lay out its content themselves. */
  window(length: number): Uint8Array {
    this.reserve(length);
    if (length > MAX_KEPT_VIEW_BYTES) return this.#viewAt(0, length);
    this.#windowViews[length] ??= this.#viewAt(0, length);
    return this.#windowViews[length];
  }

  /**
   * A view of one result of a batch. `at` is a multiple of 64 in the window. The last view at each offset is cached,
   * since lengths repeat.
   */
  record(at: number, length: number): Uint8Array {
    if (this.#recordViews[at >> 6]?.length !== length) this.#recordViews[at >> 6] = this.#viewAt(at, length);
    return this.#recordViews[at >> 6];
  }

  /** Runs `steps` on the data that is already in the window. */
  run(steps: number, inLength = 0, outLength = 0): boolean {
    this.reserve(outLength);
    this.setSteps(steps, inLength, outLength);
    return verdictOf(this.#engine.run());
  }

  /** One call, on data that fits the window. The output is written only if the verdict is good. */
  runThroughWindow(steps: number, input: Uint8Array, output: Uint8Array, inLength = input.length): boolean {
    const outLength = output.length;
    this.load(input, inLength, 0);
    if (!this.run(steps, inLength, outLength)) return false;
    if (outLength > 0) copyInto(output, this.window(outLength));
    return true;
  }

  /** One call, on the arrays themselves if the engine can reach them. The output may be written whatever the verdict. */
  runPiece(steps: number, input: Uint8Array, output: Uint8Array): boolean {
    if (this.#engine.runOn === undefined) {
      const verdict = this.runThroughWindow(steps, input, output);
      if (!verdict) copyInto(output, this.window(output.length));
      return verdict;
    }
    this.setSteps(steps, input.length, output.length);
    return verdictOf(this.#engine.runOn(input, output));
  }

  /**
   * Runs `steps` on data of any length and in any memory. `input` ends with the tag to verify, and `output` is exactly
   * as long as the result. After a wrong tag, the output holds no plaintext. If `message` is given, the input is then
   * unchanged too, even when opening in place.
   */
  process(steps: number, input: Uint8Array, output: Uint8Array = NO_BYTES, message?: Undoable): boolean {
    const tagBytes = this.#words[layout.TAG_LENGTH];
    const tagRead = steps & layout.STEP_VERIFY ? tagBytes : 0;
    // The length comes from the output if there is one, since an input in shared memory may have grown.
    const length =
      steps & (layout.STEP_ENCRYPT | layout.STEP_DECRYPT)
        ? output.length - (steps & layout.STEP_TAG ? tagBytes : 0)
        : input.length - tagRead;
    if (length <= this.#maxCopiedBytes) return this.runThroughWindow(steps, input, output, length + tagRead);
    return this.#processLong(steps, input.subarray(0, length + tagRead), output, length, message);
  }

  wipe(): void {
    this.#engine.wipe(layout.WINDOW_AT + this.#windowUsed);
    this.#windowUsed = 0;
  }

  wipeAll(): void {
    this.reserve(layout.WINDOW_BYTES);
    this.wipe();
  }

  /** Copies `length` bytes into the window. An input in shared memory may have grown, and then spills past them. */
  load(input: Uint8Array, length: number, at: number): void {
    this.reserve(at + length);
    try {
      copyInto(this.#bytes, input, layout.WINDOW_AT + at);
    } catch (error) {
      if (input.length === length) throw error;
    }
    if (input.length === length) return;
    this.reserve(layout.WINDOW_BYTES);
    if (input.length < length) throw interrupted();
    this.load(input.subarray(0, length), length, at);
  }

  #viewAt(at: number, length: number): Uint8Array {
    return this.#bytes.subarray(layout.WINDOW_AT + at, layout.WINDOW_AT + at + length);
  }

  #processLong(steps: number, input: Uint8Array, output: Uint8Array, length: number, message?: Undoable): boolean {
    const relation = output.length === 0 ? 'apart' : aliasing(input, output);
    if (relation === 'unsafe') return this.#runOnPrivateCopy(steps, input, output, length);
    if (this.#runInPieces(steps, input, output, length)) return true;
    if (relation === 'in place' && message) message.aead.mode.undo(this, message);
    else wipe(output);
    return false;
  }

  #runInPieces(steps: number, input: Uint8Array, output: Uint8Array, length: number): boolean {
    const size = this.#engine.runOn ? MAX_DIRECT_BYTES : PIECE_BYTES;
    if (length <= size) return this.runPiece(steps, input, output);
    let stepsLeft = steps;
    let at = 0;
    for (; length - at > size; at += size) {
      const middleSteps = stepsLeft & ~(layout.STEP_TAG | layout.STEP_VERIFY);
      this.runPiece(middleSteps, input.subarray(at, at + size), output.subarray(at, at + size));
      stepsLeft &= ~(layout.STEP_SET_KEY | layout.STEP_START | layout.STEP_SEEK);
    }
    return this.runPiece(stepsLeft, input.subarray(at), output.subarray(at));
  }

  #runOnPrivateCopy(steps: number, input: Uint8Array, output: Uint8Array, length: number): boolean {
    const copy = allocate(Math.max(input.length, output.length));
    try {
      const result = copy.subarray(0, output.length);
      copy.set(input);
      const authentic = this.#runInPieces(steps, copy.subarray(0, input.length), result, length);
      if (authentic) copyInto(output, result);
      return authentic;
    } finally {
      wipe(copy);
    }
  }
}
