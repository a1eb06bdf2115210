// What to decrypt with: -i and -j, or else the input's own passphrase.
import { type CustomIdentity, type CustomStanza, type DecryptOptions, protectedIdentity } from 'snowmelt/age';
import {
  asking,
  asSecret,
  cannotUnlock,
  hidesKeys,
  isProtectedPem,
  isUsable,
  type Key,
  keysIn,
  needsPlugin,
  unlock,
  warnIfUnusable,
} from './key-files.js';
import { explain, fieldsOf, warn } from './messages.js';
import type { PluginSource } from './plugins.js';

const throughPlugin = async (source: PluginSource): Promise<CustomIdentity> =>
  (await import('./plugins.js')).identityFor(source);

/**
 * Tries each identity in turn. A key that cannot be used, or a plugin that fails, such as for a device that is not
 * plugged in, does not stop the others.
 */
const firstThatFits = (identities: readonly CustomIdentity[]): CustomIdentity => ({
  async unwrapFileKey(stanzas, options) {
    for (const identity of identities) {
      try {
        const fileKey = await identity.unwrapFileKey(stanzas, options);
        if (fileKey) return fileKey;
      } catch (error) {
        const isUnusable = ['PLUGIN_FAILED', 'UNSUPPORTED'].includes(`${fieldsOf(error).code}`);
        if (!isUnusable || identity === identities.at(-1)) throw error;
        warn(`${explain(error)} The next key is tried.`);
      }
    }
    return null;
  },
});

/** Whether a key file that `hidesKeys` might open this stanza, so that it is worth asking for its passphrase. */
function mayOpen(key: Key, { args: [type] }: CustomStanza): boolean {
  if (!isProtectedPem(key)) return type !== 'scrypt';
  return type === 'ssh-rsa' || (type === 'ssh-ed25519' && !`${key.key}`.includes('BEGIN RSA'));
}

async function asObject(key: Key): Promise<CustomIdentity> {
  if (needsPlugin(key)) return throughPlugin(key);
  return {
    async unwrapFileKey(stanzas, options) {
      if (!hidesKeys(key)) {
        const unwrapping = protectedIdentity(key.key, asking(key)).unwrapFileKey(stanzas, options);
        return Promise.resolve(unwrapping).catch((error) => cannotUnlock(key, error));
      }
      if (!stanzas.some((stanza) => mayOpen(key, stanza))) return null;
      const unlocked = await Promise.all(inOrder((await unlock(key)).filter(warnIfUnusable)).map(asObject));
      return firstThatFits(unlocked).unwrapFileKey(stanzas, options);
    },
  };
}

const isPlain = ({ kind, error }: Key): boolean => kind === 'identity' && !error;

/**
 * Plain keys need no prompt, so they come first. A protected PEM key comes last, because its passphrase is needed even
 * to learn whether it fits.
 */
function inOrder(keys: readonly Key[]): Key[] {
  const rank = (key: Key): number => (isPlain(key) ? 0 : isProtectedPem(key) ? 2 : 1);
  return keys.toSorted((a, b) => rank(a) - rank(b));
}

export async function readIdentities({ identity, j }: Record<'identity' | 'j', string[]>): Promise<DecryptOptions> {
  if (identity.length + j.length === 0) return asking();
  const given = (await keysIn(identity)).map(asSecret);
  if (j.length === 0 && !given.some(isUsable)) throw given[0].error;
  const keys = inOrder(given.filter(warnIfUnusable));
  const objects = await Promise.all([...j.map(throughPlugin), ...keys.filter((key) => !isPlain(key)).map(asObject)]);
  return { identities: [...keys.filter(isPlain).map(({ key }) => key), firstThatFits(objects)] };
}
