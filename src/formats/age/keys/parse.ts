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

/** The options of `parseKeyFile`. */
export interface ParseKeyFileOptions {
  /** What error messages call the file, such as its path. The default is `keyFile`. */
  name?: string | undefined;
}

/** One key that `parseKeyFile` found in a key file. */
export interface KeyFileEntry {
  /**
   * A `recipient` is a public key, and an `identity` a secret one. A `protected-identity` is an OpenSSH key with a
   * passphrase, and `encrypted-file` means that the whole file is an age file.
   */
  readonly kind: 'recipient' | 'identity' | 'protected-identity' | 'encrypted-file';
  /**
   * The text of this key alone, which is secret unless `kind` is `recipient`. For `encrypted-file`, it is the whole
   * file as you passed it. You can pass it to any function that takes a key of this kind.
   */
  readonly key: string | Bytes;
  /** The line of the file on which the key starts, counted from 1. */
  readonly line: number;
  /** True for an SSH key, public or private. */
  readonly isSsh: boolean;
  /**
   * Why snowmelt cannot use this key, if the key is valid but of an unsupported type, such as an ECDSA key or a
   * plugin's key. Otherwise undefined.
   */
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
 * Lists and checks the keys in a key file. It reads the file exactly as the options `recipients` and `identities` do.
 *
 * The file may be UTF-8 or UTF-16, with `#` comments, blank lines and any line ends. Keys may be in quotes, and
 * separated by spaces, commas or a written `\n`. After an SSH private key, only further secret keys are read.
 *
 * @param keyFile The text or bytes of a file of age or SSH keys, public or secret, of up to 4 MiB.
 * @param options `name` is what error messages call the file.
 * @returns An entry for each key, in order. A valid key that snowmelt cannot use does not throw: its entry has an
 * `error`.
 * @throws `INVALID_ARGUMENT` for a mistyped key, with its `line`, or for a file with no key. `LIMIT_EXCEEDED` for a
 * file of over 4 MiB, or a key that is too large.
 * @example
 * ```js
 * import { generateIdentity, parseKeyFile } from 'snowmelt/age';
 *
 * const keyFile = `# My key\n${generateIdentity().identity}\n`;
 * const [{ kind, line }] = parseKeyFile(keyFile, { name: 'key.txt' });
 * console.log(kind, line); // identity 2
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
