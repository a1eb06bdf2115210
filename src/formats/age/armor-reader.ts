import { LINE_FEED } from '../../encoding/ascii.js';
import { decodeGroups, fromPaddedBase64 } from '../../encoding/base64.js';
import { SnowmeltError } from '../../errors.js';
import { Input } from '../../streams/input.js';
import type { Pipe } from '../../streams/pipe.js';
import type { Task } from '../../turns.js';
import { BEGIN, END, LINE_BYTES } from './armor-writer.js';
import { COLUMNS, malformed } from './header.js';
import { wrongArmorLine, wrongStart } from './mangled.js';

const CARRIAGE_RETURN = 13;

const isSpace = (byte: number): boolean => byte === 32 || (byte >= 9 && byte <= 13);

/** Whitespace or a dash means armor, since a binary file starts with a letter. */
export const startsArmor = (firstByte: number): boolean => isSpace(firstByte) || firstByte === BEGIN.charCodeAt(0);

/** Decodes armor that arrives in pieces of any size. It buffers at most one line. */
class ArmorDecoder {
  #place: 'before' | 'inside' | 'after a short line' | 'after' = 'before';
  #line = '';
  #lineNumber = 1;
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
      if (at < text.length) this.#takeByte(text, at);
    }
  }

  checkEnd(): void {
    if (this.#place === 'after') return;
    if (this.#place === 'before' && !BEGIN.startsWith(this.#line.trimEnd())) throw this.#wrongLine(this.#line);
    if (this.#line.includes(END)) throw this.#wrongLine(this.#line);
    throw new SnowmeltError('TRUNCATED', `The armor ends without its ${END} line.`);
  }

  #takeFullLines(text: Uint8Array, start: number): number {
    let at = start;
    while (at + COLUMNS + 1 < text.length) {
      const end = at + COLUMNS + (text[at + COLUMNS] === CARRIAGE_RETURN ? 1 : 0);
      if (text[end] !== LINE_FEED || !decodeGroups(text, at, at + COLUMNS, this.#output, this.#written)) break;
      this.#written += LINE_BYTES;
      this.#lineNumber++;
      at = end + 1;
    }
    return at;
  }

  #takeByte(text: Uint8Array, at: number): void {
    const byte = text[at];
    const isOutside = this.#place === 'after' || (this.#place === 'before' && this.#line === '');
    if (isOutside && isSpace(byte)) {
      if (byte === LINE_FEED) this.#lineNumber++;
    } else if (this.#place === 'after') {
      throw malformed(`there is text after its armor, on line ${this.#lineNumber}`);
    } else if (byte === LINE_FEED || this.#line.length > COLUMNS) {
      const line = byte === LINE_FEED ? this.#line.replace(/\r$/, '') : this.#line;
      if (!this.#takeLine(line)) throw this.#wrongLine(line, text.subarray(at));
      this.#line = '';
      this.#lineNumber++;
    } else {
      this.#line += String.fromCharCode(byte);
      if (this.#place !== 'before' && this.#line === END) this.#place = 'after';
    }
  }

  #wrongLine(line: string, rest?: Uint8Array): SnowmeltError {
    const isForeign = this.#place === 'before' && !line.startsWith(BEGIN);
    return isForeign ? wrongStart(line, rest, this.#lineNumber) : wrongArmorLine(line, this.#lineNumber, rest);
  }

  /** Returns false if the line is not valid at this point of the armor. */
  #takeLine(line: string): boolean {
    if (this.#place === 'before') {
      if (line === BEGIN) this.#place = 'inside';
      return line === BEGIN;
    }
    const fits = this.#place === 'inside' && line.length > 0 && line.length <= COLUMNS && line.length % 4 === 0;
    const bytes = fits ? fromPaddedBase64(line) : undefined;
    if (bytes === undefined) return false;
    this.#output.set(bytes, this.#written);
    this.#written += bytes.length;
    if (bytes.length < LINE_BYTES) this.#place = 'after a short line';
    return true;
  }
}

/** Returns `pipe` itself if its input is binary. For armor, returns a pipe whose input is the decoded bytes. */
export function* withoutArmor(pipe: Pipe): Task<Pipe> {
  const { input, sink, threadLimit } = pipe;
  if (!(yield* input.fill())) return pipe;
  const [firstByte] = input.take(1);
  input.unread(1);
  if (!startsArmor(firstByte)) return pipe;

  const decoder = new ArmorDecoder();
  let failure: unknown;
  function* decode(): Task<Uint8Array | undefined> {
    if (failure) throw failure;
    if (!(yield* input.fill())) return void decoder.checkEnd();
    const text = input.take();
    try {
      decoder.push(text);
    } catch (error) {
      // The error is thrown on the next call, so that the chunks before it come out first.
      failure = error;
    }
    return decoder.decoded;
  }
  return { input: new Input(decode), sink, threadLimit };
}
