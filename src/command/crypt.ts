// Encrypting and decrypting: the command without a subcommand.
import { DecryptStream, EncryptStream } from 'snowmelt/age';
import { inputIn, type Options, OUTPUT, readFlags } from './flags.js';
import { withDecryptionKeys } from './identities.js';
import { checkStandardInput, Input } from './input.js';
import { checkKeyFlags, KEY_FLAGS } from './key-files.js';
import { Failure } from './messages.js';
import { chooseOutput, type Output } from './output.js';
import { readRecipients } from './recipients.js';
import { transfer } from './transfer.js';

const FLAGS = {
  ...KEY_FLAGS,
  output: OUTPUT,
  encrypt: { names: ['e', 'encrypt'], takes: 'nothing' },
  decrypt: { names: ['d', 'decrypt'], takes: 'nothing' },
  armor: { names: ['a', 'armor'], takes: 'nothing' },
} as const;

type CryptOptions = Options<typeof FLAGS>;

function conflictIn(options: CryptOptions): string | undefined {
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

async function encrypt(options: CryptOptions, input: Input, output: Output): Promise<void> {
  const { armor } = options;
  if (output.wantsText && !armor) {
    throw new Failure('The output is binary, and this is a terminal. Use -o FILE or -a, or -o - to see it anyway.');
  }
  const keys = options.passphrase
    ? { passphrase: await (await import('./prompt.js')).askNewPassphrase() }
    : { recipients: await readRecipients(options, options.identityFiles) };
  await transfer({
    input,
    output,
    writesPlaintext: false,
    makeStream: (onProgress) => new EncryptStream({ ...keys, armor, onProgress }),
  });
}

async function decrypt(options: CryptOptions, input: Input, output: Output): Promise<void> {
  if (input.isTerminal) await (await import('./screen.js')).takeTypedArmor(input);
  await withDecryptionKeys(options.identityFiles, input, (keys) =>
    transfer({
      input,
      output,
      writesPlaintext: true,
      makeStream: (onProgress) => new DecryptStream({ ...keys, onProgress }),
    }),
  );
}

export async function crypt(args: readonly string[]): Promise<void> {
  const options = await readFlags('snowmelt', FLAGS, args);
  if (options === undefined) return;
  const name = inputIn(options);
  const keyFiles = checkKeyFlags(options);
  const conflict = conflictIn(options);
  if (conflict) throw new Failure(conflict);
  checkStandardInput([name, ...keyFiles]);
  const input = await Input.open(name);
  await (options.decrypt ? decrypt : encrypt)(options, input, chooseOutput(options.output, { input, keyFiles }));
}
