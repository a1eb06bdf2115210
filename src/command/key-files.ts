// The flags that give keys, and the files that they name.
import { explain } from './explain.js';
import type { Options } from './flags.js';
import { Input } from './input.js';
import { Failure, quoted, warn } from './messages.js';

export const KEY_FLAGS = {
  recipients: { names: ['r', 'recipient'], takes: 'values' },
  recipientFiles: { names: ['R', 'recipients-file'], takes: 'values' },
  identityFiles: { names: ['i', 'identity'], takes: 'values' },
  passphrase: { names: ['p', 'passphrase'], takes: 'nothing' },
  plugins: { names: ['j'], takes: 'values' },
} as const;

export type KeyOptions = Options<typeof KEY_FLAGS>;

/** The library's own limit. */
const MAX_KEY_FILE_BYTES = 4 * 2 ** 20;

/** Keys, with what a message calls the place that they came from. */
export interface Labelled<Keys = Uint8Array> {
  readonly label: string;
  readonly keys: Keys;
}

/** Gives the names of all the key files. */
export function checkKeyFlags({ recipients, recipientFiles, identityFiles, plugins }: KeyOptions): string[] {
  if (plugins.length > 0) throw new Failure('-j runs a plugin, which snowmelt cannot do. Use the age command.');
  for (const [flag, values] of Object.entries({ '-r': recipients, '-R': recipientFiles, '-i': identityFiles })) {
    const repeated = new Set(values.filter((value, i) => values.indexOf(value) < i));
    for (const value of repeated) warn(`${flag} has ${quoted(value)} more than once.`);
  }
  return [...recipientFiles, ...identityFiles];
}

export async function readKeyFile(name: string): Promise<Labelled> {
  const input = await Input.open(name);
  const pieces: Uint8Array[] = [];
  let length = 0;
  for await (const piece of input.lookAhead()) {
    pieces.push(piece);
    length += piece.length;
    if (length > MAX_KEY_FILE_BYTES) throw new Failure(`Cannot take keys from ${input.label}: it is over 4 MiB.`);
  }
  await input.end();
  return { label: input.label, keys: Buffer.concat(pieces) };
}

/** The library knows the sources only by their places in an array. */
export function blame(sources: readonly Labelled<unknown>[], error: unknown): Failure {
  const labels = sources.map(({ label }) => label);
  return error instanceof Failure ? error : new Failure(explain(error, labels));
}
