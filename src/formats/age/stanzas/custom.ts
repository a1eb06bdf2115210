// Recipients and identities that the user implements, with the interfaces of the age-encryption package. They are given
// copies of keys and stanzas.
import { asBytes, asSized, type KeyBytes } from '../../../input/bytes.js';
import { describe, invalid } from '../../../input/describe.js';
import { asFlag } from '../../../input/options.js';
import { Cancellation, type SignalOptions } from '../../../input/signal.js';
import { type Task, waitFor } from '../../../turns.js';
import type { Stanza } from '../header.js';
import { FILE_KEY_BYTES, type Recipient } from './wrapping.js';

/** A stanza: one entry of an age file's header, which holds the file key encrypted for one recipient. */
export interface CustomStanza {
  /**
   * The stanza's type, followed by its arguments. Each is a non-empty string of the ASCII characters 33 to 126. A
   * stanza of type `scrypt` must be the only one in its file.
   */
  readonly args: string[];
  /** The stanza's binary content, which is usually the encrypted file key. */
  readonly body: Uint8Array;
}

/**
 * What a `CustomRecipient` returns in place of an array of stanzas, to limit which other recipients may share the file.
 */
export interface LabelledStanzas {
  /** The stanzas to add to the header. There must be at least one. */
  readonly stanzas: readonly CustomStanza[];
  /**
   * Words of the ASCII characters 33 to 126. All recipients of a file must have the same set of labels. Post-quantum
   * keys have the label `postquantum`, and other keys have none. The default is none.
   */
  readonly labels?: readonly string[] | undefined;
}

/**
 * An age recipient that you implement, such as a passkey or a key service. Pass it in `recipients`. Recipient classes
 * written for the `age-encryption` package fit this interface.
 */
export interface CustomRecipient {
  /**
   * Set it to true if the recipient is post-quantum. It then has the label `postquantum`, and can share a file only
   * with other post-quantum recipients. If it is undefined, the labels that `wrapFileKey` returns decide. To learn
   * them, rewrapping a post-quantum file first calls `wrapFileKey` with a throwaway key.
   */
  readonly postQuantum?: boolean | undefined;
  /**
   * Encrypts the file key for this recipient. A stream calls it at its first write.
   *
   * @param fileKey A copy of the secret 16-byte file key. snowmelt does not wipe this copy.
   * @param options Its `signal` fires when snowmelt no longer waits for the answer.
   * @returns An array of at least one stanza, or `{ stanzas, labels }`, or a promise of either.
   * @throws Whatever it throws fails the encryption unchanged. A bad return value fails it with `INVALID_ARGUMENT`.
   */
  wrapFileKey(
    fileKey: Uint8Array<ArrayBuffer>,
    options?: SignalOptions,
  ): readonly CustomStanza[] | LabelledStanzas | PromiseLike<readonly CustomStanza[] | LabelledStanzas>;
}

/**
 * An age identity that you implement, such as a passkey or a key service. Pass it in `identities`. Such objects are
 * asked in order, and only if no plain key opens the file. Identity classes written for the `age-encryption` package
 * fit this interface.
 */
export interface CustomIdentity {
  /**
   * Finds this identity's stanza in a file's header, and decrypts the file key in it.
   *
   * @param stanzas Copies of all the file's stanzas. They are not authenticated yet, so treat them as untrusted input.
   * @param options Its `signal` fires when snowmelt no longer waits for the answer.
   * @returns The 16-byte file key, or `null` or `undefined` if no stanza is for this identity, or a promise of one of
   * those. snowmelt copies the key, and does not wipe yours.
   * @throws Whatever it throws fails the decryption unchanged. A key that is not 16 bytes fails it with
   * `INVALID_ARGUMENT`, and a wrong key with `AUTH_FAILED`.
   */
  unwrapFileKey(
    stanzas: CustomStanza[],
    options?: SignalOptions,
  ): KeyBytes | null | undefined | PromiseLike<KeyBytes | null | undefined>;
}

export const hasMethod = <Type>(value: unknown, name: keyof Type): value is Type =>
  typeof (value as Type | undefined)?.[name] === 'function';

/** Calls a custom recipient's or identity's method, with a signal that fires once its answer is no longer awaited. */
function* ask(method: (options: SignalOptions) => unknown): Task<unknown> {
  const cancellation = new Cancellation();
  try {
    return yield* waitFor(method({ signal: cancellation.signal }));
  } finally {
    cancellation.cancel();
  }
}

function asWords(name: string, value: unknown, minCount: number): string[] {
  const words: unknown[] = Array.from(Array.isArray(value) ? value : [undefined]);
  if (words.length >= minCount && words.every((word) => typeof word === 'string' && /^[!-~]+$/.test(word)))
    return words as string[];
  throw invalid(name, 'an array of words of ASCII 33 to 126', 'something else');
}

function asStanza(name: string, value: unknown): Stanza {
  const { args, body } = Object(value) as Record<string, unknown>;
  const [type, ...rest] = asWords(`The args of ${name}`, args, 1);
  return { type, args: rest, body: new Uint8Array(asBytes(`The body of ${name}`, body)) };
}

export function customRecipient(name: string, object: CustomRecipient): Recipient {
  return {
    isPostQuantum: asFlag(`${name}.postQuantum`, object.postQuantum),
    isUndecided: object.postQuantum === undefined,
    *wrap(fileKey) {
      const answer = yield* ask((options) => object.wrapFileKey(new Uint8Array(fileKey), options));
      const { stanzas = answer, labels = [] } = Object(answer) as Record<string, unknown>;
      if (!Array.isArray(stanzas) || stanzas.length === 0)
        throw invalid(`The answer of ${name}`, 'an array of at least one stanza', describe(stanzas));
      return {
        stanzas: Array.from(stanzas, (stanza) => asStanza(`a stanza from ${name}`, stanza)),
        labels: asWords(`The labels of ${name}`, labels, 0),
      };
    },
  };
}

const handedOver = /* @__PURE__ */ new WeakSet<object>();

/**
 * Marks a file key that comes from one of snowmelt's own identity objects. Such a key is not copied, so that the
 * keyring wipes the only copy.
 */
export function handOver(fileKey: Uint8Array): Uint8Array {
  handedOver.add(fileKey);
  return fileKey;
}

export function* askIdentity(object: CustomIdentity, stanzas: readonly Stanza[]): Task<Uint8Array | undefined> {
  const copies = stanzas.map(({ type, args, body }) => ({ args: [type, ...args], body: body.slice() }));
  const answer = yield* ask((options) => object.unwrapFileKey(copies, options));
  if (answer === null || answer === undefined) return undefined;
  if (handedOver.has(answer)) return answer as Uint8Array;
  return new Uint8Array(asSized('The answer of unwrapFileKey()', answer, [FILE_KEY_BYTES]));
}
