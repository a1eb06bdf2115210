import { DecryptStream, decrypt, generateIdentity, openSeekable } from 'snowmelt/age';
import { expect } from 'vitest';
import { listVectorFolder } from '#host';
import { onEachBackend } from '../support/backends.js';
import { seeded, toHex } from '../support/bytes.js';
import { expectError, rejection } from '../support/expect.js';
import { once, vectorTest, vectorText } from '../support/outside.js';
import { attempt, through } from '../support/streams.js';

const CODES = {
  'no match': ['WRONG_KEY'],
  'HMAC failure': ['AUTH_FAILED'],
  'header failure': ['MALFORMED', 'TRUNCATED', 'LIMIT_EXCEEDED'],
  'armor failure': ['MALFORMED', 'TRUNCATED', 'LIMIT_EXCEEDED'],
  'payload failure': ['AUTH_FAILED', 'TRUNCATED', 'MALFORMED'],
};

async function readCase(name) {
  const text = await vectorText(`age/testdata/${name}`, 'latin1');
  const split = text.indexOf('\n\n');
  const values = (field) =>
    [...text.slice(0, split).matchAll(new RegExp(`^${field}: (.*)`, 'gm'))].map(([, value]) => value);
  const stored = Uint8Array.from(text.slice(split + 2), (character) => character.charCodeAt(0));
  const [identities, [passphrase]] = [values('identity'), values('passphrase')];
  return {
    name,
    outcome: values('expect')[0],
    payload: values('payload')[0],
    armored: values('armored').length > 0,
    file: values('compressed').length > 0 ? await through(new DecompressionStream('deflate'), [stored]) : stored,
    keys: { identities: identities.length > 0 || passphrase ? identities : generateIdentity().identity, passphrase },
  };
}

const kit = once(async () => {
  const cases = await Promise.all((await listVectorFolder('age/testdata')).map(readCase));
  expect(cases).toHaveLength(143);
  return cases;
});

const sha256 = async (bytes) => toHex(new Uint8Array(await crypto.subtle.digest('SHA-256', bytes)));

onEachBackend("age's conformance kit", () => {
  vectorTest('gives the outcome and the released bytes of every case, however it is chunked', async () => {
    const random = seeded(1);
    for (const { name, outcome, payload, file, keys } of await kit()) {
      const splits = file.length > 1e6 ? [[file]] : [[file], random.split(file, file.length < 2000 ? 2 : 9000)];
      for (const chunks of splits) {
        const { bytes, error } = await attempt(new DecryptStream(keys), chunks);
        expect(CODES[outcome] ?? [undefined], `${name}: ${error}`).toContain(error && (error.code ?? error));
        if (payload) expect(await sha256(bytes), name).toBe(payload);
        else if (outcome !== 'armor failure') expect(bytes, name).toHaveLength(0);
      }
    }
  });

  vectorTest('gives the same outcomes in memory and by range', async () => {
    for (const { name, outcome, payload, file, keys, armored } of await kit()) {
      const byRange = () => openSeekable(file, keys).then((reader) => reader.read(0, reader.size));
      for (const open of [() => decrypt(file, keys), ...(armored ? [] : [byRange])]) {
        if (outcome === 'success') expect(await sha256(await open()), name).toBe(payload);
        else expectError(await rejection(open()), CODES[outcome]);
      }
    }
  });
});
