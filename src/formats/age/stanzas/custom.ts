// Recipients and identities of the user's own, with the interfaces of the age-encryption package. They get copies.
import { asBytes, asSized, type KeyBytes } from '../../../input/bytes.js';
import { describe, invalid } from '../../../input/describe.js';
import { asFlag } from '../../../input/options.js';
import { type Task, waitFor } from '../../../turns.js';
import type { Stanza } from '../header.js';
import { FILE_KEY_BYTES, type Recipient } from './wrapping.js';

/** One entry of a file's header. */
export interface CustomStanza {
  /** The first is its type. Each has the ASCII characters 33 to 126 only. */
  readonly args: string[];
  readonly body: Uint8Array;
}

/** Such as a passkey or a key service. */
export interface CustomRecipient {
  /** Lets it stand beside post-quantum keys, and no others. */
  readonly postQuantum?: boolean | undefined;
  /** Gives at least one stanza. */
  wrapFileKey(fileKey: Uint8Array<ArrayBuffer>): readonly CustomStanza[] | PromiseLike<readonly CustomStanza[]>;
}

export interface CustomIdentity {
  /** Gets all of a file's stanzas. Gives the 16-byte file key, or `null` if none of them is its own. */
  unwrapFileKey(stanzas: CustomStanza[]): KeyBytes | null | undefined | PromiseLike<KeyBytes | null | undefined>;
}

export const hasMethod = <Type>(value: unknown, name: keyof Type): value is Type =>
  typeof (value as Type | undefined)?.[name] === 'function';

function asStanza(name: string, value: unknown): Stanza {
  const { args, body } = Object(value) as Record<string, unknown>;
  const words: unknown[] = Array.isArray(args) ? Array.from(args) : [];
  if (words.length === 0 || words.some((word) => typeof word !== 'string' || !/^[!-~]+$/.test(word)))
    throw invalid(`The args of ${name}`, 'one or more words of ASCII 33 to 126', 'something else');
  const [type, ...rest] = words as string[];
  return { type, args: rest, body: new Uint8Array(asBytes(`The body of ${name}`, body)) };
}

export function customRecipient(name: string, object: CustomRecipient): Recipient {
  return {
    isPostQuantum: asFlag(`${name}.postQuantum`, object.postQuantum),
    *wrap(fileKey) {
      const stanzas: unknown = yield* waitFor(object.wrapFileKey(new Uint8Array(fileKey)));
      if (Array.isArray(stanzas) && stanzas.length > 0)
        return Array.from(stanzas, (stanza) => asStanza(`a stanza from ${name}`, stanza));
      throw invalid(`The answer of ${name}`, 'an array of at least one stanza', describe(stanzas));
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
  const answer = yield* waitFor(object.unwrapFileKey(copies));
  if (answer === null || answer === undefined) return undefined;
  if (handedOver.has(answer)) return answer as Uint8Array;
  return new Uint8Array(asSized('The answer of unwrapFileKey()', answer, [FILE_KEY_BYTES]));
}
