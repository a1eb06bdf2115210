// Reads from and writes to the terminal itself, so that standard input and output stay free for data.
import { openSync, read } from 'node:fs';
import { ReadStream, WriteStream } from 'node:tty';
import { Failure } from './messages.js';
import { dieOf, WHOLE_JOB, withCleanExit } from './signals.js';
import { IS_WINDOWS, ignore, isTerminal, STDERR, STDIN } from './system.js';
import { leaveTerminalAsItIs } from './terminal.js';

const control = (letter: string): number => letter.charCodeAt(0) - 64;
const LINE_FEED = control('J');
const ENTER = [control('M'), LINE_FEED];
const BACKSPACE = [control('H'), 127];
const SPACE = 32;
/** Linux delivers a Ctrl-D that was typed before the prompt as a zero. */
const END_OF_INPUT = [control('D'), 0];

/**
 * A process that `su -c` or `setsid` started has no controlling terminal, but its standard streams may still be a
 * terminal.
 */
function terminalDescriptors(): [number, number] {
  try {
    return [
      openSync(IS_WINDOWS ? '\\\\.\\CONIN$' : '/dev/tty', 'r+'),
      openSync(IS_WINDOWS ? '\\\\.\\CONOUT$' : '/dev/tty', 'r+'),
    ];
  } catch {
    if (isTerminal(STDIN) && isTerminal(STDERR)) return [STDIN, STDERR];
    throw new Failure(
      'There is no terminal to show a prompt on. In a script, use a key without a passphrase, or -j batchpass.',
    );
  }
}

interface Terminal {
  readonly keys: ReadStream;
  readonly screen: WriteStream;
  /**
   * Reads a single byte, so that what follows Enter is left for the next reader. Gives undefined once the terminal is
   * gone.
   */
  nextKey(): Promise<number | undefined>;
}

function openTerminal(): Terminal {
  const [from, to] = terminalDescriptors();
  leaveTerminalAsItIs();
  const buffer = new Uint8Array(1);
  let settle: (key?: number) => void = ignore;
  function callback(): false {
    settle(buffer[0]);
    // Pauses the stream.
    return false;
  }
  const keys = new ReadStream(from, { onread: { buffer, callback } } as object);
  for (const ending of ['end', 'error']) keys.on(ending, () => settle());
  const nextKey = (): Promise<number | undefined> =>
    new Promise((resolve) => {
      settle = resolve;
      // Bun's stream lacks `onread`. In Node, a read that blocks would keep the process from exiting.
      if ('Bun' in globalThis)
        read(from, buffer, 0, 1, null, (_, length) => settle(length > 0 ? buffer[0] : undefined));
      else keys.resume();
    });
  return { keys, screen: new WriteStream(to).on('error', ignore), nextKey };
}

let terminal: Terminal | undefined;
let followsPaste = false;

/**
 * Makes the next prompt skip leading blank lines and a Ctrl-D. Reading pasted armor stops at its last line, so whatever
 * was typed after that would reach the prompt.
 */
export function expectEndOfPaste(): void {
  followsPaste = true;
}

function isEndOfPaste(key: number): boolean {
  const isSkipped = followsPaste && (key === LINE_FEED || END_OF_INPUT.includes(key));
  followsPaste &&= key === LINE_FEED;
  return isSkipped;
}

const isInsideCharacter = (byte: number): boolean => byte >> 6 === 2;

/** Applies one key to `line`. Returns what to write to the terminal to show the change. */
function edit(line: number[], key: number): string | Uint8Array {
  const before = [...line];
  const dropWhile = (fits: (byte: number) => boolean): void => {
    while (line.length > 0 && fits(line[line.length - 1])) line.pop();
  };
  if (BACKSPACE.includes(key)) {
    dropWhile(isInsideCharacter);
    line.pop();
  } else if (key === control('W')) {
    dropWhile((byte) => byte === SPACE);
    dropWhile((byte) => byte !== SPACE);
  } else if (key === control('U')) line.length = 0;
  else if (!END_OF_INPUT.includes(key)) line.push(key);
  if (line.length > before.length) return key < SPACE ? '?' : Uint8Array.of(key);
  return '\b \b'.repeat(before.slice(line.length).filter((byte) => !isInsideCharacter(byte)).length);
}

export interface Question {
  readonly text: string;
  /** Whether the answer is shown as it is typed. */
  readonly isPublic?: boolean;
  /** If given, the answer is the first of these characters that is typed, with no Enter. */
  readonly choices?: string;
}

/**
 * Reads an answer, or returns undefined after Ctrl-Z. Node can turn the echo off only with raw mode, in which the
 * terminal no longer handles the keys for editing and signals. So they are handled here.
 */
async function readKeys({ screen, nextKey }: Terminal, { isPublic, choices }: Question): Promise<number[] | undefined> {
  const line: number[] = [];
  for (;;) {
    const key = await nextKey();
    if (key !== undefined && isEndOfPaste(key)) continue;
    if (key === undefined || (END_OF_INPUT.includes(key) && line.length === 0))
      throw new Failure('No answer was given.');
    if (key === control('C')) dieOf('SIGINT', WHOLE_JOB);
    if (key === control('\\') && !IS_WINDOWS) dieOf('SIGQUIT', WHOLE_JOB);
    if (key === control('Z') && !IS_WINDOWS) return undefined;
    if (choices?.includes(String.fromCharCode(key))) return [key];
    if (choices) continue;
    if (ENTER.includes(key)) return line;
    const change = edit(line, key);
    if (isPublic) screen.write(change);
  }
}

async function askOnce(question: Question): Promise<number[] | undefined> {
  terminal ??= openTerminal();
  const { keys, screen } = terminal;
  function restore(): void {
    keys.setRawMode(false);
    screen.write('\n');
  }
  process.prependOnceListener('exit', restore);
  try {
    // setRawMode reports a failure as an event, so its result is checked. Nothing must be typed with the echo on.
    if (!keys.setRawMode(true).isRaw) throw new Failure("The terminal's echo cannot be turned off.");
    screen.write(`${question.text} `);
    return await readKeys(terminal, question);
  } finally {
    process.off('exit', restore);
    restore();
  }
}

export async function ask(question: Question): Promise<Uint8Array> {
  for (;;) {
    const answer = await withCleanExit(() => askOnce(question));
    if (answer) return Uint8Array.from(answer);
    process.kill(WHOLE_JOB, 'SIGTSTP');
  }
}

/** Shows a secret. Standard error will not do for that, since it may go to a log. */
export function showOnTerminal(text: string): Promise<void> {
  terminal ??= openTerminal();
  const { screen } = terminal;
  return new Promise((resolve, reject) => {
    screen.write(text, (error) => (error ? reject(new Failure('Cannot write to the terminal.')) : resolve()));
  });
}
