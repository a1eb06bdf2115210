import { EncryptStream } from 'snowmelt/secretstream';
import { sameBytes } from '../measure.js';
import type { NodePeers } from '../peers/node.js';
import { sodiumJs } from '../peers/portable.js';
import { type Contender, MiB, ours, patternBytes, peer, type Suite } from '../work.js';
import { checkedBy } from './common.js';
import { piped, WRITE_BYTES } from './piping.js';

const key = patternBytes(32, 2);

function opensInLibsodium(output: Uint8Array, data: Uint8Array): boolean {
  const state = sodiumJs.crypto_secretstream_xchacha20poly1305_init_pull(output.subarray(0, 24), key);
  for (let at = 0, from = 24; at < data.length; at += WRITE_BYTES, from += WRITE_BYTES + 17) {
    const pulled = sodiumJs.crypto_secretstream_xchacha20poly1305_pull(
      state,
      output.subarray(from, from + WRITE_BYTES + 17),
      null,
    );
    if (!pulled || !sameBytes(pulled.message, data.subarray(at, at + WRITE_BYTES))) return false;
  }
  return true;
}

type Pusher = { header: Uint8Array; push(chunk: Uint8Array): Uint8Array };

/** Each write is pushed as it comes, with no regrouping and no FINAL. */
function byHand(name: string, league: Contender['league'], start: () => Pusher): Contender {
  return peer(`${name}, by hand`, league, (data) =>
    piped(data, () => {
      const { header, push } = start();
      return new TransformStream<Uint8Array<ArrayBuffer>, Uint8Array>({
        start: (controller) => controller.enqueue(header),
        transform: (chunk, controller) => controller.enqueue(push(chunk)),
      });
    }),
  );
}

function sodiumNative({ sodium }: NodePeers): Pusher {
  const [state, header] = [Buffer.alloc(52), Buffer.alloc(24)];
  sodium.crypto_secretstream_xchacha20poly1305_init_push(state, header, key);
  function push(chunk: Uint8Array): Uint8Array {
    const message = Buffer.allocUnsafe(chunk.length + 17);
    sodium.crypto_secretstream_xchacha20poly1305_push(state, message, chunk, null, 0);
    return message;
  }
  return { header, push };
}

function libsodiumJs(): Pusher {
  const { state, header } = sodiumJs.crypto_secretstream_xchacha20poly1305_init_push(key);
  return { header, push: (chunk) => sodiumJs.crypto_secretstream_xchacha20poly1305_push(state, chunk, null, 0) };
}

export const secretstream: Suite = async (node) => [
  {
    name: 'secretstream, encrypting, 64 KiB writes and messages',
    sizes: [16 * MiB],
    expected: (data) => data,
    contenders: checkedBy(opensInLibsodium, [
      ...ours((data) => piped(data, () => new EncryptStream(key, { chunkSize: WRITE_BYTES }))),
      ...(node ? [byHand('sodium-native', 'native', () => sodiumNative(node))] : []),
      byHand('libsodium.js', 'portable', libsodiumJs),
    ]),
  },
];
