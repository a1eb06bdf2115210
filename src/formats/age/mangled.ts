// Diagnoses a file that was corrupted by a shell, a mail program or conversion to a string. This code only words error
// messages: it never decides whether a file is accepted.

import { asciiOf } from '../../encoding/ascii.js';
import type { SnowmeltError } from '../../errors.js';
import { NO_BYTES } from '../../input/bytes.js';
import { BEGIN } from './armor-writer.js';
import { malformed, VERSION_LINE } from './header.js';

const POWERSHELL = "as PowerShell's > and | do. Have the program write the file itself, with -o";
/** The version line's start, in base64. */
const BASE64_START = 'YWdlLWVuY3J5cHRpb24';
const MAX_LOOKAHEAD_BYTES = 65536;

/**
 * The error for a file that does not start like an age file. `rest` is the input that has already arrived. Nothing
 * waits for more, since the file is refused in any case.
 */
export function wrongStart(start: string, rest: Uint8Array = NO_BYTES, lineNumber = 1): SnowmeltError {
  const text = start + asciiOf(rest.subarray(0, MAX_LOOKAHEAD_BYTES));
  if (/^(\xff\xfe|\xfe\xff|\0?[a-]\0[g-]\0)/.test(text)) return malformed(`it was converted to UTF-16, ${POWERSHELL}`);
  if (text.startsWith('\xef\xbb\xbf')) return malformed(`it was saved as text with a byte order mark, ${POWERSHELL}`);
  if (text.startsWith(VERSION_LINE.replace('\n', '\r')))
    return malformed(`its line ends were changed to CRLF, ${POWERSHELL}`);
  if (text.startsWith('age-encryption.org/')) return malformed('its version is not v1');
  if (text.startsWith(BASE64_START)) return malformed('it is base64 of a binary file. Decode it first');

  const begin = text.indexOf(BEGIN.slice(0, 14));
  if (begin < 0)
    return malformed('it does not start with an age header. If it is armor, remove any text before its BEGIN line');
  const linesBefore = text.slice(0, begin).split('\n');
  const number = lineNumber + linesBefore.length - 1;
  if (/["'`]$/.test(linesBefore.at(-1) as string))
    return malformed('its armor is in quotes. If it is JSON, parse it first');
  if (linesBefore.at(-1)?.startsWith('>')) return wrongArmorLine('>', number);
  return malformed(
    begin > 0 ? `there is text before its armor, which begins on line ${number}` : 'its BEGIN line is wrong',
  );
}

/** The first pattern that matches is reported, so the order matters: a line may have several faults. */
const LINE_FAULTS: readonly [RegExp, string][] = [
  [/^\s*$/, 'is blank'],
  [/^\s*>/, 'is quoted with >'],
  [/\\[nr]/, 'has \\n written out in place of a line end'],
  [/\r./, 'ends in CR alone, and not LF or CRLF'],
  [/^\s/, 'is indented'],
  [/\S\s+$/, 'has trailing spaces'],
  [/-----\s*[\w+/]{20}|[\w+/]{64}\s?[\w+/]{2}|[\w+/=]{4}\s*-----END/, 'has lost its line ends'],
];

/** The error for a bad line of armor. `start` is the line, or only its start if it is longer than armor allows. */
export function wrongArmorLine(start: string, number: number, rest: Uint8Array = NO_BYTES): SnowmeltError {
  const [line] = (start + asciiOf(rest.subarray(0, 80))).split(/\r?\n/, 1);
  const [, fault = 'is not canonical base64 in lines of 64'] = LINE_FAULTS.find(([sign]) => sign.test(line)) ?? [];
  return malformed(`line ${number} of its armor ${fault}`);
}

/**
 * Returns a hint if a chunk looks as if it was converted to a string and back. Real ciphertext is almost never valid
 * UTF-8. After such a conversion it is: each invalid byte has become U+FFFD, or was read as Latin-1.
 */
export function hintOfText(chunk: Uint8Array): string {
  const start = asciiOf(chunk.subarray(0, 96));
  const isUtf8 = /^[\x80-\xbf]{0,3}([^\x80-\xff]|[\xc2-\xf4][\x80-\xbf]{1,3})*[\xc2-\xf4]?$/.test(start);
  return isUtf8 && /\xef\xbf\xbd|[\xc2\xc3]/.test(start)
    ? ' It went through a string, which destroys binary data. Keep it as bytes, or use armor.'
    : '';
}
