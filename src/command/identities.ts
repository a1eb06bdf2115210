// The keys to decrypt with.
import { DecryptStream, unlockIdentities } from 'snowmelt/age';
import type { Input } from './input.js';
import { blame, type Labelled, readKeyFile } from './key-files.js';

/** The most that the library can run: 2 GiB. */
export const MAX_WORK_FACTOR = 21;

export interface DecryptionKeys {
  readonly identities?: Uint8Array[];
  readonly passphrase?: () => Promise<string>;
  readonly maxWorkFactor?: number;
}

export const ask = async (question: string): Promise<string> => (await import('./prompt.js')).askPassphrase(question);

/** The library asks for a passphrase only if the file has one. Any other fault shows when the file is used. */
async function isProtected({ keys }: Labelled): Promise<boolean> {
  let wasAsked = false;
  const passphrase = (): never => {
    wasAsked = true;
    throw new Error('Only asking.');
  };
  await unlockIdentities(keys, { passphrase, maxWorkFactor: MAX_WORK_FACTOR }).catch(() => undefined);
  return wasAsked;
}

/** Checks the keys while it is still known which file is which. */
export async function checked(files: readonly Labelled[]): Promise<Uint8Array[]> {
  const identities = files.map(({ keys }) => keys);
  try {
    // An aborted stream wipes its keys.
    new DecryptStream({ identities, signal: AbortSignal.abort() });
  } catch (error) {
    throw blame(files, error);
  }
  return identities;
}

/** Without identity files, the file's own passphrase is asked for, if it has one. */
export async function decryptionKeys(names: readonly string[], input: Input): Promise<DecryptionKeys> {
  if (names.length === 0) return { passphrase: () => ask('Passphrase: '), maxWorkFactor: MAX_WORK_FACTOR };
  const [plain, locked]: Labelled[][] = [[], []];
  for (const name of names) {
    const file = await readKeyFile(name);
    ((await isProtected(file)) ? locked : plain).push(file);
  }
  if (locked.length === 0) return { identities: await checked(plain) };
  return { identities: await (await import('./protected-keys.js')).unlockAsNeeded(plain, locked, input) };
}
