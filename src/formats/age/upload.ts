import { type Backend, currentBackend } from '../../engine/backends.js';
import { SHA256 } from '../../hashes/sha256.js';
import type { Bytes } from '../../input/bytes.js';
import { joinBytes } from '../../input/join.js';
import { asOptions } from '../../input/options.js';
import { randomBytes } from '../../random.js';
import { Secrets } from '../../secrets.js';
import type { SeekableSource } from '../../seekable/source.js';
import { Store } from '../../seekable/store.js';
import { UPLOAD_PURPOSE } from '../../seekable/upload/fingerprints.js';
import { readToken, type TokenKind } from '../../seekable/upload/token.js';
import { openUpload, type ResumableReader, type UploadFile } from '../../seekable/upload/upload.js';
import { asPipeOptions, type StreamOptions } from '../../streams/pipe.js';
import { runTask } from '../../turns.js';
import { MAX_HEADER_BYTES, NONCE_BYTES } from './header.js';
import { payloadKey, sealingCodec } from './payload.js';
import { RECIPIENT_OPTIONS, RecipientSet, type ToRecipients, type WithPassphrase } from './recipient-set.js';
import { deriveKey, FILE_KEY_BYTES } from './stanzas/wrapping.js';

export type EncryptSeekableOptions = (ToRecipients | WithPassphrase) & StreamOptions;

/** Its body is the file's key, then its header and nonce. */
const TOKEN: TokenKind = {
  hash: SHA256,
  number: 2,
  maker: 'encryptSeekable',
  minBodyBytes: FILE_KEY_BYTES + NONCE_BYTES,
  maxBodyBytes: FILE_KEY_BYTES + MAX_HEADER_BYTES + NONCE_BYTES,
};

function fileOf(backend: Backend, tokenBody: Uint8Array, store: Store, secrets: Secrets): UploadFile {
  const fileKey = tokenBody.subarray(0, FILE_KEY_BYTES);
  const nonce = tokenBody.subarray(-NONCE_BYTES);
  return {
    store,
    backend,
    header: tokenBody.subarray(FILE_KEY_BYTES),
    macKey: secrets.hold(deriveKey(backend, fileKey, nonce, UPLOAD_PURPOSE)),
    codec: sealingCodec(payloadKey(backend, 'seal', fileKey, nonce)),
    tokenKind: TOKEN,
    tokenBody,
  };
}

/** An age file, to be read in parts and in any order. It reads the whole source first. Its token opens the file. */
export async function encryptSeekable(
  source: Bytes | Blob | SeekableSource,
  options: EncryptSeekableOptions,
): Promise<ResumableReader> {
  const checked = asOptions(options, [...RECIPIENT_OPTIONS, 'signal', 'onProgress']);
  const pipeOptions = asPipeOptions(checked);
  const store = new Store(source, 'plaintext');
  const recipients = new RecipientSet(checked);
  const secrets = new Secrets();
  try {
    const fileKey = secrets.hold(randomBytes(FILE_KEY_BYTES));
    const header = await runTask(recipients.header(fileKey), pipeOptions.signal);
    const tokenBody = secrets.hold(joinBytes([fileKey, header, randomBytes(NONCE_BYTES)]));
    return await openUpload(fileOf(recipients.backend, tokenBody, store, secrets), pipeOptions);
  } finally {
    secrets.wipe();
    recipients.destroy();
  }
}

/** The same bytes again, for the same recipients, in any process. It reads the whole source first, and refuses one that has changed. */
export async function resumeEncrypt(
  source: Bytes | Blob | SeekableSource,
  token: Bytes,
  options?: StreamOptions,
): Promise<ResumableReader> {
  const pipeOptions = asPipeOptions(asOptions(options, ['signal', 'onProgress']));
  const store = new Store(source, 'plaintext');
  const secrets = new Secrets();
  try {
    const earlier = readToken(TOKEN, token, secrets);
    return await openUpload(fileOf(currentBackend(), earlier.body, store, secrets), pipeOptions, earlier);
  } finally {
    secrets.wipe();
  }
}
