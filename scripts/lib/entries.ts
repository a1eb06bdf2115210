/** The source of each import path: `index` is `snowmelt`, and the rest are `snowmelt/<name>`. The build writes them into package.json. */
export const ENTRIES: Readonly<Record<string, string>> = {
  index: 'src/index.ts',
  chacha: 'src/ciphers/chacha.ts',
  aes: 'src/ciphers/aes.ts',
  aegis: 'src/ciphers/aegis.ts',
  'snow-v': 'src/ciphers/snow-v.ts',
  '5g': 'src/ciphers/5g/index.ts',
  sosemanuk: 'src/ciphers/sosemanuk.ts',
  salsa: 'src/ciphers/salsa.ts',
  sha2: 'src/hashes/sha2.ts',
  sha3: 'src/hashes/sha3.ts',
  blake2: 'src/hashes/blake2.ts',
  kdf: 'src/keys/kdf.ts',
  box: 'src/keys/box.ts',
  x25519: 'src/keys/x25519.ts',
  'x-wing': 'src/keys/x-wing.ts',
  age: 'src/formats/age/index.ts',
  'age/plugins': 'src/formats/age/plugins/index.ts',
  secretstream: 'src/formats/secretstream/index.ts',
  fallback: 'src/fallback.ts',
  node: 'src/node/index.ts',
};

export const importPathOf = (name: string): string => (name === 'index' ? 'snowmelt' : `snowmelt/${name}`);

export const NODE_ONLY_ENTRIES: readonly string[] = ['age/plugins', 'node'];
