import { currentBackend } from '../../../engine/backends.js';
import type { SnowmeltError } from '../../../errors.js';
import type { Bytes } from '../../../input/bytes.js';
import { describe, invalid } from '../../../input/describe.js';
import { asOptions } from '../../../input/options.js';
import type { Secrets } from '../../../secrets.js';
import { isProtected, readEnvelope, readPrivateKey } from '../ssh/private-key.js';
import { identityType, isUnusable } from './identities.js';
import { recipientFor } from './recipients.js';
import { type FoundKey, readKeyFile } from './text.js';

export interface ParseKeyFileOptions {
  /** What error messages call the file, such as its path. The default is `keyFile`. */
  name?: string | undefined;
}

/** One key of a key file. */
export interface KeyFileEntry {
  /**
   * A `recipient` is a public key, and an `identity` a secret one. A `protected-identity` is an OpenSSH key with a
   * passphrase, and `encrypted-file` means that the whole file is an age file.
   */
  readonly kind: 'recipient' | 'identity' | 'protected-identity' | 'encrypted-file';
  /** The key alone, or the whole of an encrypted file. It can be passed wherever a key of its kind is taken. */
  readonly key: string | Bytes;
  /** Where it starts, counted from 1. */
  readonly line: number;
  /** Whether it is an SSH key. */
  readonly isSsh: boolean;
  /** Set if the key is sound but snowmelt cannot use it, such as an ECDSA key. */
  readonly error: SnowmeltError | undefined;
}

function kindOf(key: FoundKey): KeyFileEntry['kind'] {
  if (key.form === 'encrypted') return 'encrypted-file';
  if (isProtected(key)) return 'protected-identity';
  return key.label.startsWith('age-') || key.label.endsWith('PRIVATE KEY') ? 'identity' : 'recipient';
}

function check(key: FoundKey, kind: KeyFileEntry['kind'], secrets: Secrets): void {
  if (kind === 'recipient') recipientFor(currentBackend(), key);
  if (kind === 'protected-identity') readEnvelope(key);
  if (kind !== 'identity') return;
  if (key.form === 'pem') readPrivateKey(currentBackend(), key, secrets);
  else identityType(key);
}

/**
 * Lists and checks the keys in a key file, reading it exactly as `recipients` and `identities` do.
 *
 * @param keyFile The text or bytes of a file of age or SSH keys, public or secret.
 * @throws `INVALID_ARGUMENT` for a mistyped key, with its `line`, or for a file with no key. `LIMIT_EXCEEDED` above 4 MiB.
 * @example
 * ```js
 * import { generateIdentity, parseKeyFile, recipientOf } from 'snowmelt/age';
 *
 * const keyFile = `# My key\n${generateIdentity().identity}\n`;
 * for (const { kind, line, key } of parseKeyFile(keyFile)) console.log(kind, line, recipientOf(key));
 * ```
 */
export function parseKeyFile(keyFile: string | Bytes, options?: ParseKeyFileOptions): KeyFileEntry[] {
  const { name = 'keyFile' } = asOptions(options, ['name']);
  if (typeof name !== 'string') throw invalid('name', 'a string', describe(name));
  const entries: KeyFileEntry[] = [];
  readKeyFile(name, keyFile, (key, secrets, text, line) => {
    const kind = kindOf(key);
    let error: SnowmeltError | undefined;
    try {
      check(key, kind, secrets);
    } catch (thrown) {
      if (!isUnusable(key, thrown)) throw thrown;
      error = thrown;
    }
    const isSsh = key.form === 'pem' || key.form === 'ssh line';
    entries.push({ kind, key: kind === 'encrypted-file' ? keyFile : text, line, isSsh, error });
  });
  return entries;
}
