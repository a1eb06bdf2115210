// What the command says on standard error.
import { writeSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { isTerminal, STDERR } from './system.js';

/** An error that is already in the user's terms. */
export class Failure extends Error {
  readonly status: number;

  constructor(message: string, { status = 1, cause }: { status?: number; cause?: unknown } = {}) {
    super(message, { cause });
    this.status = status;
  }
}

/** `action` is such as `read "notes.txt"`. An error that is not the system's comes back as it is. */
export function cannot(action: string, error: unknown): unknown {
  const reason = getSystemErrorMap().get((error as NodeJS.ErrnoException | undefined)?.errno ?? 0)?.[1];
  return reason === undefined ? error : new Failure(`Cannot ${action}: ${reason}.`, { cause: error });
}

/** Escapes what could steer a terminal, or reorder the text around it. */
export const harmless = (text: string): string =>
  text.replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, (found) => `\\u{${found.charCodeAt(0).toString(16)}}`);

/** A name for a message. People paste a key where its file's name belongs, and messages end up in logs. */
export function quoted(name: string): string {
  const isSecret = /AGE-(SECRET-KEY|PLUGIN)-[A-Z\d-]{20}|PRIVATE KEY-----/i.test(name);
  return isSecret ? 'a secret key that was given as a name' : `"${harmless(name)}"`;
}

export function say(text: string): void {
  try {
    // Windows' console needs Node's stream to show UTF-8. On a pipe, that stream could lose the text at the exit.
    if (isTerminal(STDERR)) process.stderr.write(text);
    else writeSync(STDERR, text);
  } catch {
    // There is nowhere else to say it.
  }
}

export const warn = (message: string): void => say(`snowmelt: warning: ${message}\n`);
