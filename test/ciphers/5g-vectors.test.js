import { nca4, nca5, nea2, nea4, nea5, nia2, nia4, nia5, snow5g } from 'snowmelt/5g';
import { sha256 } from 'snowmelt/sha2';
import { expect, test } from 'vitest';
import { onEachBackend } from '../support/backends.js';
import { hex, toHex, withoutSpareBits } from '../support/bytes.js';
import { expectBytes } from '../support/expect.js';
import { counting } from '../support/frozen.js';
import { oracle, vectorJson, vectorTest } from '../support/outside.js';

const ALGORITHMS = { nea2, nia2, nea4, nia4, nca4, nea5, nia5, nca5 };

const FILES = [
  ['nea2-nia2/nea2', 4],
  ['nea2-nia2/nia2', 9],
  ...Object.entries({ nea4: 13, nia4: 10, nca4: 13, nea5: 13, nia5: 11, nca5: 13, 'bit-lengths.regenerated': 12 }).map(
    ([name, count]) => [`mobile-256/${name}`, count],
  ),
];

async function casesIn(file, count) {
  const cases = await vectorJson(`${file}.json`);
  expect(cases).toHaveLength(count);
  return cases.map((entry) => ({ algorithm: file.split('/')[1], ...entry }));
}

const packetOf = ({ count, bearer, direction, extraIv }) => ({
  count,
  bearer,
  direction,
  extraIv: extraIv && hex(extraIv),
});

/** The vectors may set the spare bits of an input. */
function check(entry) {
  const { algorithm: name, source, bits, aadBits, plaintext, ciphertext, message, mac } = entry;
  const [algorithm, first] = [ALGORITHMS[name], [hex(entry.key), packetOf(entry)]];
  if (name.startsWith('nea')) {
    expectBytes(algorithm.xor(...first, hex(plaintext), { bits }), hex(ciphertext), source);
    expectBytes(algorithm.xor(...first, hex(ciphertext), { bits }), withoutSpareBits(hex(plaintext), bits), source);
  } else if (name.startsWith('nia')) {
    const options = { bits, tagLength: mac.length / 2 };
    expectBytes(algorithm.tag(...first, hex(message), options), hex(mac), source);
    expect(algorithm.verify(...first, hex(message), hex(mac), options), source).toBe(true);
  } else {
    const options = { bits, tagLength: mac.length / 2, aad: hex(entry.aad), aadBits };
    expectBytes(algorithm.seal(...first, hex(plaintext), options), hex(ciphertext + mac), source);
    expectBytes(
      algorithm.open(...first, hex(ciphertext + mac), options),
      withoutSpareBits(hex(plaintext), bits),
      source,
    );
  }
}

onEachBackend("5G's algorithms", () => {
  test("give TS 35.241's first keystream word, and the tag of TS 33.401's second set for EIA2", () => {
    const zeros = new Uint8Array(16);
    expectBytes(snow5g.xor(new Uint8Array(32), zeros, zeros), hex('95ce1961b4941273fbd92dcc7457d4eb'));
    const packet = { count: 0x398a59b4, bearer: 26, direction: 1 };
    expectBytes(nia2.tag(hex('d3c5d592327fb11c4035c6680af8c6d1'), packet, hex('484583d5afe082ae')), hex('b93787e6'));
  });

  vectorTest.each(FILES)('pass the vectors of %s', async (file, count) => {
    for (const entry of await casesIn(file, count)) check(entry);
  });

  vectorTest("give SNOW 5G's published keystreams", async () => {
    for (const { key, iv, windows } of await casesIn('mobile-256/snow-5g-keystream', 2)) {
      for (const { offset, keystream } of windows) {
        const zeros = new Uint8Array(offset + keystream.length / 2);
        expectBytes(snow5g.xor(hex(key), hex(iv), zeros).subarray(offset), hex(keystream));
      }
    }
  });

  vectorTest('pass the long vectors', async () => {
    for (const entry of await casesIn('mobile-256/long.regenerated', 4)) {
      const [nea, nia, nca] = ['nea', 'nia', 'nca'].map((kind) => ALGORITHMS[kind + entry.number]);
      const args = [hex(entry.key), packetOf(entry), counting(entry.bytes)];
      const sealed = nca.seal(...args, { aad: hex(entry.aad) });
      expect(
        [
          sha256.hash(nea.xor(...args)),
          nia.tag(...args),
          sha256.hash(sealed.subarray(0, -16)),
          sealed.subarray(-16),
        ].map(toHex),
      ).toEqual([entry.neaSha256, entry.niaMac, entry.ncaSha256, entry.ncaMac]);
    }
  });
});

vectorTest.each(FILES.slice(2))('the model that other tests ask passes the vectors of %s', async (file, count) => {
  for (const entry of await casesIn(file, count)) {
    const { algorithm, key, iv, bits, plaintext = '', ciphertext = '', mac = '', aad, aadBits, message } = entry;
    const rest = {
      nea: () => [hex(plaintext), bits],
      nia: () => [hex(''), 0, hex(message), bits],
      nca: () => [hex(plaintext), bits, hex(aad), aadBits],
    }[algorithm.slice(0, 3)]();
    const [answer] = await oracle(`model.${algorithm.replace('nia', 'nca')}`, [[hex(key), hex(iv), ...rest]]);
    expect(toHex(answer).slice(0, (ciphertext + mac).length), entry.source).toBe(ciphertext + mac);
  }
});
