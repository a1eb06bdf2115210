// Shared code for the stanza types that use WebCrypto.
import { subtleCrypto } from '#platform';
import { SnowmeltError } from '../../../errors.js';
import { wipe } from '../../../secrets.js';
import { type Task, waitFor } from '../../../turns.js';

export function subtleFor(type: string): SubtleCrypto {
  const subtle = subtleCrypto();
  if (subtle) return subtle;
  throw new SnowmeltError('UNSUPPORTED', `${type} keys need crypto.subtle, which a page has only over HTTPS.`);
}

/**
 * Waits for a WebCrypto result, which may be secret. WebCrypto's own errors say little, so they are wrapped in one that
 * names the type of key.
 */
export function* bytesFrom(type: string, work: () => Promise<ArrayBuffer>): Task<Uint8Array<ArrayBuffer>> {
  const result = work().then(
    (buffer) => new Uint8Array(buffer),
    (cause) => {
      throw new SnowmeltError('UNSUPPORTED', `This runtime's WebCrypto refused the ${type} key.`, { cause });
    },
  );
  return yield* waitFor(result, wipe);
}
