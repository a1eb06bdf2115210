// Puts the library's messages, which name its options and functions, in terms of flags and files.
import { Failure, harmless } from './messages.js';

const PHRASES: readonly [RegExp, string][] = [
  [/generateIdentity\(\)/g, 'snowmelt keygen'],
  [/pass recipientOf\(identity\)/g, 'give what snowmelt keygen -y prints for it'],
  [/\. For a key file, pass its content and not its path/g, ''],
  [/must be at least one key, but got (text with )?none/g, 'holds no key'],
  [/^recipients must be at most (\d+) keys, but got more/g, 'A file can have at most $1 recipients'],
  [/, with unlockIdentities\(\)|\. Open it with unlockIdentities\(\) first/g, ''],
  [/must be a key or a key file, but got 32 bytes.*/g, 'holds no key.'],
  [/^recipients must be post-quantum.*/g, "The file's keys are post-quantum, so the new ones must be too."],
  [/Pass one at a time/g, 'Put each on a line of its own'],
  [/with a passphrase, and none was given/g, 'with a passphrase. Leave out -i, to be asked for it'],
  [/needs an identity and not a passphrase/g, 'needs a secret key. Give its file with -i'],
  [/^The source cannot be read/g, 'The input cannot be read'],
  [/still being written, use a stream/g, 'still being written, use cat and a pipe'],
  [/^outputPath must be/g, 'The output must be'],
  [/Use toDuplex\(\) and a pipeline/g, 'Leave out -o, and redirect standard output'],
];

/** An option with an index, or alone where only its name can stand. */
const KEY_OPTION = /(?:to\.)?(?:recipients|identities)\[(\d+)\]|(?<=^Line \d+ of |^)(?:identity|keyFile)\b/g;

/** `labels` name the keys that the library was given, in order. */
export function explain(error: unknown, labels: readonly string[] = []): string {
  if (error instanceof Failure) return error.message;
  const message = harmless(error instanceof Error ? error.message : String(error));
  return PHRASES.reduce((text, [phrase, ours]) => text.replace(phrase, ours), message).replace(
    KEY_OPTION,
    (option, index = 0) => labels[index] ?? option,
  );
}
