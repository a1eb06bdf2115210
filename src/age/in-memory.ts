import { isBlob } from '../input/blob.js';
import { asBytes, asUnshrunk, type Bytes, isBytes } from '../input/bytes.js';
import { describe, invalid } from '../input/describe.js';
import { asOptions } from '../input/options.js';
import { allocate } from '../input/output.js';
import { asSignal, throwIfAborted } from '../input/signal.js';
import { asUtf8 } from '../input/text.js';
import { asProgressCallback, SLICE_BYTES, type Transcoder } from '../streams/pump.js';
import { asStore } from '../streams/seekable/source.js';
import { runTask, type Task } from '../turns.js';
import { DECRYPT_OPTIONS, type DecryptOptions, decrypting } from './decrypting.js';
import { ENCRYPT_OPTIONS, Encryption, type EncryptOptions } from './encrypting.js';
import { Keyring } from './keyring.js';

type Data = Bytes | Blob | string;

const BATCH_BYTES = 4 * 2 ** 20;

function asData(data: unknown): Uint8Array | Blob {
  if (typeof data === 'string') return asUtf8('data', data);
  if (isBlob(data)) return data;
  if (isBytes(data)) return asBytes('data', data);
  throw invalid(
    'data',
    'bytes, a Blob or a string',
    describe(data),
    'A stream goes through EncryptStream or DecryptStream.',
  );
}

/** Needs no Web Streams. Like a stream, it pauses for the event loop and the signal. */
async function convertAll(
  data: unknown,
  options: Record<string, unknown>,
  start: () => Transcoder,
): Promise<Uint8Array<ArrayBuffer>> {
  const signal = asSignal(options.signal);
  const onProgress = asProgressCallback(options.onProgress);
  const input = asData(data);
  const store = asStore(input);
  const transcoder = start();
  const parts: Uint8Array[] = [];
  const emit = (part: Uint8Array): void => void parts.push(part);

  function* convert(batch: Uint8Array, offset: number, length: number): Task<void> {
    for (let at = 0; at < length; at += SLICE_BYTES) {
      const end = Math.min(length, at + SLICE_BYTES);
      yield* transcoder.update(asUnshrunk('data', batch, length).subarray(at, end), emit) ?? [];
      onProgress?.(offset + end);
      yield;
    }
  }
  function* finish(): Task<Uint8Array<ArrayBuffer>> {
    yield* transcoder.finish(emit) ?? [];
    const output = allocate(parts.reduce((sum, part) => sum + part.length, 0));
    let at = 0;
    for (const part of parts) {
      output.set(part, at);
      at += part.length;
      part.fill(0);
      yield;
    }
    return output;
  }

  const check = (): void => throwIfAborted(signal);
  try {
    for (let offset = 0; offset < store.size; ) {
      const length = isBlob(input) ? Math.min(BATCH_BYTES, store.size - offset) : store.size;
      const batch = isBlob(input) ? await store.fetch(offset, length, signal) : input;
      await runTask(convert(batch, offset, length), check);
      offset += length;
    }
    return await runTask(finish(), check);
  } catch (error) {
    for (const part of parts) part.fill(0);
    throw error;
  } finally {
    transcoder.destroy();
    if (typeof data === 'string') (input as Uint8Array).fill(0);
  }
}

/** An age file in memory. A string is taken as UTF-8. Leave `data` as it is until the promise settles. */
export async function encrypt(data: Data, options: EncryptOptions): Promise<Uint8Array<ArrayBuffer>> {
  const checked = asOptions(options, ENCRYPT_OPTIONS);
  return convertAll(data, checked, () => new Encryption(checked).transcoder());
}

/** Opens an age file, binary or armored: all of it, or nothing. */
export async function decrypt(data: Data, options: DecryptOptions): Promise<Uint8Array<ArrayBuffer>> {
  const checked = asOptions(options, DECRYPT_OPTIONS);
  return convertAll(data, checked, () => decrypting(new Keyring(checked)));
}
