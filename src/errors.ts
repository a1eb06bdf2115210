/**
 * What went wrong: the `code` of a `SnowmeltError`. Later releases may add codes.
 *
 * - `INVALID_ARGUMENT`: a wrong type, length, option or key text, or an X25519 public key of low order.
 * - `WRONG_KEY`: a stream's header, an upload's token or a protected key does not match the key, context, passphrase or
 *   identities.
 * - `AUTH_FAILED`: a tag or MAC is wrong. In a stream, the message gives the chunk and its offset.
 * - `BAD_PADDING`: the padding of AES-CBC is wrong. Never let the sender learn of this error.
 * - `TRUNCATED`: the stream ends early. Where that cannot be told from damage, the code is `AUTH_FAILED`.
 * - `MALFORMED`: the data is not in the expected format, or has bytes after its end.
 * - `LIMIT_EXCEEDED`: a keystream or counter has run out, or something is too large, such as a message, a header, a
 *   work factor or an array.
 * - `DESTROYED`: an object was used after `destroy()` or `digest()`, or a secretstream after its `'final'` message.
 * - `UNSUPPORTED`: a backend, a runtime feature or a type of key is not available. The message says what to do.
 * - `SOURCE_FAILED`: a source or input file cannot be read, as after a short read, a failed request or a change to the
 *   file.
 * - `PLUGIN_FAILED`: an age plugin reported an error, ended early or broke the protocol.
 * - `INTERRUPTED`: a Web Worker died, an argument changed or called snowmelt in the middle of a call, or a `Duplex` was
 *   stopped with no reason. It is safe to try again.
 */
export type ErrorCode =
  | 'INVALID_ARGUMENT'
  | 'WRONG_KEY'
  | 'AUTH_FAILED'
  | 'BAD_PADDING'
  | 'TRUNCATED'
  | 'MALFORMED'
  | 'LIMIT_EXCEEDED'
  | 'DESTROYED'
  | 'UNSUPPORTED'
  | 'SOURCE_FAILED'
  | 'PLUGIN_FAILED'
  | 'INTERRUPTED';

/**
 * The `reason` of a `SnowmeltError`: a more exact cause than its `code`, for a program that writes its own messages.
 * Later releases may add reasons.
 *
 * - `no-key`: the key text contains no key.
 * - `not-a-key`: a line of the key text is not a key.
 * - `needs-plugin`: the key belongs to an age plugin, so it needs `snowmelt/age/plugins`.
 * - `protected-pem`: the private key is in a passphrase-protected PEM format that snowmelt does not read.
 * - `too-many-recipients`: there are more recipients than one file may have.
 * - `mixed-recipients`: post-quantum and classical recipients were given together.
 * - `needs-post-quantum`: the file's recipients are post-quantum, so its new recipients must be too.
 * - `needs-passphrase`: the file was encrypted with a passphrase, and none was given.
 * - `needs-identity`: the file was encrypted to recipients, and only a passphrase was given.
 * - `wrong-passphrase`: the passphrase is wrong.
 * - `file-changed`: the input file changed while it was being read.
 */
export type ErrorReason =
  | 'no-key'
  | 'not-a-key'
  | 'needs-plugin'
  | 'protected-pem'
  | 'too-many-recipients'
  | 'mixed-recipients'
  | 'needs-post-quantum'
  | 'needs-passphrase'
  | 'needs-identity'
  | 'wrong-passphrase'
  | 'file-changed';

/** The options of the `SnowmeltError` constructor. */
export interface SnowmeltErrorOptions {
  /** The error that led to this one. It becomes the standard `cause` property. */
  cause?: unknown;
  /** The HTTP status of the response that caused the error, if there was one. */
  httpStatus?: number | undefined;
}

/**
 * The error that snowmelt throws. Check its `code` to find out what went wrong. The message is for people: it may
 * change between releases, and never contains a key or plaintext.
 *
 * Errors from your own source, sink or file system are not wrapped in this class. They reach you unchanged.
 *
 * @example
 * ```js
 * import { randomBytes, SnowmeltError, withRandomNonce } from 'snowmelt';
 * import { xchacha20Poly1305 } from 'snowmelt/chacha';
 *
 * const cipher = withRandomNonce(xchacha20Poly1305);
 * const sealed = cipher.seal(randomBytes(32), new TextEncoder().encode('hello'));
 * try {
 *   cipher.open(randomBytes(32), sealed); // the wrong key
 * } catch (error) {
 *   if (!(error instanceof SnowmeltError)) throw error;
 *   console.log(error.code); // AUTH_FAILED
 * }
 * ```
 */
export class SnowmeltError extends Error {
  /** Always `'SnowmeltError'`. */
  override readonly name = 'SnowmeltError';
  /** What went wrong, such as `'AUTH_FAILED'`. Check this, not the message. `ErrorCode` explains each code. */
  declare readonly code: ErrorCode;
  /**
   * The HTTP status of the response that caused this error, if there was one. It is not named `status`, because web
   * frameworks would send that on to their own clients.
   */
  declare readonly httpStatus?: number;
  /** A more exact cause than `code`. It is set only where one code has several causes that need different advice. */
  declare readonly reason?: ErrorReason;
  /** The number of the line of key text that caused this error, counted from 1, if there was one. */
  declare readonly line?: number;

  /** Creates an error with a `code` and a message for people to read. */
  constructor(code: ErrorCode, message: string, options?: SnowmeltErrorOptions) {
    super(message, options);
    this.code = code;
    if (options?.httpStatus !== undefined) this.httpStatus = options.httpStatus;
  }
}

/** Gives an error its `reason`, if there is one. */
export const because = (reason: ErrorReason | undefined, error: SnowmeltError): SnowmeltError =>
  reason ? Object.assign(error, { reason }) : error;

/**
 * Returns the message of an error that shows that a feature, such as the addon, is unusable. A stack overflow says
 * nothing about the feature, so it is thrown again.
 */
export function causeOf(error: unknown): string {
  const message = `${(error as Error | undefined)?.message}`;
  // This avoids a regular expression, because V8 can crash the process if it compiles one when the stack is nearly
  // full.
  if (message.includes('call stack') || message.includes('recursion')) throw error;
  return message;
}
