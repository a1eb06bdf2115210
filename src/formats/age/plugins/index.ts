import { invalid } from '../../../input/describe.js';
import { signalIn } from '../../../input/signal.js';
import type { CustomIdentity, CustomRecipient } from '../stanzas/custom.js';
import { type PluginKey, parsePluginKey } from './key.js';
import { asPrompts, type PluginPrompts, type PromptAnswer } from './prompts.js';
import { unwrapWithPlugin, wrapWithPlugin } from './protocol.js';

export type { PluginKey, PluginPrompts, PromptAnswer };

/**
 * A recipient that runs an age plugin, such as `age-plugin-yubikey`, once for each file. The key names the program,
 * which must be on `PATH`, so pass only keys that you trust.
 *
 * @param key `age1NAME1…`, an identity `AGE-PLUGIN-NAME-1…` to encrypt to, or `{ plugin: NAME }`.
 * @param prompts How the plugin can reach the user.
 * @throws `INVALID_ARGUMENT` for a bad key, name or prompt. Encrypting fails with `UNSUPPORTED` if the plugin is not
 * installed, and with `PLUGIN_FAILED` if it reports an error, ends early or breaks the protocol.
 * @example
 * ```js
 * import { encrypt } from 'snowmelt/age';
 * import { pluginRecipient } from 'snowmelt/age/plugins';
 *
 * process.env.AGE_PASSPHRASE = 'correct horse'; // which age-plugin-batchpass reads
 * const file = await encrypt('hello', { recipients: pluginRecipient({ plugin: 'batchpass' }) });
 * ```
 */
export function pluginRecipient(key: PluginKey, prompts?: PluginPrompts): CustomRecipient {
  const plugin = { key: parsePluginKey(key), prompts: asPrompts(prompts) };
  return { wrapFileKey: async (fileKey, options) => wrapWithPlugin({ ...plugin, signal: signalIn(options) }, fileKey) };
}

/**
 * An identity that runs an age plugin, such as `age-plugin-yubikey`, if no plain key opens the file. The key names the
 * program, which must be on `PATH`, so pass only keys that you trust.
 *
 * @param key `AGE-PLUGIN-NAME-1…`, or `{ plugin: NAME }`.
 * @param prompts How the plugin can reach the user.
 * @throws `INVALID_ARGUMENT` for a bad key, name or prompt. Decrypting fails with `UNSUPPORTED` if the plugin is not
 * installed, and with `PLUGIN_FAILED` if it reports an error, ends early or breaks the protocol.
 * @example
 * ```js
 * import { decrypt, encrypt } from 'snowmelt/age';
 * import { pluginIdentity } from 'snowmelt/age/plugins';
 *
 * const file = await encrypt('hello', { passphrase: 'correct horse' });
 * process.env.AGE_PASSPHRASE = 'correct horse'; // which age-plugin-batchpass reads
 * await decrypt(file, { identities: pluginIdentity({ plugin: 'batchpass' }, { message: console.error }) });
 * ```
 */
export function pluginIdentity(key: PluginKey, prompts?: PluginPrompts): CustomIdentity {
  const plugin = { key: parsePluginKey(key), prompts: asPrompts(prompts) };
  if (plugin.key.kind === 'recipient')
    throw invalid('key', 'an identity, which starts with AGE-PLUGIN-', 'a recipient');
  return {
    unwrapFileKey: async (stanzas, options) => unwrapWithPlugin({ ...plugin, signal: signalIn(options) }, stanzas),
  };
}
