import { asciiOf, bytesOf, LINE_FEED } from '../../encoding/ascii.js';
import { fromBase64 } from '../../encoding/base64.js';
import type { SnowmeltError } from '../../errors.js';
import { NO_BYTES } from '../../input/bytes.js';
import type { Input } from '../../streams/input.js';
import type { Task } from '../../turns.js';
import { truncated } from '../damage.js';
import {
  MAC_BYTES,
  MAX_HEADER_BYTES,
  MAX_STANZAS,
  malformed,
  NONCE_BYTES,
  SCRYPT,
  type Stanza,
  tooLarge,
  VERSION_LINE,
} from './header.js';
import { wrongStart } from './mangled.js';
import { StanzaReader } from './stanza-reader.js';

/** Everything before the first chunk. */
export interface Header {
  readonly stanzas: readonly Stanza[];
  readonly covered: string;
  readonly mac: Uint8Array;
  readonly nonce: Uint8Array;
}

/** What the reader expects next. */
type Expected = 'version line' | 'stanza or MAC' | 'nonce';

/** The parts that have a fixed length. Every other part ends with a line feed. */
const FIXED_LENGTHS: Partial<Record<Expected, number>> = { 'version line': VERSION_LINE.length, nonce: NONCE_BYTES };

/** Parses a header and the nonce after it, from pieces of any size, in linear time. */
export class HeaderReader {
  /** How many bytes have been consumed so far. */
  length = 0;
  /** Set once the header and the nonce have been read. */
  header: Header | undefined;
  /** The start of the line, or of the nonce, that is not complete yet. */
  #pending = '';
  #covered = '';
  readonly #stanzas: Stanza[] = [];
  #expected: Expected = 'version line';
  readonly #stanzaReader = new StanzaReader();
  #mac: Uint8Array = NO_BYTES;

  /** Consumes the next piece of input. Returns the bytes of it that follow the header and the nonce. */
  push(input: Uint8Array): Uint8Array {
    let rest = input;
    while (rest.length > 0 && this.header === undefined) {
      const fixedLength = FIXED_LENGTHS[this.#expected];
      const wanted = fixedLength ? fixedLength - this.#pending.length : rest.indexOf(LINE_FEED) + 1 || rest.length + 1;
      const piece = rest.subarray(0, wanted);
      rest = rest.subarray(piece.length);
      this.length += piece.length;
      if (this.#expected !== 'nonce' && this.length > MAX_HEADER_BYTES) throw tooLarge('4 MiB');
      this.#pending += asciiOf(piece);
      if (piece.length < wanted) break;
      if (this.#expected === 'version line' && this.#pending !== VERSION_LINE) throw wrongStart(this.#pending, rest);
      this.#take(this.#pending);
      this.#pending = '';
    }
    return rest;
  }

  /** Takes the whole header from a pipe's input, and leaves what follows. */
  *readFrom(input: Input): Task<Header> {
    while (this.header === undefined) {
      if (!(yield* input.fill())) throw this.cutShort();
      input.unread(this.push(input.take()).length);
    }
    return this.header;
  }

  /** The error to throw if the input ends here. */
  cutShort(): SnowmeltError {
    const isForeign = this.#expected === 'version line' && !VERSION_LINE.startsWith(this.#pending);
    return isForeign ? wrongStart(this.#pending) : truncated(this.length, 'inside its header');
  }

  #take(text: string): void {
    if (this.#expected === 'nonce') {
      this.header = { stanzas: this.#stanzas, covered: this.#covered, mac: this.#mac, nonce: bytesOf(text) };
      return;
    }
    const line = text.slice(0, -1);
    if (this.#expected === 'version line') {
      this.#expected = 'stanza or MAC';
    } else if (!this.#stanzaReader.isInBody && line.startsWith('--- ')) {
      this.#end(line.slice(4));
    } else {
      const stanza = this.#stanzaReader.take(line);
      if (this.#stanzas.length === MAX_STANZAS) throw tooLarge(`${MAX_STANZAS} stanzas`);
      if (stanza) this.#stanzas.push(stanza);
    }
    this.#covered += this.#mac.length > 0 ? '---' : text;
  }

  #end(macText: string): void {
    const stanzas = this.#stanzas;
    this.#mac = fromBase64(macText) ?? NO_BYTES;
    this.#expected = 'nonce';
    if (this.#mac.length !== MAC_BYTES) throw malformed('its MAC is not 32 bytes in canonical base64');
    if (stanzas.length === 0) throw malformed('its header has no stanza');
    if (stanzas.length > 1 && stanzas.some(({ type }) => type === SCRYPT))
      throw malformed('its scrypt stanza is not the only stanza');
  }
}
