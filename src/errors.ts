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
  | 'SOURCE_FAILED';

/** Every refusal. Branch on `code`; the message may change, and never holds a key or plaintext. */
export class SnowmeltError extends Error {
  override readonly name = 'SnowmeltError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}
