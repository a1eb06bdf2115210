// biome-ignore-all lint/suspicious/noTsIgnore: it goes into the published types, which may or may not have an error
import { SnowmeltError } from '../errors.js';
import { asBytes } from '../input/bytes.js';
import { refuseOptions } from '../input/options.js';
import { asUnusedPair, type TransformPair } from './arguments.js';
import { ignore, nodeStreams } from './system.js';

/**
 * Node's `Duplex` class from `node:stream`, which `toDuplex` returns. Without `@types/node`, this type is `any`.
 *
 * @ts-ignore A program without Node's types must still be able to import the rest of `snowmelt/node`. */
export type NodeDuplex = import('node:stream').Duplex;

/** Node treats a falsy reason as success, so such a reason is replaced with an error. */
const asError = (reason: unknown): Error =>
  (reason as Error) || new SnowmeltError('INTERRUPTED', 'The stream was stopped, with no reason given.');

/**
 * Wraps a `{ readable, writable }` pair, such as an `EncryptStream`, as a Node `Duplex` for `pipeline`. If the input is
 * damaged, the `Duplex` delivers all the authentic data first, and then the error. Destroying the `Duplex` cancels the
 * pair.
 *
 * Use it instead of `Duplex.fromWeb`, which drops its buffered data on an error, and in Node 20 can turn the error into
 * an uncaught exception.
 *
 * @param stream An unused pair. This call locks both of its ends.
 * @throws `INVALID_ARGUMENT` if `stream` is not such a pair, is locked or was already used, or if options are passed.
 * The `Duplex` emits the pair's own error, or `INTERRUPTED` if the pair was stopped without a reason.
 * @example
 * ```js
 * import { createReadStream, createWriteStream } from 'node:fs';
 * import { pipeline } from 'node:stream/promises';
 * import { createGzip } from 'node:zlib';
 * import { EncryptStream, generateIdentity } from 'snowmelt/age';
 * import { toDuplex } from 'snowmelt/node';
 *
 * const { recipient } = generateIdentity();
 * const encrypting = toDuplex(new EncryptStream({ recipients: recipient }));
 * await pipeline(createReadStream('server.log'), createGzip(), encrypting, createWriteStream('server.log.gz.age'));
 * ```
 */
export function toDuplex(stream: TransformPair): NodeDuplex;
export function toDuplex(stream: TransformPair, options?: unknown): NodeDuplex {
  refuseOptions(options);
  const { readable, writable } = asUnusedPair(stream);
  const reader = readable.getReader();
  const writer = writable.getWriter();
  let [isReading, hasEnded] = [false, false];
  /**
   * A failed write. Its callback is delayed until the Duplex is destroyed, since calling it would destroy the Duplex.
   */
  let failedWrite: { error: Error; callback(error: Error): void } | undefined;

  /**
   * Called outside the promise chain, so that an error thrown by a listener is an uncaught exception, as with any
   * stream.
   */
  function deliver(result: Uint8Array | null | { reason: unknown }): void {
    [isReading, hasEnded] = [false, result === null];
    if (hasEnded && failedWrite)
      duplex.destroy(failedWrite.error); // Not secret.
    else if (result && 'reason' in result)
      duplex.destroy(asError(result.reason)); // Not secret.
    else duplex.push(result);
  }

  async function nextBytes(): Promise<Uint8Array | null> {
    const { done, value } = await reader.read();
    const bytes = done ? null : asBytes("The stream's output", value);
    return bytes?.length === 0 ? nextBytes() : bytes;
  }

  function read(): void {
    if (!isReading)
      nextBytes()
        .catch((reason) => ({ reason }))
        .then((result) => process.nextTick(deliver, result));
    isReading = true;
  }

  /**
   * After a failure, the readable end fails too, following its last good chunk. If the Duplex has nothing buffered,
   * this starts the read that finds the error.
   */
  const surfaceFailure = (): void => void (duplex.readableLength === 0 && read());

  function answer(write: Promise<void>, callback: (error?: Error | null) => void): void {
    write.then(
      () => process.nextTick(callback),
      (reason) => {
        if (duplex.destroyed || hasEnded) return callback(asError(reason));
        failedWrite = { error: asError(reason), callback };
        surfaceFailure();
      },
    );
  }

  const duplex = new (nodeStreams().Duplex)({
    // Destroying a Duplex drops what it has buffered. With no buffer, it asks for more only once its reader has had all.
    readableHighWaterMark: 0,
    read,
    write: (chunk, _, callback) => answer(writer.write(chunk), callback),
    final: (callback) => answer(writer.close(), callback),
    destroy(error, callback) {
      writer.abort(error ?? undefined).catch(ignore);
      reader.cancel(error ?? undefined).catch(ignore);
      failedWrite?.callback(error ?? failedWrite.error);
      callback(error);
    },
  });
  reader.closed.catch(surfaceFailure);
  return duplex;
}
