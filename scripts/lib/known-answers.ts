// What each module must compute on first use. Keys, nonces and inputs are the bytes 0, 1, 2 and so on, modulo 251.
// The lengths reach the widest kernels, and leave a tail. test/engine/known-answers.test.js derives each checksum.
import { ALGORITHMS } from './exports.js';
import { LAYOUT } from './layout.js';

export interface KnownAnswer {
  readonly algorithm: string;
  /** The request's fields, by their names in LAYOUT. */
  readonly request: Readonly<Record<string, number>>;
  /** A batch's table, which ends the input. No word of it may be 0. */
  readonly table?: readonly number[];
  readonly checksum: number;
}

const { STEP_SET_KEY, STEP_START, STEP_ABSORB, STEP_ENCRYPT, STEP_DECRYPT, STEP_SQUEEZE, STEP_TAG, STEP_PERFORM } =
  LAYOUT;
export const LENGTH = 1296;

const cipher = (NONCE_LENGTH: number, STEPS: number, VARIANT = 0): KnownAnswer['request'] => ({
  STEPS: STEP_SET_KEY | STEP_START | STEPS,
  IN_LENGTH: LENGTH,
  OUT_LENGTH: LENGTH + (STEPS & STEP_TAG ? 16 : 0),
  VARIANT,
  KEY_LENGTH: 32,
  NONCE_LENGTH,
  MESSAGE_LENGTH: LENGTH,
});

const SEAL = STEP_ENCRYPT | STEP_TAG;

const hash = (length: number, VARIANT = 0): KnownAnswer['request'] => ({
  STEPS: STEP_START | STEP_ABSORB | STEP_SQUEEZE,
  IN_LENGTH: length,
  OUT_LENGTH: length,
  VARIANT,
});

const operation = (IN_LENGTH: number, OUT_LENGTH: number, fields: KnownAnswer['request']): KnownAnswer['request'] => ({
  STEPS: STEP_PERFORM,
  IN_LENGTH,
  OUT_LENGTH,
  ...fields,
});

const onePass = (step: number): KnownAnswer['request'] => ({
  ...cipher(8, step),
  IN_LENGTH: 32,
  OUT_LENGTH: 32,
  MESSAGE_LENGTH: 32,
});

/** Both passes of a password hash, over a small table. */
const table = (length: number, TURN_COUNT: number, VARIANT = 1): KnownAnswer['request'] =>
  operation(length, length, { VARIANT, PASS_COUNT: 2, TURN_COUNT });

export const KNOWN_ANSWERS: readonly KnownAnswer[] = [
  { algorithm: 'chacha', request: cipher(12, STEP_ENCRYPT, 20), checksum: 0x9ffc5a28 },
  {
    algorithm: 'poly1305',
    request: { STEPS: STEP_SET_KEY | STEP_ABSORB | STEP_TAG, IN_LENGTH: LENGTH, OUT_LENGTH: 16, KEY_LENGTH: 32 },
    checksum: 0xa2fe6f01,
  },
  { algorithm: 'chacha_poly1305', request: cipher(12, SEAL), checksum: 0x78e6af26 },
  { algorithm: 'age_aead', request: cipher(12, SEAL), checksum: 0x78e6af26 },
  // GCM's batches have no kernels of their own in wasm, and leave bytes that differ between the addon's backends.
  {
    algorithm: 'chacha_poly1305_packets',
    request: { STEPS: LAYOUT.STEP_EACH_ENTRY, IN_LENGTH: 352, OUT_LENGTH: 352, ENTRY_COUNT: 1 },
    table: [128, 192, 16, 1],
    checksum: 0xd7dfef9d,
  },
  { algorithm: 'aes_gcm', request: cipher(12, SEAL), checksum: 0x5a544387 },
  { algorithm: 'aes_cbc', request: cipher(16, STEP_DECRYPT), checksum: 0x06399ee3 },
  { algorithm: 'snow_v_gcm', request: cipher(16, SEAL), checksum: 0xd60062cb },
  { algorithm: 'secretbox', request: cipher(24, SEAL, 20), checksum: 0x0d166f27 },
  { algorithm: 'sosemanuk', request: cipher(16, STEP_ENCRYPT), checksum: 0x7a98d465 },
  { algorithm: 'sponge', request: hash(400, 0x1fa8), checksum: 0xa5dfcb9b },
  { algorithm: 'x25519', request: operation(32, 32, { KEY_LENGTH: 32 }), checksum: 0x418f884a },
  { algorithm: 'secretstream', request: cipher(24, SEAL), checksum: 0xa6e3d13a },
  { algorithm: 'ml_kem_generate_key', request: operation(0, 2400, { KEY_LENGTH: 64 }), checksum: 0xa758a0ea },
  { algorithm: 'ml_kem_sponge', request: hash(400, 0x1fa8), checksum: 0xa5dfcb9b },
  { algorithm: 'scrypt', request: table(768, 8), checksum: 0x008a0bc9 },
  // One lane of Argon2id.
  { algorithm: 'argon2', request: table(10240, 16, 0x2000001), checksum: 0x4eef44fc },
  { algorithm: 'hmac_sha256', request: hash(LENGTH), checksum: 0x057fd9fd },
  { algorithm: 'hmac_sha512', request: hash(LENGTH), checksum: 0xe545939f },
  { algorithm: 'blake2b', request: hash(400, 64), checksum: 0xc698a7c2 },
  { algorithm: 'compare', request: operation(42, 0, { IS_LAST: 1 }), checksum: 0x811c9dc6 },
  { algorithm: 'aegis', request: cipher(16, SEAL, 16), checksum: 0xf93813bf },
  {
    algorithm: 'aegis',
    request: { ...cipher(32, SEAL, 32), OUT_LENGTH: LENGTH + 32, TAG_LENGTH: 32 },
    checksum: 0xca80c5c7,
  },
  { algorithm: 'aes_gcm_siv', request: cipher(12, STEP_ABSORB | SEAL), checksum: 0x949b11a4 },
  { algorithm: 'aes_ccm', request: cipher(12, SEAL), checksum: 0x1e9bb930 },
  // One pass in each direction.
  { algorithm: 'aes_key_wrap', request: onePass(STEP_ENCRYPT), checksum: 0xd281512f },
  { algorithm: 'aes_key_wrap', request: onePass(STEP_DECRYPT), checksum: 0x02572868 },
  { algorithm: 'snow_5g_aead', request: { ...cipher(16, SEAL), MESSAGE_LENGTH: 8 * LENGTH }, checksum: 0x584927f1 },
  { algorithm: 'aes_5g_aead', request: { ...cipher(16, SEAL), MESSAGE_LENGTH: 8 * LENGTH }, checksum: 0x7992c6eb },
  {
    algorithm: 'aes_5g_cmac',
    request: { ...cipher(8, STEP_ABSORB | STEP_TAG), IN_LENGTH: 40, OUT_LENGTH: 16, AAD_LENGTH: 8 * 40 },
    checksum: 0xcec49bb5,
  },
];

/** In the form of src/engine/engine.ts. */
export function knownAnswersOf(family: string): [number[], number][] {
  return KNOWN_ANSWERS.flatMap(({ algorithm, request, table = [], checksum }) => {
    const entry = ALGORITHMS.find(({ name }) => name === algorithm);
    if (entry?.family !== family) return [];
    const words = [entry.id];
    for (const [name, value] of Object.entries(request)) words[LAYOUT[name]] = value;
    for (const [i, word] of table.entries())
      words[(LAYOUT.WINDOW_AT + request.IN_LENGTH) / 4 - table.length + i] = word;
    return [[Array.from(words, (word) => word ?? 0), checksum]];
  });
}
