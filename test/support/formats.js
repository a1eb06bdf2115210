// age and secretstream as synchronous functions of a 32-byte key, for the tables that every stream shares.
import { recipientOf } from 'snowmelt/age';
import { currentBackend } from '../../src/engine/backends.js';
import { MessageChain } from '../../src/engine/operations/secretstream.js';
import { decrypting } from '../../src/formats/age/decrypting.js';
import { Encryption } from '../../src/formats/age/encrypting.js';
import { Keyring } from '../../src/formats/age/keyring.js';
import { toBech32 } from '../../src/formats/age/keys/bech32.js';
import { sealingCodec } from '../../src/formats/secretstream/codec.js';
import { openMessages } from '../../src/formats/secretstream/opening.js';
import { NO_BYTES } from '../../src/input/bytes.js';
import { headerThenChunks } from '../../src/streams/chunks.js';
import { transcode } from './tasks.js';

/** Anything but a key is passed on, for the library to refuse. */
export const identityFor = (key) => (key.length === 32 ? toBech32('age-secret-key-', key) : key);
export const recipientFor = (key) => (key.length === 32 ? recipientOf(identityFor(key)) : key);

export const ageSeal = (key, data, armor) => transcode(new Encryption({ recipients: recipientFor(key), armor }), data);
export const ageOpen = (key, data) => transcode(decrypting(new Keyring({ identities: identityFor(key) })), data);

export function secretstreamSeal(key, data, chunkSize, header = new Uint8Array(24).fill(7)) {
  const chain = new MessageChain(currentBackend(), key, header);
  return transcode(headerThenChunks(header, sealingCodec(chain, NO_BYTES, chunkSize)), data);
}

export function secretstreamOpen(key, data, chunkSize) {
  const chain = new MessageChain(currentBackend(), key, data.subarray(0, 24));
  function* run(pipe) {
    yield* pipe.input.read(24);
    yield* openMessages(pipe, chain, NO_BYTES, chunkSize);
  }
  return transcode({ run, destroy() {} }, data);
}
