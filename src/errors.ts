/** More codes may be added. */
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

/** Narrows a `code` down, for a program that words its own messages. More reasons may be added. */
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

export interface SnowmeltErrorOptions {
  cause?: unknown;
  httpStatus?: number | undefined;
}

/** Every refusal. Branch on `code`; the message may change, and never holds a key or plaintext. */
export class SnowmeltError extends Error {
  override readonly name = 'SnowmeltError';
  declare readonly code: ErrorCode;
  /** The server's status, if one caused this. It is not named `status`, which web frameworks send on to their clients. */
  declare readonly httpStatus?: number;
  /** Set where one `code` has causes that need different advice. */
  declare readonly reason?: ErrorReason;
  /** The line of key text at fault, counted from 1. */
  declare readonly line?: number;

  constructor(code: ErrorCode, message: string, options?: SnowmeltErrorOptions) {
    super(message, options);
    this.code = code;
    if (options?.httpStatus !== undefined) this.httpStatus = options.httpStatus;
  }
}

/** Gives an error its `reason`, if there is one. */
export const because = (reason: ErrorReason | undefined, error: SnowmeltError): SnowmeltError =>
  reason ? Object.assign(error, { reason }) : error;

/** The message of an error that shows something to be unusable. A stack overflow shows no such thing, and is thrown on. */
export function causeOf(error: unknown): string {
  const message = `${(error as Error | undefined)?.message}`;
  // No regular expression, since V8 can end the process when it compiles one at the end of the stack.
  if (message.includes('call stack') || message.includes('recursion')) throw error;
  return message;
}
