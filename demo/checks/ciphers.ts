// The live checks of the ciphers' own views.
import type { SeekableStreamCipher, StreamCipher } from 'snowmelt';
import { snow5g } from 'snowmelt/5g';
import { chacha8, chacha12, chacha20 } from 'snowmelt/chacha';
import { salsa8, salsa12, salsa20 } from 'snowmelt/salsa';
import { snowV, snowVGcm } from 'snowmelt/snow-v';
import { sosemanuk } from 'snowmelt/sosemanuk';
import { RFC_BLOCK, SNOW_V, SOSEMANUK } from '../examples.js';
import { type Job, outputOf, runJob } from '../trace/accelerator-host.js';
import { type ArxInputs, traceArx } from '../trace/arx.js';
import { CHACHA, type Design } from '../trace/arx-designs.js';
import { type SnowVInputs, traceSnowV } from '../trace/snow-v.js';
import { type SosemanukInputs, traceSosemanuk } from '../trace/sosemanuk.js';
import { hexBytes, spelled, utf8, type Words, xorAll } from '../trace/words.js';
import { againstLibrary, bytes, type Check, random, same } from './check.js';

/** A published value says nothing of a trace for other inputs. */
const isExample = ({ key, nonce }: SosemanukInputs, example: { key: string; nonce: string }): boolean =>
  hexBytes(key) === example.key && hexBytes(nonce) === example.nonce;

function agreesWith(cipher: StreamCipher, { key, nonce }: SosemanukInputs, keystream: Words): boolean {
  return same(keystream, cipher.xor(bytes(key), bytes(nonce), new Uint8Array(keystream.length)));
}

export function arxChecks(design: Design, inputs: ArxInputs): Check[] {
  const ciphers: Record<number, SeekableStreamCipher | undefined> =
    design === CHACHA ? { 8: chacha8, 12: chacha12, 20: chacha20 } : { 8: salsa8, 12: salsa12, 20: salsa20 };
  function agrees(given: ArxInputs): boolean | undefined {
    const theirs = ciphers[given.rounds]?.xor(bytes(given.key), bytes(given.nonce), new Uint8Array(64), {
      position: 64 * given.counter,
    });
    return theirs && same(traceArx(design, given).keystream, theirs);
  }
  function matchesRfc(): boolean {
    const { mixed, final } = traceArx(design, inputs);
    return spelled(mixed) === RFC_BLOCK.mixed && spelled(final) === RFC_BLOCK.final;
  }
  const isRfc = isExample(inputs, RFC_BLOCK) && inputs.counter === RFC_BLOCK.counter && inputs.rounds === 20;
  if (!ciphers[inputs.rounds]) return [{ claim: 'Equals the snowmelt library', holds: () => undefined }];
  return [
    ...(isRfc ? [{ claim: 'Matches the states of RFC 8439, section 2.3.2', holds: matchesRfc }] : []),
    ...againstLibrary(agrees, inputs, () => ({
      key: random(32),
      nonce: random(design.nonceBytes),
      counter: random(1)[0],
      rounds: inputs.rounds,
    })),
  ];
}

export function snowVChecks(inputs: SnowVInputs): Check[] {
  function agrees(given: SnowVInputs): boolean {
    const { keystream, tagMask } = traceSnowV(given);
    if (tagMask === undefined) return agreesWith(given.snow5g ? snow5g : snowV, given, keystream);
    const seal = (length: number): Uint8Array =>
      snowVGcm.seal(bytes(given.key), bytes(given.nonce), new Uint8Array(length));
    // GHASH of nothing is zero, so the tag of an empty message is the mask.
    return same(tagMask, seal(0)) && same(keystream, seal(keystream.length).subarray(0, -16));
  }
  function matchesPaper(): boolean {
    const { steps, keystream, tagMask } = traceSnowV(inputs);
    const { emptyTag, message, ciphertext } = SNOW_V.gcm;
    if (tagMask) return hexBytes(tagMask) === emptyTag && hexBytes(xorAll(utf8(message), keystream)) === ciphertext;
    const setUp = Object.entries(SNOW_V.outputs).every(([step, z]) => hexBytes(steps[Number(step) - 1].z) === z);
    return setUp && hexBytes(keystream).startsWith(SNOW_V.keystream);
  }
  const published = inputs.gcm
    ? 'GCM tag of an empty message, and its first block of ciphertext'
    : 'keystream, and its outputs of set-up steps 1, 2, 8 and 16';
  return [
    ...(isExample(inputs, SNOW_V) && !inputs.snow5g
      ? [{ claim: `Matches the SNOW-V paper’s ${published}`, holds: matchesPaper }]
      : []),
    ...againstLibrary(agrees, inputs, () => ({ ...inputs, key: random(32), nonce: random(16) })),
  ];
}

export function sosemanukChecks(inputs: SosemanukInputs): Check[] {
  function matchesSubmission(): boolean {
    const {
      steps: [{ after, f }],
      keystream,
    } = traceSosemanuk(inputs);
    return (
      spelled([after.r1, after.r2, f]) === SOSEMANUK.firstStep && hexBytes(keystream).startsWith(SOSEMANUK.keystream)
    );
  }
  return [
    ...(isExample(inputs, SOSEMANUK)
      ? [{ claim: 'Matches the authors’ first step and keystream', holds: matchesSubmission }]
      : []),
    ...againstLibrary(
      (given) => agreesWith(sosemanuk, given, traceSosemanuk(given).keystream),
      inputs,
      () => ({ key: random(32), nonce: random(16) }),
    ),
  ];
}

export function acceleratorChecks(job: Job): Check[] {
  function agrees(given: Job): boolean {
    const message = given.message.slice(0, 64 * (2 ** 32 - given.counter));
    const theirs = chacha20.xor(bytes(given.key), bytes(given.nonce), bytes(message), { position: 64 * given.counter });
    return ([1, 4] as const).every((units) =>
      same(outputOf(runJob(units, given)).slice(0, given.message.length), theirs),
    );
  }
  return againstLibrary(agrees, job, () => ({
    key: random(32),
    nonce: random(12),
    counter: random(1)[0],
    message: random(70),
  }));
}
