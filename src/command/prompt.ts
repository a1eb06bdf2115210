// Asks for a secret on the terminal itself, so that standard input and output stay free for data.
import { openSync } from 'node:fs';
import { ReadStream, WriteStream } from 'node:tty';
import { Failure } from './messages.js';
import { dieOf, WHOLE_JOB, withCleanExit } from './signals.js';
import { IS_WINDOWS, ignore, isTerminal, STDERR, STDIN } from './system.js';

const control = (letter: string): number => letter.charCodeAt(0) - 64;
const ENTER = [control('M'), control('J')];
const BACKSPACE = [control('H'), 127];
const SPACE = 32;

/** A process that `su -c` or `setsid` started has no terminal of its own, but may still have been handed one. */
function terminalDescriptors(): [number, number] {
  try {
    return [
      openSync(IS_WINDOWS ? '\\\\.\\CONIN$' : '/dev/tty', 'r+'),
      openSync(IS_WINDOWS ? '\\\\.\\CONOUT$' : '/dev/tty', 'r+'),
    ];
  } catch {
    if (isTerminal(STDIN) && isTerminal(STDERR)) return [STDIN, STDERR];
    throw new Failure('A passphrase is needed, and there is no terminal to ask on. A script should use a plain key.');
  }
}

/** Its `key` event gives a byte, or nothing once the terminal is gone. */
function openTerminal(): { keys: ReadStream; screen: WriteStream } {
  const [from, to] = terminalDescriptors();
  function take(key?: number): false {
    keys.emit('key', key);
    // Pauses the stream.
    return false;
  }
  // One byte at a time, so that what follows Enter stays for the next reader.
  const buffer = new Uint8Array(1);
  const keys = new ReadStream(from, { onread: { buffer, callback: () => take(buffer[0]) } } as object);
  for (const ending of ['end', 'error']) keys.on(ending, () => take());
  return { keys, screen: new WriteStream(to).on('error', ignore) };
}

let terminal: ReturnType<typeof openTerminal> | undefined;

/** Node turns the echo off only with raw mode, in which the keys for editing and for signals are ours to handle. */
async function readLine(question: string): Promise<Uint8Array> {
  terminal ??= openTerminal();
  const { keys, screen } = terminal;
  const line: number[] = [];
  function restore(): void {
    keys.setRawMode(false);
    screen.write('\n');
  }
  process.once('exit', restore);
  try {
    // A failure comes as an event. Nothing must be typed with the echo on.
    if (!keys.setRawMode(true).isRaw) throw new Failure("The terminal's echo cannot be turned off.");
    screen.write(question);
    for (;;) {
      const key = await new Promise<number | undefined>((resolve) => keys.once('key', resolve).resume());
      if (key === undefined || (key === control('D') && line.length === 0))
        throw new Failure('No passphrase was given.');
      if (ENTER.includes(key)) return Uint8Array.from(line);
      if (key === control('C')) dieOf('SIGINT', WHOLE_JOB);
      if (key === control('\\') && !IS_WINDOWS) dieOf('SIGQUIT', WHOLE_JOB);
      if (key === control('Z') && !IS_WINDOWS) break;
      edit(line, key);
    }
  } finally {
    process.off('exit', restore);
    restore();
  }
  process.kill(WHOLE_JOB, 'SIGTSTP');
  return readLine(question);
}

function edit(line: number[], key: number): void {
  const dropWhile = (fits: (byte: number) => boolean): void => {
    while (line.length > 0 && fits(line[line.length - 1])) line.pop();
  };
  if (BACKSPACE.includes(key)) {
    // All the bytes of a character in UTF-8.
    dropWhile((byte) => byte >> 6 === 2);
    line.pop();
  } else if (key === control('W')) {
    dropWhile((byte) => byte === SPACE);
    dropWhile((byte) => byte !== SPACE);
  } else if (key === control('U')) line.length = 0;
  else if (key !== control('D')) line.push(key);
}

async function readSecret(question: string): Promise<string> {
  const line = await withCleanExit(() => readLine(question));
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(line);
  } catch {
    throw new Failure('The passphrase is not UTF-8. Set the terminal to that encoding.');
  }
}

export async function askPassphrase(question: string): Promise<string> {
  const passphrase = await readSecret(question);
  if (passphrase === '') throw new Failure('The passphrase is empty.');
  return passphrase;
}

export async function askNewPassphrase(): Promise<string> {
  const passphrase = await askPassphrase('New passphrase: ');
  if ((await readSecret('The same again: ')) !== passphrase) throw new Failure('The two passphrases differ.');
  return passphrase;
}
