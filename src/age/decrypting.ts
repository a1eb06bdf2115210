import { asOptions } from '../input/options.js';
import { ChunkTranscoder } from '../streams/chunk-transcoder.js';
import { Framed } from '../streams/framing.js';
import type { StreamOptions } from '../streams/options.js';
import { Pump } from '../streams/pump.js';
import type { Transcoder } from '../streams/transcoder.js';
import { withoutArmor } from './armor-reader.js';
import { HeaderReader } from './header-reader.js';
import { KEYRING_OPTIONS, Keyring, type KeyringOptions } from './keyring.js';
import { openingCodec } from './payload.js';

export interface DecryptOptions extends KeyringOptions, StreamOptions {}

export const DECRYPT_OPTIONS = /* @__PURE__ */ KEYRING_OPTIONS.concat('signal', 'onProgress');

export function decrypting(keyring: Keyring, reader = new HeaderReader()): Transcoder {
  return withoutArmor(
    new Framed({
      take(input) {
        const rest = reader.push(input);
        return reader.header && rest;
      },
      *begin() {
        if (reader.header === undefined) throw reader.cutShort();
        return new ChunkTranscoder(openingCodec(yield* keyring.unlock(reader.header), reader.length));
      },
      destroy: () => keyring.destroy(),
    }),
  );
}

/** Reads an age file, binary or armored. Only authenticated bytes come out, and they are whole only if it ends well. */
export class DecryptStream extends Pump {
  constructor(options: DecryptOptions) {
    const checked = asOptions(options, DECRYPT_OPTIONS);
    super(checked, () => decrypting(new Keyring(checked)));
  }
}
