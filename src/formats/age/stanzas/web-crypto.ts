// What the stanzas that need the platform's crypto share.
import { subtleCrypto } from '#platform';
import { SnowmeltError } from '../../../errors.js';
import { wipe } from '../../../secrets.js';
import { type Task, waitFor } from '../../../turns.js';

export function subtleFor(type: string): SubtleCrypto {
  const subtle = subtleCrypto();
  if (subtle) return subtle;
  throw new SnowmeltError('UNSUPPORTED', `${type} keys need crypto.subtle, which a page has only over HTTPS.`);
}

/** The result of WebCrypto's work, which may be secret. Its errors say little, so this names the key. */
export function* bytesFrom(type: string, work: () => Promise<ArrayBuffer>): Task<Uint8Array<ArrayBuffer>> {
  const result = work().then(
    (buffer) => new Uint8Array(buffer),
    (cause) => {
      throw new SnowmeltError('UNSUPPORTED', `This runtime's WebCrypto refused the ${type} key.`, { cause });
    },
  );
  return yield* waitFor(result, wipe);
}
