// Checks the arguments of `sealMany` and `openMany`.
import type { Direction } from '../engine/engine.js';
import type { KeptState } from '../engine/kept-state.js';
import { type CheckedPacket, convertPackets } from '../engine/operations/packets.js';
import { SnowmeltError } from '../errors.js';
import { asAad, asBytes, asSized } from '../input/bytes.js';
import { describe, invalid } from '../input/describe.js';
import { asOptions, refuseOptions } from '../input/options.js';
import { outputFor } from '../input/output.js';
import { type AeadSpec, plaintextLength } from './aead-spec.js';
import type { Packet } from './types.js';

const FIELDS = ['nonce', 'data', 'aad', 'out'] as const;

/** Not constant time, because a nonce is public. It compares from the end, where most nonces have their counter. */
function isSameNonce(a: Uint8Array, b: Uint8Array): boolean {
  for (let i = a.length - 1; i >= 0; i--) if (a[i] !== b[i]) return false;
  return true;
}

/**
 * Finds a packet whose output overlaps another's. It rules out the usual layouts first, because reading `buffer` is
 * slow.
 */
function overlapIn(list: readonly CheckedPacket[]): CheckedPacket | undefined {
  let i = 0;
  for (let end = 0; i < list.length; i++) {
    const { byteOffset, length } = list[i].output;
    if (byteOffset < end) break;
    end = byteOffset + length;
  }
  if (i === list.length) return undefined;
  const buffers = new Set<ArrayBufferLike>();
  for (i = 0; buffers.size === i && i < list.length; i++) buffers.add(list[i].output.buffer);
  if (buffers.size === list.length) return undefined;

  const ends = new Map<ArrayBufferLike, number>();
  return list
    .filter(({ output }) => output.length > 0)
    .sort((a, b) => a.output.byteOffset - b.output.byteOffset)
    .find(({ output: { buffer, byteOffset, length } }) => {
      const startsEarly = byteOffset < (ends.get(buffer) ?? 0);
      ends.set(buffer, byteOffset + length);
      return startsEarly;
    });
}

/** Reads each field of a packet once. The values are not checked yet. */
function readPacket(value: unknown): CheckedPacket {
  // Comparing with constants takes half the time of the general check.
  let isUsual = (value as object | undefined)?.constructor === Object;
  if (isUsual) {
    for (const name in value as object)
      isUsual &&= name === 'nonce' || name === 'data' || name === 'out' || name === 'aad';
  }
  const { nonce, data, aad, out } = isUsual ? (value as Packet) : asOptions(value ?? null, FIELDS, 'a packet');
  return { nonce, aad, input: data, output: out, at: 0, length: 0, secondLength: 0, flags: 0 } as CheckedPacket;
}

export function convertMany(
  spec: AeadSpec,
  direction: Direction,
  key: KeptState,
  packets: unknown,
  options?: unknown,
): (Uint8Array<ArrayBuffer> | undefined)[] {
  refuseOptions(options);
  if (!Array.isArray(packets)) throw invalid('packets', 'an array', describe(packets));
  const nonceLengths = [spec.nonceLength];
  const sealing = direction === 'seal';
  const all = new Array<CheckedPacket>(packets.length);
  let hasOuts = false;
  let index = 0;
  try {
    // All packets are read before any is checked, because a getter could detach the buffer of an earlier packet.
    for (; index < all.length; index++) all[index] = readPacket(packets[index]);
    for (index = 0; index < all.length; index++) {
      const packet = all[index];
      hasOuts ||= packet.output !== undefined;
      packet.nonce = asSized('nonce', packet.nonce, nonceLengths, spec.nonceHint);
      packet.aad = asAad(packet.aad);
      packet.input = asBytes('data', packet.input);
      if (sealing && index > 0 && isSameNonce(packet.nonce, all[index - 1].nonce)) {
        throw invalid('nonce', 'unique', "the previous packet's nonce", 'Use a new array for each nonce.');
      }
      packet.length = plaintextLength(spec, direction, packet.input);
      packet.secondLength = packet.aad.length;
      packet.output = outputFor(packet.output, sealing ? packet.length + spec.tagLength : Math.max(packet.length, 0));
    }
    const overlapping = hasOuts && overlapIn(all);
    if (overlapping) {
      index = all.indexOf(overlapping);
      throw invalid('out', 'separate for each packet', "another packet's out");
    }
  } catch (error) {
    if (!(error instanceof SnowmeltError)) throw error;
    throw new SnowmeltError(error.code, `${error.message} See packets[${index}].`);
  }
  const list = sealing ? all : all.filter(({ length }) => length >= 0);
  convertPackets({ aead: spec, key, direction, list, hasOuts });
  return all.map(({ flags, output }) => (flags ? (output as Uint8Array<ArrayBuffer>) : undefined));
}
