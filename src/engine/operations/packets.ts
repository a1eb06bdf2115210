// Many messages of an AEAD under one prepared key. native/core/packets.h has the layout of their records.
import {
  NONCE_LENGTH,
  PACKET_HEAD_BYTES,
  PACKET_NONCE_END,
  STEP_DECRYPT,
  STEP_EACH_ENTRY,
  TAG_LENGTH,
  WINDOW_AT,
  WINDOW_BYTES,
} from '../../generated/layout.js';
import { allocate } from '../../input/output.js';
import { withSecrets } from '../../secrets.js';
import { copyInto } from '../copy.js';
import type { Algorithm, Direction } from '../engine.js';
import type { KeptState } from '../kept-state.js';
import { PIECE_BYTES, type Workspace } from '../workspace.js';
import { type AeadPrimitive, convertWithPreparedKey } from './aead.js';
import { ENTRY_BYTES, type Entry, roundUp, runBatch } from './batch.js';

export interface PacketAead extends AeadPrimitive {
  readonly nonceLength: number;
  /** The algorithm that converts a batch of packets, under a key that `algorithm` has prepared. */
  readonly packets: Algorithm;
  /** Set if the `packets` algorithm cannot handle this AEAD's nonces. A batch then makes one call for each packet. */
  readonly goesOneByOne?: boolean;
}

/** `length` is that of the plaintext, and `secondLength` that of the aad. Afterwards `flags` is 1, or 0 for a forgery. */
export interface CheckedPacket extends Entry {
  nonce: Uint8Array;
  aad: Uint8Array;
  input: Uint8Array;
  output: Uint8Array;
}

export interface Packets {
  readonly aead: PacketAead;
  readonly key: KeptState;
  readonly direction: Direction;
  readonly list: readonly CheckedPacket[];
  /** Whether any output is the caller's memory, and so might be another packet's input. */
  readonly hasOuts: boolean;
}

const isLong = (packet: CheckedPacket): boolean => packet.length + packet.secondLength > PIECE_BYTES;

/** Converts the packets from `first` on that fit the window. Returns them, and where their records end. */
function convertInWindow(workspace: Workspace, packets: Packets, first: number): [readonly CheckedPacket[], number] {
  const { list } = packets;
  const { nonceLength, tagLength } = packets.aead;
  const tagRead = packets.direction === 'open' ? tagLength : 0;
  const tagRoom = roundUp(tagLength, 16);
  let next = first;
  let end = 0;
  for (; next < list.length && !isLong(list[next]); next++) {
    const packet = list[next];
    const aadRoom = roundUp(packet.secondLength, 16);
    const at = roundUp(end + PACKET_HEAD_BYTES + aadRoom, 64);
    const recordEnd = at + roundUp(packet.length, 64) + tagRoom;
    if (recordEnd + (next + 1 - first) * ENTRY_BYTES > WINDOW_BYTES) break;
    const head = at - aadRoom - PACKET_HEAD_BYTES;
    if (aadRoom > 0) workspace.load(packet.aad, packet.secondLength, at - aadRoom);
    workspace.load(packet.input, packet.length + tagRead, at);
    const nonceAt = WINDOW_AT + head + PACKET_NONCE_END - nonceLength;
    if (nonceLength % 4 === 0) workspace.setWords(nonceAt, packet.nonce, nonceLength);
    else workspace.setBytes(nonceAt, packet.nonce);
    packet.at = at;
    end = recordEnd;
  }
  const group = next - first === list.length ? list : list.slice(first, next);
  workspace.switchTo(packets.aead.packets);
  workspace.set(NONCE_LENGTH, nonceLength);
  workspace.set(TAG_LENGTH, tagLength);
  runBatch(workspace, STEP_EACH_ENTRY | (tagRead && STEP_DECRYPT), group, end);
  return [group, end];
}

function deliver(workspace: Workspace, group: readonly CheckedPacket[], tagWritten: number): void {
  for (let i = 0; i < group.length; i++) {
    const { output, at, length, flags } = group[i];
    if (flags) copyInto(output, workspace.record(at, length + tagWritten));
  }
}

/** Every input is read before any `out` is written. So if there is more than one call, the results wait in copies. */
export function convertPackets(packets: Packets): void {
  const { key, direction, list, hasOuts } = packets;
  // An output's own length cannot be used, since an output in shared memory may have grown.
  const tagWritten = direction === 'seal' ? packets.aead.tagLength : 0;
  withSecrets((secrets) => {
    const waiting: [readonly CheckedPacket[], Uint8Array][] = [];
    let next = 0;
    const mustWait = (): boolean => hasOuts && next < list.length;
    // An empty batch makes a call too, which refuses a key that was destroyed.
    do {
      const packet = list[next];
      if (packet && (packets.aead.goesOneByOne || isLong(packet))) {
        next++;
        const output = mustWait() ? secrets.hold(allocate(packet.length + tagWritten)) : packet.output;
        packet.flags = Number(convertWithPreparedKey({ ...packet, aead: packets.aead, key, direction, output }));
        if (mustWait()) waiting.push([[packet], output]);
        continue;
      }
      key.use((workspace) => {
        const [group, end] = convertInWindow(workspace, packets, next);
        next += group.length;
        if (mustWait()) waiting.push([group, secrets.copy(workspace.window(end))]);
        else deliver(workspace, group, tagWritten);
      });
    } while (next < list.length);
    for (const [group, results] of waiting) {
      for (const { output, at, length, flags } of group) {
        if (flags) copyInto(output, results.subarray(at, at + length + tagWritten));
      }
    }
  });
}
