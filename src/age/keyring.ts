import { type Backend, currentBackend } from '../engine/backends.js';
import type { ChunkKey } from '../engine/chunk-key.js';
import { equalOn } from '../engine/operations/compare.js';
import { SnowmeltError } from '../errors.js';
import { invalid } from '../input/describe.js';
import { Secrets } from '../secrets.js';
import type { Task } from '../turns.js';
import { SCRYPT } from './header.js';
import type { Header } from './header-reader.js';
import type { Keys } from './key-text.js';
import { readIdentities } from './keys.js';
import { headerMac, payloadKey } from './payload.js';
import { asWorkFactor, passphraseIdentity } from './stanzas/passphrase.js';
import type { Identity } from './stanzas/wrapping.js';

/** Give identities, a passphrase, or both. */
export interface KeyringOptions {
  /** Secret keys. */
  identities?: Keys | undefined;
  passphrase?: string | undefined;
  /** The most that a file may ask of scrypt: 2^maxWorkFactor KiB of memory, and time to match. The default is 20. */
  maxWorkFactor?: number | undefined;
}

export const KEYRING_OPTIONS = ['identities', 'passphrase', 'maxWorkFactor'];

/** The caller's secrets: checked, copied, and tied to the backend of the moment. */
export class Keyring {
  readonly #backend: Backend = currentBackend();
  readonly #identities: Identity[] = [];

  constructor({ identities, passphrase, maxWorkFactor = 20 }: Record<string, unknown>) {
    const limit = asWorkFactor('maxWorkFactor', maxWorkFactor);
    try {
      if (identities !== undefined) readIdentities(this.#backend, identities, this.#identities);
      if (passphrase !== undefined) this.#identities.push(passphraseIdentity(this.#backend, passphrase, limit));
    } catch (error) {
      this.destroy();
      throw error;
    }
    if (this.#identities.length === 0) throw invalid('options', 'identities or a passphrase', 'neither');
  }

  /** Finds the file key and authenticates the header. The keyring is destroyed afterwards. */
  *unlock(header: Header): Task<ChunkKey> {
    const secrets = new Secrets();
    try {
      const fileKey = secrets.hold(yield* this.#unwrap(header));
      if (!equalOn(this.#backend, header.mac, yield* headerMac(this.#backend, fileKey, header.covered))) {
        throw new SnowmeltError('AUTH_FAILED', "The header's MAC is wrong: the header was changed or damaged.");
      }
      return payloadKey(this.#backend, 'open', fileKey, header.nonce);
    } finally {
      secrets.wipe();
      this.destroy();
    }
  }

  destroy(): void {
    for (const identity of this.#identities) identity.destroy();
  }

  *#unwrap({ stanzas }: Header): Task<Uint8Array> {
    for (const identity of this.#identities) {
      for (const stanza of stanzas) {
        const fileKey = stanza.type === identity.type ? yield* identity.unwrap(stanza) : undefined;
        if (fileKey) return fileKey;
      }
    }
    throw new SnowmeltError('WRONG_KEY', this.#mismatch(stanzas[0].type === SCRYPT));
  }

  #mismatch(needsPassphrase: boolean): string {
    const hasThatKind = this.#identities.some(({ type }) => (type === SCRYPT) === needsPassphrase);
    if (needsPassphrase)
      return hasThatKind ? 'The passphrase is wrong.' : 'The file was encrypted with a passphrase, and none was given.';
    return hasThatKind
      ? "None of the identities is among the file's recipients."
      : 'The file was encrypted to recipients, so it needs an identity and not a passphrase.';
  }
}
