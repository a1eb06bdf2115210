// The circuits on the other side of the cores' handshakes.
import type { Clock, Inputs, Outputs } from './simulation.js';

export interface Cycle {
  readonly inputs: Inputs;
  readonly outputs: Outputs;
}

/** Overrides what the host would drive in a cycle, as for a stall or a reset. */
export type Disturbance = (index: number, inputs: Inputs) => Inputs;

interface Keyed {
  readonly key: Uint8Array;
  readonly nonce: Uint8Array;
  readonly message: Uint8Array;
  readonly disturb?: Disturbance;
}

export interface StreamJob extends Keyed {
  readonly counter: number;
}

export interface AeadJob extends Keyed {
  readonly aad: Uint8Array;
  /** The tag to check. Without one, the message is sealed. */
  readonly tag?: Uint8Array;
}

/** Far more than any core waits, so that a core that hangs is an error. */
const MOST_IDLE_CYCLES = 1000;

/** Little-endian, as on the ports. */
export const toNumber = (bytes: Uint8Array): bigint =>
  bytes.reduceRight((number, byte) => (number << 8n) | BigInt(byte), 0n);

export const toBytes = (number: bigint, length: number): Uint8Array =>
  Uint8Array.from({ length }, (_, i) => Number((number >> BigInt(8 * i)) & 255n));

function toBeats(bytes: Uint8Array, beatBytes: number): bigint[] {
  return Array.from({ length: Math.ceil(bytes.length / beatBytes) }, (_, i) =>
    toNumber(bytes.subarray(beatBytes * i, beatBytes * (i + 1))),
  );
}

/** Whether the handshake `name`, such as `in`, transferred something in this cycle. */
export function crosses({ inputs, outputs }: Cycle, name: string): boolean {
  return [`${name}_valid`, `${name}_ready`].every((port) => inputs[port] || outputs[port]);
}

/** Offers `start` and then each of the beats, until `isOver` holds after the start, or until a reset. */
async function drive(
  clock: Clock,
  start: Inputs,
  beats: readonly Inputs[],
  isOver: (cycle: Cycle) => boolean,
  disturb?: Disturbance,
): Promise<Cycle[]> {
  const cycles: Cycle[] = [];
  let [started, sent, lastBeatAt] = [false, 0, 0];
  while (cycles.length < lastBeatAt + MOST_IDLE_CYCLES) {
    const planned = { ...start, ...beats[sent], start_valid: !started, in_valid: sent < beats.length, out_ready: true };
    const inputs: Inputs = { ...planned, ...disturb?.(cycles.length, planned) };
    const cycle = { inputs, outputs: await clock(inputs) };
    cycles.push(cycle);
    if (inputs.reset || (started && isOver(cycle))) return cycles;
    started ||= crosses(cycle, 'start');
    if (crosses(cycle, 'in')) [sent, lastBeatAt] = [sent + 1, cycles.length];
  }
  throw new Error(`The core took no input for ${MOST_IDLE_CYCLES} cycles.`);
}

/** The cycles of a ChaCha20 core from the request to start until the last beat, `exhausted` or a reset. */
export function runStream(clock: Clock, job: StreamJob, beatBytes = 16): Promise<Cycle[]> {
  const start = { key: toNumber(job.key), nonce: toNumber(job.nonce), counter: job.counter };
  const beats = toBeats(job.message, beatBytes).map((data, i, all) => ({
    in_data: data,
    in_last: i === all.length - 1,
  }));
  const isOver = (cycle: Cycle): boolean =>
    Boolean(cycle.outputs.exhausted || (crosses(cycle, 'in') && cycle.inputs.in_last));
  return drive(clock, start, beats, isOver, job.disturb);
}

/** The cycles of the ChaCha20-Poly1305 core from the request to start until the result or a reset. */
export function runAead(clock: Clock, { key, nonce, aad, message, tag, disturb }: AeadJob): Promise<Cycle[]> {
  const start = {
    key: toNumber(key),
    nonce: toNumber(nonce),
    opening: tag !== undefined,
    aad_length: aad.length,
    message_length: message.length,
    result_ready: true,
  };
  const beats = [aad, message, ...(tag ? [tag] : [])].flatMap((bytes) => toBeats(bytes, 16));
  const isOver = (cycle: Cycle): boolean => crosses(cycle, 'result');
  return drive(
    clock,
    start,
    beats.map((data) => ({ in_data: data })),
    isOver,
    disturb,
  );
}
