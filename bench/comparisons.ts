// Which of the benchmark's tables docs/performance.md shows, and how each is reduced to a range of ratios.
import { readSection, readTable } from './results.js';

export interface Comparison {
  readonly work: string;
  /** A suite, which has a section for each runtime, or a report, which runs in Node. */
  readonly suite: string;
  /** The start of the table's heading. */
  readonly table: string;
  /** Our row. The default is the first, which has the default settings. */
  readonly ours?: RegExp;
  /** The rows to compare with. The fastest counts at each size. The default is every library that JavaScript can call. */
  readonly peers?: RegExp;
  readonly columns?: RegExp;
  /** Its name in the chart, if it is shown there. */
  readonly bar?: string;
}

const LIBRARIES =
  /^(node:crypto|sodium-native|WebCrypto|libsodium\.js|@noble|@node-rs|RustCrypto|hash-wasm|age-encryption|AES-GCM in)/;
const COMPILED = /in C|x\/crypto/;
const AGE_FILE = { suite: 'files', table: 'age, 1 GiB file', peers: /^Go age [^,]*$/ };
const SEALING = { suite: 'streams', table: 'SealStream with ChaCha' };
const PACKETS = { suite: 'packets', table: 'ChaCha20-Poly1305' };

/** By the name of the page's section. */
export const COMPARISONS: Readonly<Record<string, readonly Comparison[]>> = {
  streams: [
    { work: '`SealStream`, ChaCha20-Poly1305', ...SEALING, bar: 'A sealed stream' },
    { work: '`SealStream`, ChaCha20-Poly1305, no threads', ...SEALING, ours: /no threads/ },
    { work: '`SealStream`, with 0 to 200 MB of live objects', suite: 'heaps', table: SEALING.table },
    { work: '`OpenStream`, ChaCha20-Poly1305', suite: 'streams', table: 'OpenStream with ChaCha' },
    { work: '`SealStream`, AES-GCM', suite: 'streams', table: 'SealStream with aesGcm' },
    { work: '`SealStream`, AEGIS-128L, against AES-GCM', suite: 'aegis', table: 'SealStream' },
    { work: 'age, encrypting', suite: 'age', table: 'age, encrypting', bar: 'An age stream' },
    { work: 'age, decrypting', suite: 'age', table: 'age, decrypting' },
    { work: 'age, a resumable upload, against one pass', suite: 'uploads', table: 'age' },
    { work: 'secretstream', suite: 'secretstream', table: 'secretstream' },
    { work: '`stream()` over HTTP', suite: 'http', table: 'A whole file', peers: /fetch/ },
  ],
  files: [
    { work: 'The command, 1 GiB on tmpfs', ...AGE_FILE, columns: /tmpfs/, bar: 'A file on tmpfs' },
    { work: 'The command, 1 GiB on disk', ...AGE_FILE, columns: /Disk/, bar: 'A file on disk' },
    { work: 'The command, 1 GiB on disk, if Go syncs too', ...AGE_FILE, columns: /Disk/, peers: /^Go.*sync/ },
    { work: 'The command, 1 GiB from pipe to pipe', suite: 'files', table: 'age, 1 GiB pipe', peers: /^Go/ },
    { work: 'The command on three bytes', suite: 'files', table: 'The command on three', peers: /^An empty/ },
    { work: '`transformFile` on files of 1 kB', suite: 'files', table: '1,000 files', peers: /^Read/ },
  ],
  messages: [
    { work: 'ChaCha20-Poly1305', suite: 'chacha', table: 'ChaCha20-Poly1305', bar: 'ChaCha20-Poly1305' },
    { work: 'ChaCha20', suite: 'chacha', table: 'ChaCha20 (' },
    { work: 'AES-256-GCM', suite: 'aes', table: 'AES-256-GCM', bar: 'AES-256-GCM' },
    { work: 'AES-256-GCM, against noble alone', suite: 'aes', table: 'AES-256-GCM', peers: /^@noble/ },
    { work: 'AES-256-CTR', suite: 'aes', table: 'AES-256-CTR' },
    { work: 'AES-256-GCM-SIV', suite: 'aes-modes', table: 'AES-256-GCM-SIV' },
    { work: 'AES-128-SIV', suite: 'aes-modes', table: 'AES-128-SIV' },
    { work: 'AEGIS-128L', suite: 'aegis', table: 'AEGIS-128L' },
    { work: 'SNOW-V-GCM, against AES-256-GCM', suite: 'snow-v', table: 'SNOW-V-GCM' },
    { work: 'NEA2, against AES-CTR', suite: '5g', table: 'NEA2' },
    { work: 'Salsa20', suite: 'salsa', table: 'Salsa20' },
    { work: 'secretbox', suite: 'salsa', table: 'secretbox' },
  ],
  packets: [
    { work: 'ChaCha20-Poly1305 packets', ...PACKETS, bar: 'Packets' },
    { work: 'AES-256-GCM packets', suite: 'packets', table: 'AES-256-GCM' },
    { work: 'ChaCha20-Poly1305 packets, against our own `seal`', ...PACKETS, peers: /one by one/ },
  ],
  keys: [
    { work: 'Argon2id: 64 MiB, 3 passes, 1 lane', suite: 'keys', table: 'Argon2id', bar: 'Argon2id' },
    { work: 'Argon2id: 1 MiB, 2 passes, no wasm and no JIT', suite: 'no-jit', table: 'Argon2id' },
    { work: "age's passphrase: scrypt at work factor 18", suite: 'age', table: 'A passphrase' },
    { work: 'X25519', suite: 'x25519', table: 'X25519' },
    ...['SHA-256', 'SHA-512', 'BLAKE2b'].map((work) => ({ work, suite: 'keys', table: work })),
    { work: 'SHA3-256', suite: 'sha3', table: 'SHA3-256 (' },
    { work: 'SHA3-256 of eight messages', suite: 'sha3', table: 'SHA3-256 of eight' },
  ],
  compiled: [
    ['ChaCha20-Poly1305', 'chacha'],
    ['AES-256-GCM', 'aes'],
    ['AEGIS-128L', 'aegis'],
    ['SNOW-V-GCM', 'snow-v'],
    ['SOSEMANUK', 'sosemanuk'],
    ['ChaCha20-Poly1305, 64 packets', 'packets'],
    ['AES-256-GCM, 64 packets', 'packets'],
  ].map(([work, suite]) => ({ work, suite, table: work, peers: COMPILED })),
};

/** One column of a table. Above 1, `ratio` means that we are faster. */
export interface Outcome {
  readonly column: string;
  readonly figure: number;
  readonly unit: string;
  readonly ratio: number;
  readonly peer: string;
}

/** Empty if the suite does not run there. */
export function outcomesOf(comparison: Comparison, runtime: 'node' | 'chromium'): Outcome[] {
  const { suite, table, ours = /./, peers = LIBRARIES, columns = /^(?!On the calling)/ } = comparison;
  const section = [`${suite} in ${runtime}`, ...(runtime === 'node' ? [suite] : [])].find(readSection);
  if (section === undefined || (peers === COMPILED && runtime !== 'node')) return [];
  const [heading, ...rows] = readTable(section, table);
  const own = rows.find(([name]) => ours.test(name));
  const rivals = rows.filter(([name]) => peers.test(name) && !name.startsWith('**'));
  if (own === undefined || rivals.length === 0)
    throw new Error(`"${table}" in "${section}" lacks our row or a peer's.`);
  return heading.flatMap((column, i) => {
    if (i === 0 || !columns.test(column)) return [];
    const figureOf = (row: string[]): number => Number(row[i].replaceAll(',', ''));
    const ratioTo = (row: string[]): number => (figureOf(own) / figureOf(row)) ** (column === 'ms' ? -1 : 1);
    const [best] = rivals.toSorted((a, b) => ratioTo(a) - ratioTo(b));
    const unit = /\((.*?)\)/.exec(heading[0])?.[1];
    return [
      { column: unit ? column : '', figure: figureOf(own), unit: unit ?? column, ratio: ratioTo(best), peer: best[0] },
    ];
  });
}
