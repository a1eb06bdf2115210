// Encrypting, decrypting and rewrapping: the commands that take an input through a stream.
import { DecryptStream, EncryptStream, RewrapStream } from 'snowmelt/age';
import { inputIn, type Options, readFlags } from './flags.js';
import { readIdentities } from './identities.js';
import { fileNamed, findInput } from './input.js';
import { Failure, quoted, warn } from './messages.js';
import { chooseOutput } from './output.js';
import { readRecipients, recipientsOfIdentities } from './recipients.js';
import { STDIN } from './system.js';
import { type Files, transfer } from './transfer.js';

const NONE: string[] = [];
const REWRAP_FLAGS = {
  recipient: NONE,
  'recipients-file': NONE,
  identity: NONE,
  j: NONE,
  passphrase: false,
  output: '',
};
const FLAGS = { ...REWRAP_FLAGS, encrypt: false, decrypt: false, armor: false };

const namesRecipients = (options: Options<typeof REWRAP_FLAGS>): boolean =>
  options.recipient.length + options['recipients-file'].length > 0;

const askNewPassphrase = async (): Promise<string> => (await import('./prompt.js')).askNewPassphrase();

/**
 * Checks the flags that all three commands share, and finds the input and output. `conflict` is the error message for
 * the command's own flags, if they are wrong.
 */
function filesFor(options: Options<typeof REWRAP_FLAGS>, conflict?: string, mayReplaceInput = false): Files {
  const name = inputIn(options);
  const { recipient, 'recipients-file': recipientFiles, identity, j } = options;
  for (const [flag, values] of Object.entries({ '-r': recipient, '-R': recipientFiles, '-i': identity, '-j': j })) {
    const repeated = new Set(values.filter((value, i) => values.indexOf(value) < i));
    for (const value of repeated) warn(`${flag} has ${quoted(value)} more than once.`);
  }
  if (conflict) throw new Failure(conflict);
  const keyFiles = [...recipientFiles, ...identity];
  // Whatever reads standard input first would leave nothing for the second reader.
  if ([name, ...keyFiles].filter((file) => fileNamed(file) === STDIN).length > 1)
    throw new Failure(
      'Standard input can be used only once: as the input, or for one -R or -i. Name a file for the rest.',
    );
  const input = findInput(name);
  return { input, output: chooseOutput(options.output, input, keyFiles, mayReplaceInput) };
}

function conflictIn(options: Options<typeof FLAGS>): string | undefined {
  const hasRecipients = namesRecipients(options);
  const hasIdentities = options.identity.length + options.j.length > 0;
  if (options.decrypt) {
    if (options.encrypt) return 'Give -e or -d, not both.';
    if (options.armor) return '-d detects armor by itself. Leave out -a.';
    if (options.passphrase) return '-d asks for a passphrase by itself, if the file has one. Leave out -p.';
    return hasRecipients ? '-r and -R are for encrypting. To decrypt, give the secret key with -i.' : undefined;
  }
  if (hasIdentities && !options.encrypt) return 'With -i or -j, add -d to decrypt, or -e to encrypt to that key.';
  if (hasRecipients || hasIdentities)
    return options.passphrase ? '-p cannot be combined with -r, -R, -i or -j.' : undefined;
  return options.passphrase ? undefined : 'Give -r, -R or -p to encrypt, or -d to decrypt. See snowmelt --help.';
}

export async function crypt(args: readonly string[]): Promise<void> {
  const options = await readFlags('snowmelt', FLAGS, args);
  const files = filesFor(options, conflictIn(options));
  const { armor } = options;
  if (options.decrypt) {
    const keys = await readIdentities(options);
    return transfer(files, 'plaintext', (onProgress) => new DecryptStream({ ...keys, onProgress }));
  }
  if (files.output.wantsText && !armor) {
    throw new Failure('The output is binary, and this is a terminal. Use -o FILE or -a, or -o - to see it anyway.');
  }
  const to = options.passphrase
    ? { passphrase: await askNewPassphrase() }
    : { recipients: [...(await readRecipients(options)), ...(await recipientsOfIdentities(options))] };
  return transfer(files, 'ciphertext', (onProgress) => new EncryptStream({ ...to, armor, onProgress }));
}

export async function rewrapFile(args: readonly string[]): Promise<void> {
  const options = await readFlags('snowmelt rewrap', REWRAP_FLAGS, args);
  const isUnclear = options.passphrase === namesRecipients(options);
  const conflict = isUnclear
    ? 'Give either new recipients with -r or -R, or -p for a new passphrase, but not both.'
    : undefined;
  const files = filesFor(options, conflict, true);
  if (files.output.wantsText) throw new Failure('The output is binary, and this is a terminal. Use -o FILE.');
  const to = options.passphrase ? { passphrase: askNewPassphrase } : { recipients: await readRecipients(options) };
  const keys = await readIdentities(options);
  return transfer(files, 'ciphertext', (onProgress) => new RewrapStream({ ...keys, to, onProgress }));
}
