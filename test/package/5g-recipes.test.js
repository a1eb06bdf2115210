// The recipes in docs/5g.md, against other projects' vectors and free5GC's library.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ROOT } from '../../scripts/lib/shell.js';
import { onEachBackend } from '../support/backends.js';
import { concat, hex, range, seeded, toHex, withBitFlipped } from '../support/bytes.js';
import { importExampleWith, writeExamples } from '../support/examples.js';
import { expectBytes } from '../support/expect.js';
import { once, oracleTest, vectorJson, vectorTest } from '../support/outside.js';

writeExamples();
const random = seeded(1);
const { algorithmKey } = await importExampleWith('function algorithmKey');

describe('the recipe for keys', () => {
  const USES = ['NAS', 'RRC', 'user'].flatMap((plane) => [`${plane} ciphering`, `${plane} integrity`]);

  onEachBackend('derivation', () => {
    vectorTest("gives srsRAN's keys", async () => {
      const cases = await vectorJson('mobile-keys/kdf.json');
      expect(cases).toHaveLength(8);
      for (const { parent, fc, use, algorithm, key } of cases)
        expectBytes(algorithmKey(hex(parent), { 21: 'LTE', 105: '5G' }[fc], USES[use - 1], algorithm), hex(key));
    });
  });

  test('refuses an argument that would give another key unnoticed', () => {
    const good = [random.bytes(32), '5G', 'NAS ciphering', 2];
    for (const [i, bad] of [random.bytes(16), '5g', 'NAS', 'NEA2'].entries()) {
      expect(() => algorithmKey(...good.with(i, bad))).toThrow(RangeError);
    }
  });
});

describe('the recipe for NAS', async () => {
  const { protectNas, checkNas } = await importExampleWith('function protectNas');
  const kAmf = random.bytes(32);
  const [cipherKey, integrityKey] = ['NAS ciphering', 'NAS integrity'].map((use) => algorithmKey(kAmf, '5G', use, 2));
  const keys = { cipherKey, integrityKey };
  const [REGISTRATION_COMPLETE, UPLINK] = [hex('7e0043'), { count: 300, bearer: 1, direction: 0 }];

  /** A UL NAS TRANSPORT message. */
  const transport = (length) => concat(hex('7e006701'), Uint8Array.of(length >> 8, length), random.bytes(length));

  const protectedByGo = once(() => {
    const cases = [0, 1, 255, 256, 65_536, 2 ** 24 - 1, ...range(34).map(() => random.below(2 ** 24))].map(
      (count, i) => ({
        packet: { count, bearer: 1 + random.below(2), direction: random.below(2) },
        headerType: 1 + (i % 4),
        message: i % 5 ? transport(1 + random.below(2000)) : REGISTRATION_COMPLETE,
      }),
    );
    const base64 = (bytes) => Buffer.from(bytes).toString('base64');
    const requests = cases.map(({ packet: { count, bearer, direction }, headerType, message }) => ({
      cipherKey: base64(cipherKey),
      integrityKey: base64(integrityKey),
      message: base64(message),
      overflow: count >> 8,
      sqn: count & 255,
      is3gppAccess: bearer === 1,
      direction,
      headerType,
    }));
    const options = { cwd: join(ROOT, 'test/native/free5gc'), input: JSON.stringify(requests) };
    const answers = JSON.parse(execFileSync('go', ['run', '.'], options));
    return cases.map((entry, i) => ({ ...entry, expected: Buffer.from(answers[i], 'base64') }));
  });

  onEachBackend('messages', () => {
    oracleTest('free5gc')("writes what free5GC's library does, and reads that after up to 255 lost messages", () => {
      for (const { packet, headerType, message, expected } of protectedByGo()) {
        expectBytes(protectNas(keys, packet, headerType, message), expected);
        for (const lost of [0, 1, 255]) {
          const next = { ...packet, count: Math.max(0, packet.count - lost) };
          expect(checkNas(keys, next, headerType, expected)).toEqual({ message, count: packet.count });
        }
      }
    });
  });

  test('refuses a change to any bit, a cut, a replay, and a message sent back', () => {
    const sent = protectNas(keys, UPLINK, 2, REGISTRATION_COMPLETE);
    for (const [packet, received] of [
      ...range(8 * sent.length).map((bit) => [UPLINK, withBitFlipped(sent, bit)]),
      ...range(sent.length).map((length) => [UPLINK, sent.subarray(0, length)]),
      [UPLINK, sent.with(1, 1)],
      [{ ...UPLINK, count: 301 }, sent],
      [{ ...UPLINK, direction: 1 }, sent],
    ]) {
      expect(() => checkNas(keys, packet, 2, received)).toThrow(/integrity check|not a protected NAS message/);
    }
  });

  test('refuses a count that has run out, a header type that it lacks, and a message that is text', () => {
    expect(() => protectNas(keys, { ...UPLINK, count: 2 ** 24 }, 2, REGISTRATION_COMPLETE)).toThrow(/new keys/);
    for (const type of [0, 5, '2', undefined])
      expect(() => protectNas(keys, UPLINK, type, REGISTRATION_COMPLETE)).toThrow(/headerType/);
    for (const type of [1, 2]) expect(() => protectNas(keys, UPLINK, type, '7e0043')).toThrow(/Uint8Array/);
  });
});

describe('the recipe for PDCP', async () => {
  const { pdcpHeader, protectPdu, receivedCount, checkPdu } = await importExampleWith('function protectPdu');
  const security = { cipher: 'NEA2', cipherKey: random.bytes(16), integrity: 'NIA2', integrityKey: random.bytes(16) };
  const packet = { count: 5000, bearer: 0, direction: 1 };

  onEachBackend('packets', () => {
    vectorTest('writes and reads the packets of DPDK and srsRAN', async () => {
      const cases = await vectorJson('pdcp/pdus.json');
      expect(cases).toHaveLength(48);
      for (const { source, count, bearer, direction, snBits, header, data, pdu, ...entry } of cases) {
        const given = {
          cipher: `NEA${entry.cipher}`,
          cipherKey: hex(entry.cipherKey ?? ''),
          integrity: entry.integrity === null ? 'none' : `NIA${entry.integrity}`,
          integrityKey: hex(entry.integrityKey ?? ''),
        };
        expectBytes(protectPdu(given, { count, bearer, direction }, hex(header), hex(data)), hex(pdu), source);
        expectBytes(checkPdu(given, { count, bearer, direction }, snBits, hex(pdu)), hex(data), source);
        expect(receivedCount(hex(pdu), snBits, count), source).toBe(count);
        // DPDK's headers have reserved bits set.
        if (source.startsWith('srsRAN')) expect(toHex(pdcpHeader(count, snBits, true)), source).toBe(header);
      }
    });
  });

  test.each([12, 18])('finds the count anywhere in the window of %i bits, and nowhere else', (snBits) => {
    const half = 2 ** (snBits - 1);
    for (const next of [2 * half, 3 * half - 1, 3 * half, 4 * half - 1, 2 ** 32 - 2 * half]) {
      const offsets = [-half - 1, -half, -1, 0, 1, half - 1, half];
      const found = offsets.map(
        (offset) => receivedCount(pdcpHeader(next + offset, snBits, offset > 0), snBits, next) - next,
      );
      expect(found).toEqual([half - 1, -half, -1, 0, 1, half - 1, -half]);
    }
  });

  test('refuses a change to any bit, a cut, and another count', () => {
    const pdu = protectPdu(security, packet, pdcpHeader(packet.count, 12, false), random.bytes(5));
    for (const bad of [
      ...range(88).map((bit) => withBitFlipped(pdu, bit)),
      ...range(11).map((n) => pdu.subarray(0, n)),
    ])
      expect(() => checkPdu(security, packet, 12, bad)).toThrow(/integrity check|too short/);
    expect(() => checkPdu(security, { ...packet, count: 5000 + 4096 }, 12, pdu)).toThrow(/integrity check/);
  });

  test('never takes a missing algorithm or key for no protection, or text for bytes', () => {
    const header = pdcpHeader(packet.count, 12, true);
    for (const name of Object.keys(security))
      expect(() => protectPdu({ ...security, [name]: undefined }, packet, header, hex('01'))).toThrow(/must be/);
    expect(() => protectPdu(security, packet, header, 'hello')).toThrow(/Uint8Array/);
  });
});
