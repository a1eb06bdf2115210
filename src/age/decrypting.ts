import { asOptions } from '../input/options.js';
import { ChunkTranscoder } from '../streams/chunk-transcoder.js';
import { type Emit, Pump, type StreamOptions, type Transcoder } from '../streams/pump.js';
import type { Task } from '../turns.js';
import { withoutArmor } from './armor-reader.js';
import { type Header, HeaderReader } from './header-reader.js';
import { KEYRING_OPTIONS, Keyring, type KeyringOptions } from './keyring.js';
import { openingCodec } from './payload.js';

export interface DecryptOptions extends KeyringOptions, StreamOptions {}

export const DECRYPT_OPTIONS = /* @__PURE__ */ KEYRING_OPTIONS.concat('signal', 'onProgress');

export function decrypting(keyring: Keyring): Transcoder {
  const reader = new HeaderReader();
  let body: ChunkTranscoder | undefined;

  function* begin(header: Header, rest: Uint8Array, emit: Emit): Task<void> {
    body = new ChunkTranscoder(openingCodec(yield* keyring.unlock(header), reader.length));
    body.update(rest, emit);
  }

  return withoutArmor({
    update(input, emit) {
      if (body) return body.update(input, emit);
      const rest = reader.push(input);
      return reader.header && begin(reader.header, new Uint8Array(rest), emit);
    },
    finish(emit) {
      if (body === undefined) throw reader.cutShort();
      body.finish(emit);
    },
    destroy() {
      keyring.destroy();
      body?.destroy();
    },
  });
}

/** Reads an age file, binary or armored. Only authenticated bytes come out, and they are whole only if it ends well. */
export class DecryptStream extends Pump {
  constructor(options: DecryptOptions) {
    const checked = asOptions(options, DECRYPT_OPTIONS);
    super(checked, () => decrypting(new Keyring(checked)));
  }
}
