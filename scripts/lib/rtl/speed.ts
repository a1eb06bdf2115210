// Counts each core's cycles in a simulation with no stalls.
import type { Compiled } from './cores.js';
import { runAead, runStream } from './hosts.js';
import { simulate } from './simulation.js';

export interface Pace {
  /** For each further 64 bytes of a long message. */
  readonly cyclesPerBlock: number;
  /** From one start to the next, for packets of `PACKET_BYTES` in a row. */
  readonly cyclesPerPacket: number;
}

export const PACKET_BYTES = 1500;

export async function paceOf(core: Compiled): Promise<Pace> {
  const beatBytes = (core.inputs.find(({ name }) => name === 'in_data')?.width ?? 0) / 8;
  const isAead = core.inputs.some(({ name }) => name === 'aad_length');
  const [, packet, longer] = await simulate(core, async (clock) => {
    const counts: number[] = [];
    // The first message is there so that the others include the wait for a wipe.
    for (const length of [1, PACKET_BYTES, PACKET_BYTES + 64]) {
      const job = { key: new Uint8Array(32), nonce: new Uint8Array(12), message: new Uint8Array(length) };
      const cycles = isAead
        ? runAead(clock, { ...job, aad: new Uint8Array(0) })
        : runStream(clock, { ...job, counter: 0 }, beatBytes);
      counts.push((await cycles).length);
    }
    return counts;
  });
  return { cyclesPerBlock: longer - packet, cyclesPerPacket: packet };
}
