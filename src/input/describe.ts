import { SnowmeltError } from '../errors.js';

/** The built-in kind of an object, such as `Blob`, whichever realm made it. */
export function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice(8, -1);
}

/** Names a value's type but never its content, which could be secret. */
export function describe(value: unknown): string {
  if (value === null || value === undefined) return String(value);
  const kind = typeof value === 'object' ? kindOf(value) : typeof value;
  return `${/^[aeio]/i.test(kind) ? 'an' : 'a'} ${kind}`;
}

export function invalid(name: string, expected: string, got: string, hint?: string): SnowmeltError {
  return new SnowmeltError('INVALID_ARGUMENT', `${name} must be ${expected}, but got ${got}.${hint ? ` ${hint}` : ''}`);
}
