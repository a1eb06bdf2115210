import { createRequire } from 'node:module';
import { print } from './messages.js';

export type CommandName = 'snowmelt' | `snowmelt ${'keygen' | 'inspect' | 'rewrap'}`;

const HELP: Readonly<Record<CommandName, string>> = {
  snowmelt: `snowmelt encrypts and decrypts age files.

  snowmelt -r KEY [-a] [-o OUT] [IN]    encrypt to a public key
  snowmelt -p [-a] [-o OUT] [IN]        encrypt with a passphrase
  snowmelt -d [-i FILE] [-o OUT] [IN]   decrypt
  snowmelt keygen                       make a key pair
  snowmelt inspect [IN]                 describe a file; needs no key
  snowmelt rewrap ...                   change who can open a file

  -r, --recipient KEY         a public key: age1..., ssh-ed25519 or ssh-rsa
  -R, --recipients-file FILE  a file of public keys
  -p, --passphrase            ask for a passphrase on the terminal
  -a, --armor                 write text instead of binary
  -d, --decrypt               decrypt; armor and passphrases are detected
  -i, --identity FILE         a file of secret age keys, or an SSH private key
  -j PLUGIN                   use age-plugin-PLUGIN as a secret key
  -e, --encrypt               the default; with -i or -j, encrypt to those keys
  -o, --output OUT            the output file, replaced only on success
      --version               print the version

-r, -R, -i and -j may be repeated. Flags come before IN. Without IN and OUT, or
with "-", standard input and output are used. Each subcommand has its own --help.
A plugin's key, such as age1yubikey1..., runs that plugin from PATH.

snowmelt cannot tell whether the program that writes to its input pipe failed.
So write to a new name, and rename that only if the whole pipeline succeeded:

  set -o pipefail
  tar c photos | snowmelt -r KEY -o photos.new && mv photos.new photos.age
`,
  'snowmelt keygen': `snowmelt keygen makes a key pair, or prints the public keys of secret keys.

  snowmelt keygen [-pq] [-o OUT]
  snowmelt keygen -y [-o OUT] [IN]

  -pq               a post-quantum pair: ML-KEM-768 with X25519
  -y                print the public key of each secret key in IN
  -o, --output OUT  a new file that only you can read; it must not exist yet
`,
  'snowmelt inspect': `snowmelt inspect describes an age file. It needs no key, so nothing that it
prints is authenticated.

  snowmelt inspect [--json] [IN]

  --json  print JSON, for programs
`,
  'snowmelt rewrap': `snowmelt rewrap gives a binary age file a new header, and copies the rest.

  snowmelt rewrap [-i FILE] (-r KEY | -R FILE | -p) [-o OUT] [IN]

  -i, --identity FILE         a secret key that opens IN; without -i or -j,
                              snowmelt asks for the passphrase of IN
  -j PLUGIN                   a plugin that opens IN
  -r, --recipient KEY         a public key to encrypt OUT to
  -R, --recipients-file FILE  a file of public keys
  -p, --passphrase            ask for a new passphrase instead
  -o, --output OUT            may be IN; replaced only on success

The data keeps its key, so whoever could open IN may still be able to open OUT.
To shut someone out, decrypt and encrypt again.
`,
};

export const printHelp = (command: CommandName): Promise<void> => print(HELP[command]);

export function printVersion(): Promise<void> {
  const { version } = createRequire(import.meta.url)('snowmelt/package.json') as { version: string };
  return print(`v${version}\n`);
}
