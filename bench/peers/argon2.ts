// Apart from portable.ts, whose peers need wasm.
export { argon2id as nobleArgon2id } from '@noble/hashes/argon2.js';
