// What the command says to its user.
import { writeSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import type { ErrorReason, SnowmeltError } from 'snowmelt';
import { isTerminal, STDERR } from './system.js';

/** An error whose message is already worded for the command's user. */
export class Failure extends Error {
  readonly status: number;

  constructor(message: string, { status = 1, cause }: { status?: number; cause?: unknown } = {}) {
    super(message, { cause });
    this.status = status;
  }
}

/** The fields of a SnowmeltError, where the error has them. */
export const fieldsOf = (error: unknown): Partial<SnowmeltError> => Object(error);

/** Replacements for the library's messages that name its own options and functions. */
const WORDING: Partial<Record<ErrorReason, string>> = {
  'too-many-recipients': 'A file can have at most 1024 recipients.',
  'mixed-recipients':
    'Post-quantum and classical keys cannot be mixed: the file would be only as safe as the classical ones.',
  'needs-post-quantum': "The file's keys are post-quantum, so the new ones must be too.",
  'needs-passphrase': 'The file was encrypted with a passphrase. Leave out -i and -j, to be asked for it.',
  'needs-identity': 'The file was encrypted to recipients, so it needs a secret key. Give its file with -i.',
  'file-changed': 'The input changed while it was read. For a file that is still being written, use cat and a pipe.',
};

export function explain(error: unknown): string {
  const { reason, message = String(error) } = fieldsOf(error);
  return (reason && WORDING[reason]) ?? harmless(message);
}

/**
 * Rewords a system error as "Cannot <action>: <reason>.", for an action like `read "notes.txt"`. Any other error is
 * returned as it is.
 */
export function cannot(action: string, error: unknown): unknown {
  const reason = getSystemErrorMap().get((error as NodeJS.ErrnoException | undefined)?.errno ?? 0)?.[1];
  return reason === undefined ? error : new Failure(`Cannot ${action}: ${reason}.`, { cause: error });
}

/** Escapes the characters that could control a terminal, or reorder the text around them. */
export const harmless = (text: string): string =>
  text.replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, (found) => `\\u{${found.charCodeAt(0).toString(16)}}`);

/**
 * Quotes a name for a message, but hides a secret key. People paste a key in place of a file name, and messages end up
 * in logs.
 */
export function quoted(name: string): string {
  const isSecret = /AGE-SECRET-KEY-[A-Z\d-]{20}|AGE-PLUGIN-\S+-1[A-Z\d]{6}|PRIVATE KEY-----/i.test(name);
  return isSecret ? 'a secret key that was given as a name' : `"${harmless(name)}"`;
}

export function say(text: string): void {
  try {
    // Windows' console needs Node's stream to show UTF-8. On a pipe, that stream could lose the text at the exit.
    if (isTerminal(STDERR)) process.stderr.write(text);
    else writeSync(STDERR, text);
  } catch {
    // If standard error fails, there is nowhere left to report that.
  }
}

export const warn = (message: string): void => say(`snowmelt: warning: ${message}\n`);

export function print(text: string | Uint8Array): Promise<void> {
  return new Promise((resolve, reject) => {
    const settle = (error?: unknown): void => (error ? reject(cannot('write standard output', error)) : resolve());
    process.stdout.on('error', settle).write(text, settle);
  });
}
