// Looks at the input's header before the work begins.
import { type CustomStanza, DecryptStream } from 'snowmelt/age';
import type { Input } from './input.js';
import { Failure } from './messages.js';
import { codeOf } from './system.js';

/** Above the longest header in armor. Only endless whitespace before the armor comes this far. */
const MAX_START_BYTES = 8 * 2 ** 20;

export interface Header {
  /** The input's first bytes: the whole header, the nonce after it, and perhaps more. */
  readonly start: Uint8Array;
  /** Each stanza's type and arguments. */
  readonly stanzas: readonly (readonly string[])[];
}

/** Feeds a stream whose only identity matches nothing. It is shown the stanzas, and then the stream fails. */
export async function peekHeader(input: Input): Promise<Header> {
  let stanzas: (readonly string[])[] = [];
  const onlooker = {
    unwrapFileKey(shown: CustomStanza[]): null {
      stanzas = shown.map(({ args }) => args);
      return null;
    },
  };
  const writer = new DecryptStream({ identities: [onlooker] }).writable.getWriter();
  const pieces: Uint8Array[] = [];
  let length = 0;
  try {
    for await (const piece of input.lookAhead()) {
      pieces.push(piece);
      await writer.write(piece);
      length += piece.length;
      if (length > MAX_START_BYTES) throw new Failure('This is not a valid age file: it has no header in 8 MiB.');
    }
    await writer.close();
  } catch (error) {
    if (codeOf(error) !== 'WRONG_KEY') throw error;
  }
  return { start: Buffer.concat(pieces), stanzas };
}
