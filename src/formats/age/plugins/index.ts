/**
 * Runs [age plugins](https://c2sp.org/age-plugin), such as `age-plugin-yubikey`, as recipients and identities for
 * `snowmelt/age`. It works only in Node. Only the two functions here start a program: key text alone never does.
 *
 * @module
 */
import { invalid } from '../../../input/describe.js';
import { signalIn } from '../../../input/signal.js';
import type { CustomIdentity, CustomRecipient } from '../stanzas/custom.js';
import { type PluginKey, parsePluginKey } from './key.js';
import { asPrompts, type PluginPrompts, type PromptAnswer } from './prompts.js';
import { unwrapWithPlugin, wrapWithPlugin } from './protocol.js';

export type { PluginKey, PluginPrompts, PromptAnswer };

/**
 * Makes a recipient that encrypts through an age plugin, such as `age-plugin-yubikey`. The plugin runs once for each
 * file that is encrypted, and not during this call.
 *
 * **The key names the program that is run, so pass only keys that you trust.** The program is the first
 * `age-plugin-NAME` (`.exe` on Windows) in an absolute folder of `PATH`. It runs with no shell, in the temporary
 * folder, with your environment and the file descriptor that `AGE_PASSPHRASE_FD` names. Its standard error is
 * discarded.
 *
 * There is no time limit, since a plugin may wait for a touch. Use the `signal` of the encryption to stop it. The file
 * key and any PIN pass through strings and pipes, and cannot be wiped.
 *
 * @param key A plugin's recipient `age1NAME1…`, its identity `AGE-PLUGIN-NAME-1…` to encrypt to, or `{ plugin: NAME }`
 * for a plugin that needs no key.
 * @param prompts Functions through which the plugin shows messages and asks questions. Without them, the plugin is told
 * that nobody can be asked.
 * @returns An object for the option `recipients`.
 * @throws `INVALID_ARGUMENT` for a bad key, name or prompt, and `LIMIT_EXCEEDED` for a key file of over 4 MiB.
 * Encrypting fails with `UNSUPPORTED` if the plugin is not installed. It fails with `PLUGIN_FAILED` if the plugin
 * reports an error, ends early, breaks the protocol, or sends over 4 MiB or 2,048 messages.
 * @example
 * ```js
 * import { encrypt, inspect } from 'snowmelt/age';
 * import { pluginRecipient } from 'snowmelt/age/plugins';
 *
 * process.env.AGE_PASSPHRASE = 'correct horse'; // age-plugin-batchpass reads this variable
 * const file = await encrypt('hello', { recipients: pluginRecipient({ plugin: 'batchpass' }) });
 * console.log((await inspect(file)).needsPassphrase); // true
 * ```
 */
export function pluginRecipient(key: PluginKey, prompts?: PluginPrompts): CustomRecipient {
  const plugin = { key: parsePluginKey(key), prompts: asPrompts(prompts) };
  return { wrapFileKey: async (fileKey, options) => wrapWithPlugin({ ...plugin, signal: signalIn(options) }, fileKey) };
}

/**
 * Makes an identity that decrypts through an age plugin, such as `age-plugin-yubikey`. The plugin runs once for each
 * file that no plain key opens, and not during this call.
 *
 * **The key names the program that is run, so pass only keys that you trust.** The program is the first
 * `age-plugin-NAME` (`.exe` on Windows) in an absolute folder of `PATH`. It runs with no shell, in the temporary
 * folder, with your environment and the file descriptor that `AGE_PASSPHRASE_FD` names. Its standard error is
 * discarded.
 *
 * There is no time limit, since a plugin may wait for a touch. Use the `signal` of the decryption to stop it. The file
 * key and any PIN pass through strings and pipes, and cannot be wiped.
 *
 * @param key A plugin's identity `AGE-PLUGIN-NAME-1…`, or `{ plugin: NAME }` for a plugin that needs no key.
 * @param prompts Functions through which the plugin shows messages and asks questions. Without them, the plugin is told
 * that nobody can be asked.
 * @returns An object for the option `identities`.
 * @throws `INVALID_ARGUMENT` for a bad key, name or prompt, and `LIMIT_EXCEEDED` for a key file of over 4 MiB.
 * Decrypting fails with `UNSUPPORTED` if the plugin is not installed. It fails with `PLUGIN_FAILED` if the plugin
 * reports an error, ends early, breaks the protocol, or sends over 4 MiB or 2,048 messages.
 * @example
 * ```js
 * import { decrypt, encrypt } from 'snowmelt/age';
 * import { pluginIdentity } from 'snowmelt/age/plugins';
 *
 * const file = await encrypt('hello', { passphrase: 'correct horse' });
 *
 * process.env.AGE_PASSPHRASE = 'correct horse'; // age-plugin-batchpass reads this variable
 * const identities = pluginIdentity({ plugin: 'batchpass' }, { message: console.error });
 * console.log(new TextDecoder().decode(await decrypt(file, { identities }))); // hello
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
