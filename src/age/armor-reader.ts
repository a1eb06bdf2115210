import { SnowmeltError } from '../errors.js';
import type { Output, Transcoder } from '../streams/transcoder.js';
import type { Task } from '../turns.js';
import { BEGIN, END, LINE_BYTES } from './armor-writer.js';
import { LINE_FEED } from './ascii.js';
import { decodeGroups, fromBase64 } from './base64.js';
import { COLUMNS, malformed } from './header.js';

const CARRIAGE_RETURN = 13;

const isSpace = (byte: number): boolean => byte === 32 || (byte >= 9 && byte <= 13);

/** A binary file starts with a letter. */
const startsArmor = (firstByte: number): boolean => isSpace(firstByte) || firstByte === BEGIN.charCodeAt(0);

/** Decodes pieces of any size. It keeps at most one line. */
class ArmorDecoder {
  #place: 'before' | 'inside' | 'after a short line' | 'after' = 'before';
  #line = '';
  #output = new Uint8Array(0);
  #written = 0;

  /** What the last `push` decoded, even if it threw. */
  get decoded(): Uint8Array {
    return this.#output.subarray(0, this.#written);
  }

  push(text: Uint8Array): void {
    if (this.#output.length < text.length + LINE_BYTES) this.#output = new Uint8Array(2 * text.length + LINE_BYTES);
    this.#written = 0;
    for (let at = 0; at < text.length; at++) {
      if (this.#place === 'inside' && this.#line === '') at = this.#takeFullLines(text, at);
      if (at < text.length) this.#takeByte(text[at]);
    }
  }

  checkEnd(): void {
    if (this.#place === 'after') return;
    if (this.#place === 'before' && !BEGIN.startsWith(this.#line.trimEnd()))
      throw malformed('it does not start as one does');
    throw new SnowmeltError('TRUNCATED', `The armor ends without its ${END} line.`);
  }

  #takeFullLines(text: Uint8Array, start: number): number {
    let at = start;
    while (at + COLUMNS + 1 < text.length) {
      const end = at + COLUMNS + (text[at + COLUMNS] === CARRIAGE_RETURN ? 1 : 0);
      if (text[end] !== LINE_FEED || !decodeGroups(text, at, at + COLUMNS, this.#output, this.#written)) break;
      this.#written += LINE_BYTES;
      at = end + 1;
    }
    return at;
  }

  #takeByte(byte: number): void {
    const isOutside = this.#place === 'after' || (this.#place === 'before' && this.#line === '');
    if (isOutside && isSpace(byte)) return;
    if (this.#place === 'after') throw malformed('there is text after its armor');

    if (byte === LINE_FEED || this.#line.length > COLUMNS) {
      this.#takeLine(byte === LINE_FEED ? this.#line.replace(/\r$/, '') : this.#line);
      this.#line = '';
      return;
    }
    this.#line += String.fromCharCode(byte);
    if (this.#place !== 'before' && this.#line === END) this.#place = 'after';
  }

  #takeLine(line: string): void {
    if (this.#place === 'before') {
      if (line !== BEGIN) throw malformed('it does not start as one does');
      this.#place = 'inside';
      return;
    }
    const fits = this.#place === 'inside' && line.length > 0 && line.length <= COLUMNS && line.length % 4 === 0;
    const bytes = fits ? fromBase64(line.replace(/==?$/, '')) : undefined;
    if (bytes === undefined) throw malformed('its armor is not canonical base64 in lines of 64');
    this.#output.set(bytes, this.#written);
    this.#written += bytes.length;
    if (bytes.length < LINE_BYTES) this.#place = 'after a short line';
  }
}

/** Gives `inner` the binary file, whether the input is that or armor. */
export function withoutArmor(inner: Transcoder): Transcoder {
  let decoder: ArmorDecoder | undefined;
  let isBinary = false;

  function* decode(armor: ArmorDecoder, input: Uint8Array, output: Output): Task<void> {
    let failure: unknown;
    try {
      armor.push(input);
    } catch (error) {
      failure = error;
    }
    // The chunks before the fault come out first.
    yield* inner.update(armor.decoded, output, false) ?? [];
    if (failure) throw failure;
  }

  return {
    get body() {
      return isBinary ? inner.body : undefined;
    },
    update(input, output, continues) {
      if (!isBinary && decoder === undefined && input.length > 0) {
        if (startsArmor(input[0])) decoder = new ArmorDecoder();
        else isBinary = true;
      }
      return decoder ? decode(decoder, input, output) : inner.update(input, output, continues);
    },
    finish(output) {
      decoder?.checkEnd();
      return inner.finish(output);
    },
    destroy: () => inner.destroy(),
  };
}
