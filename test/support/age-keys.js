// Keys and stanzas for age's tests.
import { readFixture } from '#host';
import { concat, utf8 } from './bytes.js';

export const KEYS = JSON.parse(await readFixture('age-keys.json', 'utf8'));
export const PASSPHRASE = 'pässword';

export const latin1 = (bytes) => Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
export const fromBase64 = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));

/** The binary content of PEM or of armor. */
export const contentOf = (pem) => fromBase64(pem.replace(/^-----.*$/gm, ''));

export const withContent = (pem, bytes) => pem.replace(/(?<=-----\n)[^-]+/, `${btoa(latin1(bytes))}\n`);

/** A public key's line from its fields, which are bytes. */
export function sshLine(type, ...fields) {
  const strings = [utf8(type), ...fields].map((bytes) =>
    concat(Uint8Array.of(0, 0, bytes.length >> 8, bytes.length), Uint8Array.from(bytes)),
  );
  return `${type} ${btoa(latin1(concat(strings)))}`;
}

/** Changes the text of a binary file's header. */
export function editHeader(file, pattern, replacement) {
  return Uint8Array.from(latin1(file).replace(pattern, replacement), (character) => character.charCodeAt(0));
}

/** A recipient and an identity that store the file key in the clear. */
export const inTheClear = (type = 'clear') => ({
  wrapFileKey: async (fileKey) => [{ args: [type, 'a'], body: fileKey }],
  unwrapFileKey: async (stanzas) => stanzas.find(({ args }) => args[0] === type)?.body ?? null,
});
