import { bytesOf } from '../../../encoding/ascii.js';
import { toBase64 } from '../../../encoding/base64.js';
import type { Backend } from '../../../engine/backends.js';
import { threads } from '../../../engine/threads/count.js';
import { checkRoomFor, type MixingSettings } from '../../../engine/threads/mixing.js';
import { SnowmeltError } from '../../../errors.js';
import { type ScryptCost, scrypt, scryptPlan } from '../../../hashes/scrypt.js';
import { joinBytes } from '../../../input/join.js';
import { asWholeNumber } from '../../../input/numbers.js';
import { randomBytes } from '../../../random.js';
import type { Task } from '../../../turns.js';
import { malformed, SCRYPT } from '../header.js';
import type { Passphrase } from '../keys/passphrase.js';
import {
  argumentOf,
  blankStanza,
  type Identity,
  labelOf,
  openBody,
  type Recipient,
  sealBody,
  type WrapKey,
} from './wrapping.js';

const SALT_BYTES = 16;

/**
 * scrypt's table can have at most 2 GiB. Storing only half of it allows the work factor 22, which is the most that Go's
 * age accepts.
 */
const costOf = (log2N: number): ScryptCost => ({ log2N, r: 8, p: 1, isHalved: log2N > 21 });

export const asWorkFactor = (name: string, value: unknown): number => asWholeNumber(name, value, 1, 30);

function* wrapKey(settings: MixingSettings, passphrase: Passphrase, salt: Uint8Array, log2N: number): Task<WrapKey> {
  const labelledSalt = joinBytes([bytesOf(labelOf(SCRYPT)), salt]);
  return {
    key: yield* scrypt(settings, yield* passphrase.bytes(), labelledSalt, costOf(log2N), 32),
  };
}

/** The recipient owns `passphrase`, and wipes it when it is destroyed. So does `passphraseIdentity`. */
export function passphraseRecipient(backend: Backend, passphrase: Passphrase, workFactor: number): Recipient {
  const settings = { backend, threadLimit: threads() };
  return {
    blank: blankStanza(SCRYPT, [SALT_BYTES, `${workFactor}`]),
    isPostQuantum: true,
    *wrap(fileKey) {
      const salt = randomBytes(SALT_BYTES);
      const body = sealBody(backend, yield* wrapKey(settings, passphrase, salt, workFactor), fileKey);
      return { type: SCRYPT, args: [toBase64(salt), `${workFactor}`], body };
    },
    destroy: () => passphrase.destroy(),
  };
}

/** Runs before the passphrase is asked for. The error advises a higher `maxWorkFactor` only if that would help. */
function checkWorkFactor(workFactor: number, maxWorkFactor: number): void {
  const refuse = (why: string): Error =>
    new SnowmeltError('LIMIT_EXCEEDED', `The file's work factor is ${workFactor}, ${why}.`);
  try {
    checkRoomFor(scryptPlan(costOf(workFactor)), 0);
  } catch {
    throw refuse('which needs more memory than snowmelt can use here');
  }
  if (workFactor > maxWorkFactor) {
    throw refuse(
      `above the maxWorkFactor of ${maxWorkFactor}. Raise that if you trust the file; each step doubles the time and the memory`,
    );
  }
}

export function passphraseIdentity(backend: Backend, passphrase: Passphrase, maxWorkFactor: number): Identity {
  const settings = { backend, threadLimit: threads() };
  return {
    type: SCRYPT,
    *unwrap(stanza) {
      const salt = argumentOf(stanza, SALT_BYTES, 2);
      if (!/^[1-9]\d{0,8}$/.test(stanza.args[1])) throw malformed('its work factor is not a plain number');
      const workFactor = Number(stanza.args[1]);
      checkWorkFactor(workFactor, maxWorkFactor);
      return openBody(backend, yield* wrapKey(settings, passphrase, salt, workFactor), stanza);
    },
    destroy: () => passphrase.destroy(),
  };
}
