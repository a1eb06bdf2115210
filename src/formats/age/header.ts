// The text header of an age v1 file.

import { toBase64 } from '../../encoding/base64.js';
import { SnowmeltError } from '../../errors.js';

export const VERSION_LINE = 'age-encryption.org/v1\n';
export const COLUMNS = 64;
export const MAC_BYTES = 32;
export const NONCE_BYTES = 16;
export const MAX_STANZAS = 1024;
export const MAX_HEADER_BYTES = 4 * 2 ** 20;
/** The type of stanza that must be alone in its header. */
export const SCRYPT = 'scrypt';

export interface Stanza {
  readonly type: string;
  readonly args: readonly string[];
  readonly body: Uint8Array;
}

export function malformed(cause: string): SnowmeltError {
  return new SnowmeltError('MALFORMED', `This is not a valid age file: ${cause}.`);
}

export function tooLarge(limit: string): SnowmeltError {
  return new SnowmeltError('LIMIT_EXCEEDED', `The age header has more than ${limit}.`);
}

export function stanzaText({ type, args, body }: Stanza): string {
  const base64 = toBase64(body);
  let text = `-> ${[type, ...args].join(' ')}\n`;
  for (let at = 0; at <= base64.length; at += COLUMNS) text += `${base64.slice(at, at + COLUMNS)}\n`;
  return text;
}

/** The part of the header's text that the MAC covers. */
export const coveredText = (stanzas: readonly Stanza[]): string =>
  `${VERSION_LINE}${stanzas.map(stanzaText).join('')}---`;

export const headerText = (covered: string, mac: Uint8Array): string => `${covered} ${toBase64(mac)}\n`;
