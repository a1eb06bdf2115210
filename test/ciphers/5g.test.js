import { nca4, nca5, nea2, nea4, nea5, nia2, nia4, nia5 } from 'snowmelt/5g';
import { describe, expect, test } from 'vitest';
import { onEachBackend } from '../support/backends.js';
import { atOffset, concat, detach, hex, range, seeded, withBitFlipped, withoutSpareBits } from '../support/bytes.js';
import { expectBytes, expectRefusal } from '../support/expect.js';
import { answered, oracleTest } from '../support/outside.js';

/** Every length of a few blocks, then random ones up to a jumbo packet, then around the sizes where the work is cut up. */
const bitLengths = (random) => [
  ...range(300),
  ...range(60).map(() => 1 + random.below(8 * 9000)),
  ...[2048, 16_384, 32_768].flatMap((bytes) => [-8, -7, -1, 0, 1, 8, 9].map((extra) => 8 * bytes + extra)),
];

const bytesFor = (random, bits) => random.bytes(Math.ceil(bits / 8));
const word = (number) => hex(number.toString(16).padStart(8, '0'));

/** The spare bits of `data` and `aad` are random. */
function casesFor(name) {
  const random = seeded(name.charCodeAt(1) + Number(name[3]));
  const isWide = name[3] !== '2';
  return bitLengths(random).map((bits) => {
    const aadBits = random.pick([0, random.below(400), random.below(400), bits]);
    const extraIv = isWide ? random.pick([undefined, random.bytes(6)]) : undefined;
    return {
      key: random.bytes(isWide ? 32 : 16),
      packet: { count: random.below(2 ** 32), bearer: random.below(32), direction: random.below(2), extraIv },
      data: bytesFor(random, bits),
      bits,
      aad: bytesFor(random, aadBits),
      aadBits,
      tagLength: isWide ? 4 + random.below(13) : 4,
    };
  });
}

function ivOf(name, { packet: { count, bearer, direction, extraIv = new Uint8Array(6) }, tagLength }) {
  if (name[3] === '2') return concat(word(count), word(bearer * 2 ** 27 + direction * 2 ** 26));
  const flags = { nea: 0, nia: 8 * tagLength, nca: 8 * tagLength + 4 }[name.slice(0, 3)];
  return concat(Uint8Array.of(flags, 2 * bearer + direction), extraIv, word(count), word(0));
}

/** ipsec-mb refuses to encrypt nothing, and to tag 8 KiB. */
const TAKES = { 'ipsec.nea2': (bits) => bits > 0, 'ipsec.nia2': (bits) => bits < 65_000 };

const outside = (name, oracle, rest) =>
  answered(
    oracle,
    () => casesFor(name).filter(({ bits }) => TAKES[oracle]?.(bits) ?? true),
    (entry) => [entry.key, ivOf(name, entry), ...rest(entry)],
  );

const ofData = ({ data, bits }) => [data, bits];
const asAad = ({ data, bits }) => [hex(''), 0, data, bits];
const random = seeded(5);
const PACKET = { count: 2 ** 32 - 1, bearer: 31, direction: 1 };
const keyFor = (name) => seeded(6).bytes(name[3] === '2' ? 16 : 32);

describe.each([
  ['nea2', 'ipsec.nea2', nea2],
  ['nea4', 'model.nea4', nea4],
  ['nea5', 'model.nea5', nea5],
])('%s', (name, oracle, nea) => {
  const cases = outside(name, oracle, ofData);
  onEachBackend('ciphering', () => {
    oracleTest(oracle)(`agrees with ${oracle} on random lengths in bits, at any offset and in place`, async () => {
      for (const { key, packet, data, bits, expected } of await cases()) {
        const input = atOffset(data, bits % 13);
        expectBytes(nea.xor(key, packet, input, { bits, out: bits % 3 ? undefined : input }), expected, `${bits} bits`);
      }
    });
  });
});

describe.each([
  ['nia2', ['ipsec.nia2', 'model.nia2'], nia2, ofData],
  ['nia4', ['model.nca4'], nia4, asAad],
  ['nia5', ['model.nca5'], nia5, asAad],
])('%s', (name, oracles, nia, rest) => {
  const answers = oracles.map((oracle) => [oracle, outside(name, oracle, rest)]);
  const [key, data] = [keyFor(name), random.bytes(3)];
  const usualLength = name === 'nia2' ? 4 : 16;

  onEachBackend('integrity', () => {
    oracleTest(oracles[0]).each(answers)('agrees with %s on random lengths in bits', async (_, cases) => {
      for (const { key, packet, data, bits, tagLength, expected } of await cases()) {
        const tag = expected.subarray(0, tagLength);
        expectBytes(nia.tag(key, packet, atOffset(data, bits % 13), { bits, tagLength }), tag, `${bits} bits`);
        expect(nia.verify(key, packet, withoutSpareBits(data, bits), tag, { bits, tagLength })).toBe(true);
      }
    });

    test('notices a change to any bit but the spare ones, and to the length', () => {
      const tag = nia.tag(key, PACKET, data, { bits: 19 });
      const passes = (bytes, bits) => nia.verify(key, PACKET, bytes, tag, { bits });
      // A byte's lowest bits come last in it, and so are the spare ones.
      expect(range(24).filter((bit) => passes(withBitFlipped(data, bit), 19))).toEqual([16, 17, 18, 19, 20]);
      expect(range(8).filter((extra) => passes(withoutSpareBits(data, 19), 17 + extra))).toEqual([2]);
    });

    test('verifies no tag with a flipped bit, or of another length', () => {
      const tag = nia.tag(key, PACKET, data);
      expect([tag.length, nia.verify(key, PACKET, data, tag)]).toEqual([usualLength, true]);
      const wrong = [
        ...range(8 * usualLength).map((bit) => withBitFlipped(tag, bit)),
        ...range(usualLength).map((length) => tag.subarray(0, length)),
        ...range(usualLength - 4).map((i) => nia.tag(key, PACKET, data, { tagLength: 4 + i })),
        concat(tag, new Uint8Array(1)),
      ];
      expect(wrong.filter((other) => nia.verify(key, PACKET, data, other))).toEqual([]);
      expect(nia.verify(key, PACKET, data, tag.subarray(0, 4), { tagLength: 4 })).toBe(name === 'nia2');
    });
  });
});

describe.each([
  ['nca4', nca4],
  ['nca5', nca5],
])('%s', (name, nca) => {
  const cases = outside(name, `model.${name}`, ({ data, bits, aad, aadBits }) => [data, bits, aad, aadBits]);
  const key = keyFor(name);

  onEachBackend('authenticated encryption', () => {
    oracleTest('model')('agrees with the model on random lengths in bits, at any offset and in place', async () => {
      for (const { key, packet, data, expected, ...options } of await cases()) {
        const { bits, tagLength } = options;
        const input = atOffset(data, bits % 13, tagLength);
        const out = bits % 3 ? undefined : new Uint8Array(input.buffer, input.byteOffset);
        const sealed = nca.seal(key, packet, input, { ...options, out });
        expectBytes(sealed, expected.subarray(0, data.length + tagLength), `${bits} bits`);
        if (bits % 8 > 0) sealed[data.length - 1] |= 1;
        expectBytes(nca.open(key, packet, sealed, { ...options, out }), withoutSpareBits(data, bits), `${bits} bits`);
      }
    });

    test('notices a change to any bit but the spare ones, to the packet, and to each length', () => {
      const options = { bits: 19, aad: hex('a580'), aadBits: 9, tagLength: 8 };
      const sealed = nca.seal(key, PACKET, random.bytes(3), options);
      const flipped = range(88).filter((bit) => bit < 16 || bit > 20);
      for (const [packet, bytes, change] of [
        ...flipped.map((bit) => [PACKET, withBitFlipped(sealed, bit), {}]),
        ...[{ count: 0 }, { bearer: 0 }, { direction: 0 }, { extraIv: hex('000000000001') }].map((other) => [
          { ...PACKET, ...other },
          sealed,
          {},
        ]),
        ...[{ bits: 20 }, { aadBits: 10 }, { aad: hex('a500') }].map((change) => [PACKET, sealed, change]),
        [PACKET, sealed.subarray(0, -1), { tagLength: 7 }],
        [PACKET, sealed.subarray(0, 7), {}],
      ]) {
        expectRefusal(() => nca.open(key, packet, bytes, { ...options, ...change }), 'AUTH_FAILED');
      }
      expect(nca.open(key, PACKET, sealed, { ...options, aad: hex('a5ff') })).toHaveLength(3);
    });

    test('leaves no plaintext after a forgery, and the input as it was, spare bits included', () => {
      for (const length of [40, 3000, 40_000]) {
        const options = { bits: 8 * length - 5, aad: random.bytes(20) };
        const forged = withBitFlipped(nca.seal(key, PACKET, new Uint8Array(length).fill(7), options), 9);
        forged[length - 1] |= 0x15;
        const [input, out] = [forged.slice(), new Uint8Array(length)];
        for (const to of [input, out])
          expectRefusal(() => nca.open(key, PACKET, input, { ...options, out: to }), 'AUTH_FAILED');
        expectBytes(input, forged);
        expectBytes(out, new Uint8Array(length));
      }
    });
  });
});

const CALLS = [
  ...Object.entries({ nea2, nea4, nea5 }).map(([name, { xor }]) => [`${name}.xor`, xor]),
  ...Object.entries({ nia2, nia4, nia5 }).flatMap(([name, { tag, verify }]) => [
    [`${name}.tag`, tag],
    [`${name}.verify`, (key, packet, data, options) => verify(key, packet, data, new Uint8Array(4), options)],
  ]),
  ...Object.entries({ nca4, nca5 }).flatMap(([name, { seal, open }]) => [
    [`${name}.seal`, seal],
    [`${name}.open`, (key, packet, data, options) => open(key, packet, concat(data, new Uint8Array(16)), options)],
  ]),
];

describe.each(CALLS)('%s', (name, call) => {
  const [key, data] = [keyFor(name), random.bytes(5)];
  const refuses = (packet, options, message, bytes = data) =>
    expectRefusal(() => call(key, packet, bytes, options), 'INVALID_ARGUMENT', message);
  const NOT_COUNTS = [-1, 0.5, Number.NaN, Number.POSITIVE_INFINITY, '1', 1n, true, null];

  test('refuses a count, bearer or direction that is out of range or missing, and never masks it', () => {
    for (const [field, value] of Object.entries(PACKET)) {
      for (const bad of [value + 1, undefined, ...NOT_COUNTS])
        refuses(
          { ...PACKET, [field]: bad },
          undefined,
          new RegExp(`^${field} must be a whole number from 0 to ${value},`),
        );
    }
  });

  test('refuses a packet that is no object, or has a field that would be ignored', () => {
    for (const bad of [undefined, null, 7, new Uint8Array(16)]) refuses(bad, undefined, /^packet must be/);
    refuses({ ...PACKET, extraIV: hex('00') }, undefined, /^Unknown option "extraIV" in packet\. .*extraIv/);
    refuses({ ...PACKET, bits: 39 }, undefined, /^Unknown option "bits" in packet/);
  });

  test('refuses an extraIv that it cannot use, even an inherited one', () => {
    for (const extraIv of name[3] === '2'
      ? [new Uint8Array(6), null]
      : [new Uint8Array(5), new Uint8Array(0), 'abcdef', null]) {
      refuses({ ...PACKET, extraIv }, undefined, /^extraIv must be/);
      refuses(
        Object.assign(Object.create(Object.defineProperty({}, 'extraIv', { value: extraIv })), PACKET),
        undefined,
        /^extraIv/,
      );
    }
  });

  test("refuses bits that disagree with the data's length", () => {
    for (const bits of [0, 32, 41, 5, 2 ** 32 + 40, 33.5, '40', ...NOT_COUNTS])
      refuses(PACKET, { bits }, /^bits must be a whole number from 33 to 40/);
    for (const bits of [-1, 1]) refuses(PACKET, { bits }, /^bits/, new Uint8Array(0));
    refuses(PACKET, { aadBits: 1 }, /aadBits/);
    if (name.startsWith('nca'))
      refuses(PACKET, { aad: data, aadBits: 32 }, /^aadBits must be a whole number from 33 to 40/);
    else refuses(PACKET, { aad: data }, /"aad"/);
  });

  test('refuses a tag length that it lacks', () => {
    const lacking = name.startsWith('nea') ? [4, 16] : name.startsWith('nia2') ? [5, 16] : [];
    for (const tagLength of [0, 3, 17, 32, ...lacking, ...NOT_COUNTS]) refuses(PACKET, { tagLength }, /tagLength/);
  });

  test("refuses a key of the other family's length", () => {
    for (const length of [24, 48 - key.length])
      expectRefusal(() => call(new Uint8Array(length), PACKET, data), 'INVALID_ARGUMENT', /^key must be/);
  });

  test("refuses a key that the packet's getter detached", () => {
    const own = key.slice();
    const packet = {
      ...PACKET,
      get count() {
        if (own.length > 0) detach(own);
        return 0;
      },
    };
    expectRefusal(() => call(own, packet, data), 'INVALID_ARGUMENT', /detached/);
  });
});
