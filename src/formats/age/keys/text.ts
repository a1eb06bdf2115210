// Finds the keys in text, as people save and paste it.

import { asciiOf } from '../../../encoding/ascii.js';
import { fromPaddedBase64 } from '../../../encoding/base64.js';
import { because, type ErrorCode, type ErrorReason, SnowmeltError } from '../../../errors.js';
import { asBytes, type Bytes, isBytes } from '../../../input/bytes.js';
import { describe, invalid } from '../../../input/describe.js';
import { type Secrets, withSecrets } from '../../../secrets.js';
import { fromBech32 } from './bech32.js';

/**
 * Age or SSH keys as text: a key, the text or bytes of a key file (not its path), or an array of those.
 *
 * A key file may have up to 4 MiB, in UTF-8 or UTF-16, with `#` comments, blank lines and any line ends. Keys may be in
 * quotes, and separated by spaces, commas or a written `\n`. An SSH public key needs a line of its own.
 */
export type Keys = string | Bytes | readonly (string | Bytes)[];

/**
 * Makes an error that names the key's line and the cause, but never shows the key. The code is `INVALID_ARGUMENT` by
 * default.
 */
export type Refuse = (cause: string, code?: ErrorCode, reason?: ErrorReason) => SnowmeltError;

/** One key, decoded from text. Its bytes have not been parsed or checked yet. */
export interface FoundKey {
  /** An SSH public key is a line, and a private one is PEM. `encrypted` is an age file, and has no bytes. */
  readonly form: 'bech32' | 'ssh line' | 'pem' | 'encrypted';
  /** The Bech32 prefix in lower case, the SSH type, or the PEM label. */
  readonly label: string;
  readonly bytes: Uint8Array;
  readonly refuse: Refuse;
}

const MAX_FILE_BYTES = 4 * 2 ** 20;
/** A 16,384-bit RSA private key, which is the longest, has about 13,000 characters. */
const MAX_KEY_LENGTH = 32768;

/** The characters that separate keys in JSON, a shell command or a list. */
const SEPARATORS = /[\s,"'`[\]]+/;
/** An SSH public key's type and base64. Whatever follows is its comment. */
const SSH_LINE = /^[\s"'`[]*((?:ssh|ecdsa|sk)-\S+)\s+(AAAA[\w+/=]*)/i;
/** ANY_KEY and SECRET_KEY also match a key that is mistyped or cut short. */
const ANY_KEY =
  /age1(\S{1,30}1)?[a-z\d]{20}|age-secret-key-|age-plugin-\S{1,30}-1[a-z\d]{6}|AAAA[a-z\d+/]{20}|-----BEGIN/i;
const SECRET_KEY = /age-secret-key-|age-plugin-\S{1,30}-1[a-z\d]{6}|PRIVATE KEY-----/i;
const IN_COMMENT = 'has a key inside a # comment, as when a file loses its line ends';

/**
 * Keys are ASCII, so only UTF-16 needs decoding. A UTF-16 file may also arrive as a string that was wrongly decoded as
 * UTF-8 or Latin-1.
 */
export function textOf(file: string | Uint8Array): string {
  if (typeof file === 'string') return /^[\ufffd\xfe\xff]{2}/.test(file) ? file.slice(2).replaceAll('\0', '') : file;
  const isBigEndian = file[0] === 0 || (file[0] === 0xfe && file[1] === 0xff);
  if (!isBigEndian && file[1] !== 0 && !(file[0] === 0xff && file[1] === 0xfe)) {
    return asciiOf(file).replaceAll('\xef\xbb\xbf', '');
  }
  return withSecrets((secrets) => {
    const units = new Uint16Array(secrets.hold(new Uint8Array(file.length & ~1)).buffer);
    const low = isBigEndian ? 1 : 0;
    for (let i = 0; i < units.length; i++) units[i] = file[2 * i + low] | (file[2 * i + 1 - low] << 8);
    return asciiOf(units);
  });
}

export function asKeyFile(name: string, value: unknown): string | Uint8Array {
  const file = isBytes(value) ? asBytes(name, value) : value;
  if (typeof file !== 'string' && !isBytes(file))
    throw invalid(name, "a key, or a key file's text or bytes", describe(file));
  if ((file as string).length <= MAX_FILE_BYTES) return file as string | Uint8Array;
  throw new SnowmeltError('LIMIT_EXCEEDED', `${name} has more than 4 MiB. Is it the right file?`);
}

/**
 * Splits text into lines, and turns typographic quotes (also as UTF-8 bytes) into plain ones. One regular expression
 * for all of this would be slow on a thousand long keys.
 */
const linesOf = (text: string): string[] =>
  text
    .replace(/[‘’“”]|\xe2\x80[\x98\x99\x9c\x9d]/g, "'")
    .replaceAll('\r\n', '\n')
    .replaceAll('\r', '\n')
    .split('\n');

/** An escaped line end (a backslash, then n or r), as in JSON, also separates words. */
const wordsOf = (text: string): string[] =>
  text
    .replace(/\\[nr]/g, ' ')
    .split(SEPARATORS)
    .filter(Boolean);

function bytesIn(base64: string, refuse: Refuse): Uint8Array {
  const bytes = fromPaddedBase64(base64);
  if (bytes) return bytes;
  throw refuse('is mistyped or cut short: it is not base64');
}

function bech32Key(word: string, refuse: Refuse): FoundKey {
  if (/^(ssh|ecdsa|sk)-/.test(word)) throw refuse('has an SSH key that is cut short, or has other text before it');
  if (!/^age(1|-)/i.test(word) || word.length > MAX_KEY_LENGTH) {
    throw refuse(
      'is not a key. A key starts with age1, AGE-SECRET-KEY-, ssh- or -----BEGIN. For a key file, pass its content and not its path',
      undefined,
      'not-a-key',
    );
  }
  const decoded = fromBech32(word);
  if (typeof decoded === 'string') throw refuse(`is mistyped: ${decoded}`);
  return { form: 'bech32', label: decoded.prefix, bytes: decoded.bytes, refuse };
}

/**
 * Returns undefined if the line does not start with an SSH public key. The key's comment is free text, so it is never
 * split into words.
 */
function sshKey(line: string, refuse: Refuse): FoundKey | undefined {
  const match = line.length > MAX_KEY_LENGTH ? null : SSH_LINE.exec(line);
  if (match === null) return undefined;
  const [start, label, base64] = match;
  if (ANY_KEY.test(line.slice(start.length)))
    throw refuse("has another key in an SSH key's comment. Put each key on its own line");
  return { form: 'ssh line', label, bytes: bytesIn(base64, refuse), refuse };
}

/**
 * Text before an SSH key is refused: options such as `expiry-time` restrict the key, and any other word may be meant to
 * disable it.
 */
function refuseSshOptions(line: string, refuse: Refuse): void {
  if (!/\sAAAA/.test(line) || /^\W*age[1-]/i.test(line) || SSH_LINE.test(line)) return;
  throw refuse(
    'has options or other text before an SSH key. An age file cannot enforce options. To use the key, remove that text',
  );
}

/**
 * Refuses a key in the comment after another key. The file may have lost a line end, and that key would be silently
 * dropped. The exception is a public key after a secret one, which is surely just a note.
 */
function refuseKeyInComment(line: string, refuse: Refuse): void {
  const [text] = line.split('#', 1);
  if (!(SECRET_KEY.test(text) ? SECRET_KEY : ANY_KEY).test(line.slice(text.length))) return;
  throw refuse(`${IN_COMMENT}. Put each key and each comment on its own line`);
}

function pemKey(block: string, refuse: Refuse): FoundKey {
  if (block.length > MAX_KEY_LENGTH) throw refuse('starts a key that is too long', 'LIMIT_EXCEEDED');
  const [before, begin, body, end, ...after] = block.split('-----');
  const label = begin.slice('BEGIN '.length);
  if (end !== `END ${label}` || after.length !== 1 || wordsOf(before).length > 0 || SECRET_KEY.test(after[0]))
    throw refuse('starts a key that is cut short, or has other text around it');
  // The headers of an old protected key come before its base64.
  if (body.includes('DEK-Info')) return { form: 'pem', label: `ENCRYPTED ${label}`, bytes: new Uint8Array(0), refuse };
  return { form: 'pem', label, bytes: bytesIn(wordsOf(body).join(''), refuse), refuse };
}

/** `text` is the key as it was written, without the text around it. `line` counts from 1. */
export type TakeKey = (key: FoundKey, secrets: Secrets, text: string, line: number) => void;

/** Passes each key of one file to `take`, and wipes its bytes afterwards. */
export function readKeyFile(name: string, value: unknown, take: TakeKey): void {
  const lines = linesOf(textOf(asKeyFile(name, value)));
  const refuseAt =
    (index: number): Refuse =>
    (cause, code = 'INVALID_ARGUMENT', reason = undefined) =>
      because(
        reason,
        Object.assign(new SnowmeltError(code, `Line ${index + 1} of ${name} ${cause}.`), { line: index + 1 }),
      );
  let isEmpty = true;
  /** People keep its public key or a note after an SSH private key, so from there on only secret keys count. */
  let isAfterPem = false;
  function found(key: FoundKey, text: string, index: number): void {
    isEmpty = false;
    withSecrets((secrets) => {
      secrets.hold(key.bytes);
      take(key, secrets, text, index + 1);
    });
  }

  for (let at = 0; at < lines.length; at++) {
    // The comment is removed before the line is split, so that no key in a comment is ever used.
    const [text] = lines[at].split('#', 1);
    if (text.trim() === '' || (isAfterPem && !SECRET_KEY.test(text))) continue;
    const refuse = refuseAt(at);
    if (/^\s*(age-encryption\.org\/|-----BEGIN AGE)/.test(text)) {
      found({ form: 'encrypted', label: '', bytes: new Uint8Array(0), refuse }, '', at);
      return;
    }
    const ssh = sshKey(lines[at], refuse);
    if (ssh) {
      found(ssh, lines[at], at);
    } else if (text.includes('-----BEGIN ')) {
      const first = at;
      isAfterPem = true;
      while (at + 1 < lines.length && !lines[at].includes('-----END ')) at++;
      refuseKeyInComment(lines[at], refuseAt(at));
      const block = lines.slice(first, at + 1).join('\n');
      found(pemKey(block, refuse), block, first);
    } else {
      refuseSshOptions(lines[at], refuse);
      refuseKeyInComment(lines[at], refuse);
      for (const word of wordsOf(text)) found(bech32Key(word, refuse), word, at);
    }
  }
  if (!isEmpty) return;
  const hidden = lines.findIndex((line) => ANY_KEY.test(line));
  if (hidden >= 0) throw refuseAt(hidden)(IN_COMMENT);
  throw because('no-key', invalid(name, 'at least one key', 'text with no key'));
}

/** Calls `take` for a single value, or for each element of an array, with a name for error messages. */
export function forEachNamed(name: string, values: unknown, take: (name: string, value: unknown) => void): void {
  if (!Array.isArray(values)) take(name, values);
  else for (const [i, value] of Array.from(values).entries()) take(`${name}[${i}]`, value);
}

export const isPlugins = ({ label }: FoundKey): boolean => /^(age1(?!pq$)|age-plugin-)/.test(label);

export const pluginKey = ({ refuse }: FoundKey): SnowmeltError =>
  refuse('is the key of a plugin. To run the plugin, use snowmelt/age/plugins', 'UNSUPPORTED', 'needs-plugin');
