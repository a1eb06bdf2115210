import { type FileFacts, inspect } from 'snowmelt/age';
import { fileSource } from 'snowmelt/node';
import { inputIn, readFlags } from './flags.js';
import { findInput, type Input, piecesOf, streamOf } from './input.js';
import { cannot, harmless, print } from './messages.js';

const NONCE_BYTES = 16;
const TAG_BYTES = 16;
const CHUNK_BYTES = 64 * 1024;
const CLASSICAL = ['X25519', 'ssh-ed25519', 'ssh-rsa', 'p256tag', 'piv-p256'];
const POST_QUANTUM = ['scrypt', 'mlkem768x25519', 'mlkem768p256tag'];

type Findings = FileFacts & { size: number };

/** If the input is a binary file that was given by name, only its header is read. */
async function examine(input: Input): Promise<Findings> {
  if (typeof input.file === 'string' && input.stats.isFile()) {
    const source = await fileSource(input.file);
    return { ...(await inspect(source).finally(source.close)), size: source.size };
  }
  let size = 0;
  return { ...(await inspect(streamOf(piecesOf(input)), { onProgress: (bytes) => (size = bytes) })), size };
}

/** The report has the same fields as the JSON of Go's age-inspect. */
function reportOf({ stanzaTypes, armor, headerLength, plaintextLength, size }: Findings) {
  const overhead = NONCE_BYTES + TAG_BYTES * Math.max(1, Math.ceil(plaintextLength / CHUNK_BYTES));
  const isKnownSafe = stanzaTypes.every((type) => POST_QUANTUM.includes(type));
  return {
    version: 'age-encryption.org/v1',
    postquantum: stanzaTypes.some((type) => CLASSICAL.includes(type)) ? 'no' : isKnownSafe ? 'yes' : 'unknown',
    armor,
    stanza_types: stanzaTypes,
    sizes: {
      header: headerLength,
      armor: size - headerLength - overhead - plaintextLength,
      overhead,
      min_payload: plaintextLength,
      max_payload: plaintextLength,
      min_padding: 0,
      max_padding: 0,
    },
  };
}

function textOf({ version, postquantum, armor, stanza_types, sizes }: ReturnType<typeof reportOf>): string {
  const rows = [
    ['Format', `${version}, ${armor ? 'armored' : 'binary'}`],
    [
      'Recipients',
      stanza_types.map((type) => (type === 'scrypt' ? 'scrypt (a passphrase)' : harmless(type))).join(', '),
    ],
    ['Post-quantum', postquantum],
    ['Plaintext', `${sizes.min_payload} bytes`],
    ['Header', `${sizes.header} bytes`],
    ['Nonce and tags', `${sizes.overhead} bytes`],
    ...(armor ? [['Armor', `${sizes.armor} bytes`]] : []),
  ];
  const lines = rows.map(([name, value]) => `${`${name}:`.padEnd(16)}${value}\n`);
  return `${lines.join('')}\nNone of this is authenticated until the file is decrypted.\n`;
}

export async function inspectFile(args: readonly string[]): Promise<void> {
  const options = await readFlags('snowmelt inspect', { json: false }, args);
  const input = findInput(inputIn(options));
  const findings = await examine(input).catch((error) => {
    throw cannot(`read ${input.label}`, error);
  });
  const report = reportOf(findings);
  await print(options.json ? `${JSON.stringify(report, undefined, 4)}\n` : textOf(report));
}
