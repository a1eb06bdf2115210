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
  | 'INTERRUPTED';

/** Every refusal. Branch on `code`; the message may change, and never holds a key or plaintext. */
export class SnowmeltError extends Error {
  override readonly name = 'SnowmeltError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}

/** The message of an error that shows something to be unusable. A stack overflow shows no such thing, and is thrown on. */
export function causeOf(error: unknown): string {
  const message = `${(error as Error | undefined)?.message}`;
  if (/call stack|recursion/.test(message)) throw error;
  return message;
}
