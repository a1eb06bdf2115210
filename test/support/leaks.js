// Plays a scene under the array watch, and requires that it leaves no secret behind.
import * as age from 'snowmelt/age';
import { expect, vi } from 'vitest';
import { fromBech32, toBech32 } from '../../src/formats/age/keys/bech32.js';
import { Known, watchArrays } from './array-watch.js';
import { seeded, toHex } from './bytes.js';
import { pause } from './streams.js';

export const LENGTH = 200_000;

const constants = new Known();

/** Every secret that a scene uses comes from its seed. */
export function secretsFrom(seed) {
  const { bytes } = seeded(seed);
  const [identity, hybrid] = ['age-secret-key-', 'age-secret-key-pq-'].map((prefix) => toBech32(prefix, bytes(32)));
  return { key: bytes(32), data: bytes(LENGTH), passphrase: toHex(bytes(16)), identity, hybrid };
}

/** Bytes that were sent or stored, and what the base64 or Bech32 in them stands for. */
function learnPublic(known, sent) {
  const bytes = Buffer.from(sent);
  const text = bytes.toString('latin1');
  known.learn(bytes);
  if (text.startsWith('age1')) return known.learn(fromBech32(text).bytes);
  if (text.startsWith('-----BEGIN')) return learnPublic(known, Buffer.from(text.replace(/^-.*$/gm, ''), 'base64'));
  for (const word of text.slice(0, 4096).match(/[\w+/]{20,}/g) ?? []) known.learn(Buffer.from(word, 'base64'));
  return undefined;
}

/**
 * `prepare(secrets, publish)` is not watched, and returns what is. That gets `mine`, to mark what it is given.
 * What is left alike under other secrets is a constant, such as a label.
 */
export async function expectNoLeak(prepare) {
  async function perform(seed) {
    const known = new Known();
    const publish = (bytes) => {
      learnPublic(known, bytes);
      return bytes;
    };
    const secrets = secretsFrom(seed);
    for (const identity of [secrets.identity, secrets.hybrid]) publish(age.recipientOf(identity));
    const { leaks } = await watchArrays(seed, await prepare(secrets, publish, seed));
    return { known, leaks };
  }
  const first = await perform(2);
  await pause();
  if (first.leaks(first.known, constants).length === 0) return;

  const other = await perform(1);
  for (const { bytes } of other.leaks(other.known, constants)) constants.learn(bytes.subarray(0, 2 ** 18));
  // Anew, since the first time may have loaded and tested modules.
  const { known, leaks } = await perform(2);
  const listed = () => leaks(known, constants).map(({ bytes, origin }) => `${bytes.length} bytes, ${origin.stack}`);
  // Runs that were out wipe their buffers when they are back.
  await vi.waitFor(() => expect(listed()).toEqual([]), process.env.SNOWMELT_WITHOUT_WIPE ? 2000 : 30_000);
}
