// The checks of `sealMany` and `openMany`, which come before any backend is called.
import { describe, expect, test } from 'vitest';
import { detach, range, seeded, withBitFlipped } from '../support/bytes.js';
import { AEADS } from '../support/catalogue.js';
import { expectRefusal } from '../support/expect.js';

const UNTOUCHED = 0xee;

describe.each(AEADS)('packets of $name', ({ aead }) => {
  const key = seeded(1).bytes(aead.keyLengths[0]);
  const some = (count, { bytes } = seeded(5)) =>
    range(count).map((i) => ({ nonce: bytes(aead.nonceLength), data: bytes(20), aad: bytes(9 * i) }));
  const sealedSingly = (packets) => packets.map(({ nonce, data, aad }) => aead.seal(key, nonce, data, { aad }));

  test('are refused whole for one bad packet, which is named, before anything is written', () => {
    const keyed = aead.withKey(key);
    const arena = new Uint8Array(300).fill(UNTOUCHED);
    const good = some(4).map((packet, i) => ({ ...packet, out: arena.subarray(60 * i, 60 * i + 56) }));
    const sealed = sealedSingly(good).map((data, i) => ({ ...good[i], data }));
    const detached = new Uint8Array(9);
    detach(detached);
    for (const [method, packets] of Object.entries({ sealMany: good, openMany: sealed })) {
      for (const [fault, cause] of [
        [{ nonce: new Uint8Array(7) }, /nonce must be/],
        [{ nonce: undefined }, /nonce must be/],
        [{ data: 'text' }, /data must be.*TextEncoder/],
        [{ data: detached }, /detached/],
        [{ aad: [1] }, /aad must be/],
        [{ out: new Uint8Array(19) }, /at least/],
        [{ out: good[0].out }, /another packet's out/],
        [{ out: arena.subarray(61) }, /another packet's out/],
        [{ additionalData: new Uint8Array(1) }, /"additionalData"/],
        [null, /packet must be an object/],
        [new Uint8Array(20), /packet must be an object/],
      ]) {
        const bad = packets.map((packet, i) =>
          i !== 2 ? packet : fault?.constructor === Object ? { ...packet, ...fault } : fault,
        );
        expectRefusal(() => keyed[method](bad), 'INVALID_ARGUMENT', cause);
        expectRefusal(() => keyed[method](bad), 'INVALID_ARGUMENT', /packets\[2\]/);
      }
      for (const list of [undefined, packets[0], new Set(packets), new Array(1)])
        expectRefusal(() => keyed[method](list), 'INVALID_ARGUMENT', /packets/);
      expectRefusal(() => keyed[method](new Array(1e7)), 'INVALID_ARGUMENT', /must be an object.*\[0\]/);
      expectRefusal(() => keyed[method](packets, { aad: arena }), 'INVALID_ARGUMENT', /aad/);
    }
    expect(arena.every((byte) => byte === UNTOUCHED)).toBe(true);
  });

  test('are refused if a getter of a later packet detaches an earlier one', () => {
    const [first, second] = some(2);
    const { data } = second;
    Object.defineProperty(second, 'data', { get: () => detach(first.data) && data });
    expectRefusal(() => aead.withKey(key).sealMany([first, second]), 'INVALID_ARGUMENT', /detached.*packets\[0\]/);
  });

  test('are not sealed with a nonce that equals the one before, but are opened', () => {
    const keyed = aead.withKey(key);
    const [first, second] = some(2);
    for (const nonce of [second.nonce, second.nonce.slice()]) {
      expectRefusal(() => keyed.sealMany([first, second, { ...first, nonce }]), 'INVALID_ARGUMENT', /nonce.*\[2\]/);
    }
    for (const bit of range(aead.nonceLength).map((byte) => 8 * byte)) {
      expect(keyed.sealMany([first, { ...first, nonce: withBitFlipped(first.nonce, bit) }]).length).toBe(2);
    }
    const replayed = { ...first, data: sealedSingly([first])[0] };
    expect(keyed.openMany([replayed, replayed])).toEqual([first.data, first.data]);
  });
});
