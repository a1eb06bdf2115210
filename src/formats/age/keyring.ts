import { type Backend, currentBackend } from '../../engine/backends.js';
import type { ChunkKey } from '../../engine/chunk-key.js';
import { equalOn } from '../../engine/operations/compare.js';
import { because, type ErrorReason, SnowmeltError } from '../../errors.js';
import { invalid } from '../../input/describe.js';
import { Secrets } from '../../secrets.js';
import type { Task } from '../../turns.js';
import { SCRYPT, type Stanza } from './header.js';
import type { Header } from './header-reader.js';
import { type IdentityList, readIdentities } from './keys/identities.js';
import { Passphrase } from './keys/passphrase.js';
import { headerMac, payloadKey } from './payload.js';
import { askIdentity } from './stanzas/custom.js';
import { asWorkFactor, passphraseIdentity } from './stanzas/passphrase.js';

export const KEYRING_OPTIONS = ['identities', 'passphrase', 'maxWorkFactor'];

/**
 * The identities and the passphrase that may open a file, checked and copied. It keeps the backend that was current
 * when it was made.
 */
export class Keyring {
  readonly #backend: Backend = currentBackend();
  readonly #identities: IdentityList = { local: [], custom: [], unusable: [] };

  constructor({ identities, passphrase, maxWorkFactor = 20 }: Record<string, unknown>) {
    const limit = asWorkFactor('maxWorkFactor', maxWorkFactor);
    const { local, custom } = this.#identities;
    try {
      if (identities !== undefined) readIdentities(this.#backend, identities, this.#identities);
      if (passphrase !== undefined)
        local.push(passphraseIdentity(this.#backend, new Passphrase(passphrase, true), limit));
    } catch (error) {
      this.destroy();
      throw error;
    }
    if (local.length + custom.length === 0) throw invalid('options', 'identities or a passphrase', 'neither');
  }

  /**
   * Finds the file key, adds it to `secrets` for wiping, and authenticates the header. The keyring is destroyed
   * afterwards.
   */
  *fileKey(header: Header, secrets: Secrets): Task<Uint8Array> {
    try {
      const fileKey = secrets.hold(yield* this.unwrap(header.stanzas));
      if (equalOn(this.#backend, header.mac, yield* headerMac(this.#backend, fileKey, header.covered))) return fileKey;
      throw new SnowmeltError('AUTH_FAILED', "The header's MAC is wrong: the header was changed or damaged.");
    } finally {
      this.destroy();
    }
  }

  /**
   * Authenticates the header, and returns the key that decrypts the payload's chunks. The keyring is destroyed
   * afterwards.
   */
  *unlock(header: Header): Task<ChunkKey> {
    const secrets = new Secrets();
    try {
      return payloadKey(this.#backend, 'open', yield* this.fileKey(header, secrets), header.nonce);
    } finally {
      secrets.wipe();
    }
  }

  destroy(): void {
    for (const identity of this.#identities.local) identity.destroy?.();
  }

  /**
   * Finds the file key, without checking the header's MAC. Custom identities come last, since they may ask the user or
   * a server.
   */
  *unwrap(stanzas: readonly Stanza[]): Task<Uint8Array> {
    const { local, custom, unusable } = this.#identities;
    for (const identity of local) {
      for (const stanza of stanzas) {
        const fileKey = stanza.type === identity.type ? yield* identity.unwrap(stanza) : undefined;
        if (fileKey) return fileKey;
      }
    }
    for (const object of custom) {
      const fileKey = yield* askIdentity(object, stanzas);
      if (fileKey) return fileKey;
    }
    const needsPassphrase = stanzas[0].type === SCRYPT;
    const untried = needsPassphrase ? [] : unusable.slice(0, 3).map(({ message }) => ` Not tried: ${message}`);
    const [message, reason] = this.#mismatch(needsPassphrase);
    throw because(reason, new SnowmeltError('WRONG_KEY', message + untried.join('')));
  }

  #mismatch(needsPassphrase: boolean): [message: string, reason?: ErrorReason] {
    const { local, custom } = this.#identities;
    const hasThatKind = local.some(({ type }) => (type === SCRYPT) === needsPassphrase);
    if (needsPassphrase && hasThatKind) return ['The passphrase is wrong.', 'wrong-passphrase'];
    if (needsPassphrase) return ['The file was encrypted with a passphrase, and none was given.', 'needs-passphrase'];
    if (hasThatKind || custom.length > 0) return ["None of the identities is among the file's recipients."];
    return ['The file was encrypted to recipients, so it needs an identity and not a passphrase.', 'needs-identity'];
  }
}
