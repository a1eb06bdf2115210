// Which plugin a key belongs to, and the text that the plugin is given.
import { type Bytes, isBytes, NO_BYTES } from '../../../input/bytes.js';
import { describe, invalid } from '../../../input/describe.js';
import { asOptions } from '../../../input/options.js';
import { toBech32 } from '../keys/bech32.js';
import { type FoundKey, readKeyFile } from '../keys/text.js';

/**
 * The key of an age plugin (`age1NAME1…` or `AGE-PLUGIN-NAME-1…`), or the text or bytes of a file that holds only that
 * key. `{ plugin: NAME }` stands for a plugin that needs no key, as `-j NAME` does in the command. The key names the
 * program to run, `age-plugin-NAME`, so use only keys that you trust.
 */
export type PluginKey =
  | string
  | Bytes
  | {
      /**
       * The plugin's name without `age-plugin-`, such as `batchpass`. It has up to 200 letters, digits, `+`, `.`, `_`
       * and `-`, and is converted to lower case.
       */
      readonly plugin: string;
    };

export interface ParsedKey {
  /** The program's name, such as `age-plugin-yubikey`. */
  readonly program: string;
  readonly kind: 'recipient' | 'identity';
  readonly text: string;
}

/** A name must have no path separator, or it could run a program from another folder. */
const NAME = /^[A-Za-z0-9+._-]{1,200}$/;
const NAME_RULE = 'letters, digits, +, ., _ and -';

const identityOf = (name: string, bytes: Uint8Array): ParsedKey => ({
  program: `age-plugin-${name}`,
  kind: 'identity',
  text: toBech32(`age-plugin-${name}-`, bytes).toUpperCase(),
});

function parseFound({ form, label, bytes, refuse }: FoundKey): ParsedKey {
  const [, recipientName, identityName] = (form === 'bech32' && /^(?:age1(.*)|age-plugin-(.*)-)$/.exec(label)) || [];
  const name = recipientName ?? identityName;
  if (name === undefined)
    throw refuse('is not the key of a plugin. Such a key starts with age1NAME1 or AGE-PLUGIN-NAME-1');
  if (!NAME.test(name)) throw refuse(`has a bad plugin name. A name consists of ${NAME_RULE}`);
  return identityName
    ? identityOf(name, bytes)
    : { program: `age-plugin-${name}`, kind: 'recipient', text: toBech32(label, bytes) };
}

export function parsePluginKey(key: unknown): ParsedKey {
  if (typeof key === 'object' && key !== null && !isBytes(key)) {
    const { plugin } = asOptions(key, ['plugin'], 'key');
    if (typeof plugin === 'string' && NAME.test(plugin)) return identityOf(plugin.toLowerCase(), NO_BYTES);
    throw invalid("A plugin's name", NAME_RULE, typeof plugin === 'string' ? 'other text' : describe(plugin));
  }
  const keys: ParsedKey[] = [];
  readKeyFile('key', key, (found) => {
    if (keys.push(parseFound(found)) > 1) throw found.refuse('is a second key. Pass one at a time');
  });
  return keys[0];
}
