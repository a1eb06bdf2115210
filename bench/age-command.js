// Run by a plain Node, on the built package: encrypt RECIPIENT IN OUT, or decrypt KEY_FILE IN OUT.
import { readFileSync } from 'node:fs';
import { DecryptStream, EncryptStream } from 'snowmelt/age';
import { transformFile } from 'snowmelt/node';

const [verb, key, input, output] = process.argv.slice(2);
const stream =
  verb === 'encrypt' ? new EncryptStream({ recipients: key }) : new DecryptStream({ identities: readFileSync(key) });
await transformFile(input, output, stream);
