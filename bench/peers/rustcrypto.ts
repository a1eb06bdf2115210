// The optional peer that `npm run bench:rust` builds.

import { peerWithOut } from '../suites/common.js';
import { type Contender, peer, timed } from '../work.js';

type InPlace = (key: Uint8Array, nonce: Uint8Array, buffer: Uint8Array) => void;

interface RustCrypto extends Record<'chacha20_poly1305' | 'aes_gcm' | 'salsa20', InPlace> {
  default(source?: { module_or_path: Uint8Array }): Promise<unknown>;
  sha3_256(data: Uint8Array): Uint8Array;
  x25519(secretKey: Uint8Array, point: Uint8Array): Uint8Array;
}

const NAME = 'RustCrypto, by wasm-pack';

async function load(): Promise<RustCrypto> {
  const folder = new URL('../../build/rustcrypto/', import.meta.url);
  const module: RustCrypto = await import(`${folder}peer.js`);
  const files = globalThis.process?.getBuiltinModule('node:fs');
  await module.default(files && { module_or_path: files.readFileSync(new URL('peer_bg.wasm', folder)) });
  return module;
}

const rust = await load().catch(() => void console.warn('RustCrypto is left out: npm run bench:rust builds it.'));

export function rustCipher(
  name: 'chacha20_poly1305' | 'aes_gcm' | 'salsa20',
  key: Uint8Array,
  nonce: Uint8Array,
): Contender[] {
  if (!rust) return [];
  const convert = rust[name];
  return [
    peerWithOut(NAME, 'portable', name === 'salsa20' ? 0 : 16, (out, data) => {
      out.set(data);
      convert(key, nonce, out);
    }),
  ];
}

export function rustCall(call: (module: RustCrypto, data: Uint8Array) => Uint8Array): Contender[] {
  return rust ? [peer(NAME, 'portable', (data) => timed(() => call(rust, data)))] : [];
}
