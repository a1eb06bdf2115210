import { fromBase64 } from '../../encoding/base64.js';
import { COLUMNS, malformed, type Stanza } from './header.js';

/**
 * Parses stanzas from lines, which are passed without their line feeds. It reads both a file's header and a plugin's
 * output.
 */
export class StanzaReader {
  /** The first line of the stanza whose body is being read. */
  #words: string[] | undefined;
  #body = '';

  get isInBody(): boolean {
    return this.#words !== undefined;
  }

  /** Gives the stanza that this line completes, if any. */
  take(line: string): Stanza | undefined {
    if (this.#words === undefined) {
      if (!line.startsWith('-> ') || /[^ -~]| {2}| $/.test(line))
        throw malformed('a line of its header is neither a stanza nor the MAC');
      this.#words = line.slice(3).split(' ');
      this.#body = '';
      return undefined;
    }
    if (line.length > COLUMNS || fromBase64(line) === undefined)
      throw malformed("a stanza's body is not canonical base64 in lines of 64");
    this.#body += line;
    if (line.length === COLUMNS) return undefined;
    const [type, ...args] = this.#words;
    this.#words = undefined;
    return { type, args, body: fromBase64(this.#body) as Uint8Array };
  }
}
