// Encrypting, decrypting and rewrapping: the commands that take an input through a stream.
import { DecryptStream, EncryptStream, RewrapStream } from 'snowmelt/age';
import { inputIn, type Options, OUTPUT, readFlags } from './flags.js';
import { fileNamed, findInput } from './input.js';
import { publicKeysIn, readIdentities, readRecipients } from './keys.js';
import { Failure, quoted, warn } from './messages.js';
import { chooseOutput } from './output.js';
import { STDIN } from './system.js';
import { type Files, transfer } from './transfer.js';

const REWRAP_FLAGS = {
  recipients: { names: ['r', 'recipient'], takes: 'values' },
  recipientFiles: { names: ['R', 'recipients-file'], takes: 'values' },
  identityFiles: { names: ['i', 'identity'], takes: 'values' },
  passphrase: { names: ['p', 'passphrase'], takes: 'nothing' },
  plugins: { names: ['j'], takes: 'values' },
  output: OUTPUT,
} as const;

const FLAGS = {
  ...REWRAP_FLAGS,
  encrypt: { names: ['e', 'encrypt'], takes: 'nothing' },
  decrypt: { names: ['d', 'decrypt'], takes: 'nothing' },
  armor: { names: ['a', 'armor'], takes: 'nothing' },
} as const;

const askNewPassphrase = async (): Promise<string> => (await import('./prompt.js')).askNewPassphrase();

/** Checks what all three commands share. `conflict` is what is wrong with the command's own flags, if anything. */
function filesFor(options: Options<typeof REWRAP_FLAGS>, conflict?: string, mayReplaceInput = false): Files {
  const [name, { recipients, recipientFiles, identityFiles, plugins }] = [inputIn(options), options];
  if (plugins.length > 0) throw new Failure('-j runs a plugin, which snowmelt cannot do. Use the age command.');
  for (const [flag, values] of Object.entries({ '-r': recipients, '-R': recipientFiles, '-i': identityFiles })) {
    const repeated = new Set(values.filter((value, i) => values.indexOf(value) < i));
    for (const value of repeated) warn(`${flag} has ${quoted(value)} more than once.`);
  }
  if (conflict) throw new Failure(conflict);
  const keyFiles = [...recipientFiles, ...identityFiles];
  // The first reader would leave nothing for the second.
  if ([name, ...keyFiles].filter((file) => fileNamed(file) === STDIN).length > 1)
    throw new Failure(
      'Standard input can serve only once: as the input, or for one -R or -i. Name a file for the rest.',
    );
  const input = findInput(name);
  return { input, output: chooseOutput(options.output, input, keyFiles, mayReplaceInput) };
}

function conflictIn(options: Options<typeof FLAGS>): string | undefined {
  const hasRecipients = options.recipients.length + options.recipientFiles.length > 0;
  const hasIdentities = options.identityFiles.length > 0;
  if (options.decrypt) {
    if (options.encrypt) return 'Give -e or -d, not both.';
    if (options.armor) return '-d detects armor by itself. Leave out -a.';
    if (options.passphrase) return '-d asks for a passphrase by itself, if the file has one. Leave out -p.';
    return hasRecipients ? '-r and -R are for encrypting. To decrypt, give the secret key with -i.' : undefined;
  }
  if (hasIdentities && !options.encrypt) return 'With -i, add -d to decrypt, or -e to encrypt to that key.';
  if (options.passphrase) return hasRecipients || hasIdentities ? '-p cannot go with -r, -R or -i.' : undefined;
  return hasRecipients || hasIdentities
    ? undefined
    : 'Give -r, -R or -p to encrypt, or -d to decrypt. See snowmelt --help.';
}

export async function crypt(args: readonly string[]): Promise<void> {
  const options = await readFlags('snowmelt', FLAGS, args);
  const [files, { armor, recipients, recipientFiles, identityFiles }] = [
    filesFor(options, conflictIn(options)),
    options,
  ];
  if (options.decrypt) {
    const keys = await readIdentities(identityFiles);
    return transfer(files, 'plaintext', (onProgress) => new DecryptStream({ ...keys, onProgress }));
  }
  if (files.output.wantsText && !armor) {
    throw new Failure('The output is binary, and this is a terminal. Use -o FILE or -a, or -o - to see it anyway.');
  }
  const to = options.passphrase
    ? { passphrase: await askNewPassphrase() }
    : { recipients: [...(await readRecipients(recipients, recipientFiles)), ...(await publicKeysIn(identityFiles))] };
  return transfer(files, 'ciphertext', (onProgress) => new EncryptStream({ ...to, armor, onProgress }));
}

export async function rewrapFile(args: readonly string[]): Promise<void> {
  const options = await readFlags('snowmelt rewrap', REWRAP_FLAGS, args);
  const { passphrase, recipients, recipientFiles, identityFiles } = options;
  const isUnclear = passphrase === recipients.length + recipientFiles.length > 0;
  const conflict = isUnclear ? 'Say who is to open the new file: either with -r and -R, or with -p.' : undefined;
  const files = filesFor(options, conflict, true);
  if (files.output.wantsText) throw new Failure('The output is binary, and this is a terminal. Use -o FILE.');
  const to = passphrase
    ? { passphrase: askNewPassphrase }
    : { recipients: await readRecipients(recipients, recipientFiles) };
  const keys = await readIdentities(identityFiles);
  return transfer(files, 'ciphertext', (onProgress) => new RewrapStream({ ...keys, to, onProgress }));
}
