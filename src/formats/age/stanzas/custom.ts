// Recipients and identities of the user's own, with the interfaces of the age-encryption package. They get copies.
import { asBytes, asSized, type KeyBytes } from '../../../input/bytes.js';
import { describe, invalid } from '../../../input/describe.js';
import { asFlag } from '../../../input/options.js';
import { Cancellation, type SignalOptions } from '../../../input/signal.js';
import { type Task, waitFor } from '../../../turns.js';
import type { Stanza } from '../header.js';
import { FILE_KEY_BYTES, type Recipient } from './wrapping.js';

/** One entry of a file's header. */
export interface CustomStanza {
  /** The first is its type. Each has the ASCII characters 33 to 126 only. */
  readonly args: string[];
  readonly body: Uint8Array;
}

/** What a recipient object gives when it has labels. */
export interface LabelledStanzas {
  /** At least one. */
  readonly stanzas: readonly CustomStanza[];
  /** Words that every recipient of the file must have too. Post-quantum keys have `postquantum`, and other keys none. */
  readonly labels?: readonly string[] | undefined;
}

/** Such as a passkey or a key service. */
export interface CustomRecipient {
  /** Lets it stand beside post-quantum keys, and no others. */
  readonly postQuantum?: boolean | undefined;
  /** Gives at least one stanza. `options.signal` fires when the answer is no longer awaited. */
  wrapFileKey(
    fileKey: Uint8Array<ArrayBuffer>,
    options?: SignalOptions,
  ): readonly CustomStanza[] | LabelledStanzas | PromiseLike<readonly CustomStanza[] | LabelledStanzas>;
}

export interface CustomIdentity {
  /**
   * Gets all of a file's stanzas. Gives the 16-byte file key, or `null` if none of them is its own.
   * `options.signal` fires when the answer is no longer awaited.
   */
  unwrapFileKey(
    stanzas: CustomStanza[],
    options?: SignalOptions,
  ): KeyBytes | null | undefined | PromiseLike<KeyBytes | null | undefined>;
}

export const hasMethod = <Type>(value: unknown, name: keyof Type): value is Type =>
  typeof (value as Type | undefined)?.[name] === 'function';

/** Calls an object's method, and tells it if the task is cancelled meanwhile. */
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

/** Marks a file key from an identity object of our own. It is then not copied, so that the keyring wipes the only copy. */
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
