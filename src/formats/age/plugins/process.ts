// A plugin as a process: finding it, exchanging stanzas with it, and ending it.
import { type ChildProcess, spawn } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, isAbsolute, join } from 'node:path';
import type { Readable } from 'node:stream';
import { SnowmeltError } from '../../../errors.js';
import { invalid } from '../../../input/describe.js';
import { cleanUpAtExit } from '../../../node/exit-cleanup.js';
import { ignore } from '../../../node/system.js';
import { MAX_HEADER_BYTES, MAX_STANZAS, type Stanza, stanzaText } from '../header.js';
import { StanzaReader } from '../stanza-reader.js';

/** Enough for the stanzas of the largest header, and as many prompts. */
const MAX_MESSAGES = 2 * MAX_STANZAS;
/** How long a plugin gets to exit before it is killed, and how long its last output gets to arrive. */
const GRACE_MS = 1000;

/** `problem` is the rest of a sentence that starts with the program's name. */
export const pluginFailed = (program: string, problem: string, cause?: unknown): SnowmeltError =>
  new SnowmeltError('PLUGIN_FAILED', `${program} ${problem}.`, cause === undefined ? undefined : { cause });

/**
 * The absolute folders of PATH. An empty or relative entry would search the working folder, which may hold a stranger's
 * files.
 */
const searchPath = (): string[] =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => folder.replace(/^"(.*)"$/, '$1'))
    .filter((folder) => isAbsolute(folder));

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** On Windows, only an .exe file is looked for, since a .bat or .cmd file would need a shell. */
function find(program: string): string {
  const file = process.platform === 'win32' ? `${program}.exe` : program;
  const path = searchPath()
    .map((folder) => join(folder, file))
    .find(isProgram);
  if (path) return path;
  throw new SnowmeltError(
    'UNSUPPORTED',
    `${program} is needed, and is not in any folder of PATH. Install that plugin.`,
  );
}

/**
 * A plugin's standard error is dropped, since it may show keys. Node passes no other file descriptor to a child by
 * default. The one that AGE_PASSPHRASE_FD names is passed, because age-plugin-batchpass reads its passphrase from it.
 */
function descriptors(program: string): ('pipe' | 'ignore' | number)[] {
  const wanted = Number(/^\d{1,4}$/.exec(process.env.AGE_PASSPHRASE_FD ?? '') ?? Number.NaN);
  // The plugin would wait for its passphrase on one of the protocol's pipes.
  if (wanted < 3 && program === 'age-plugin-batchpass') throw invalid('AGE_PASSPHRASE_FD', '3 or more', `${wanted}`);
  return ['pipe', 'pipe', 'ignore', ...(wanted >= 3 ? [...Array(wanted - 3).fill('ignore'), wanted] : [])];
}

function start(program: string, protocol: string): ChildProcess {
  const [path, stdio] = [find(program), descriptors(program)];
  try {
    return spawn(path, [`--age-plugin=${protocol}`], {
      cwd: tmpdir(),
      env: { ...process.env, PATH: searchPath().join(delimiter) },
      stdio,
    });
  } catch (error) {
    throw pluginFailed(program, `could not be started (${Object(error).code})`, error);
  }
}

export class PluginProcess {
  readonly #program: string;
  readonly #child: ChildProcess;
  /** Resolves when the process has ended, with words for an error message that say how. */
  readonly #ending: Promise<string>;

  constructor(program: string, protocol: 'recipient-v1' | 'identity-v1') {
    const child = start(program, protocol);
    [this.#program, this.#child] = [program, child];
    const forget = cleanUpAtExit(() => this.#kill('SIGKILL'));
    // Write errors are ignored: if a plugin stops reading, its output shows what went wrong.
    child.stdin?.on('error', ignore);
    this.#ending = new Promise<string>((resolve) => {
      child.on('error', (error) => resolve(`could not be started (${Object(error).code})`));
      child.on('exit', (status, signal) => resolve(`ended before it was done (${signal ?? `exit status ${status}`})`));
    }).finally(() => {
      forget();
      // A program that the plugin started may keep the pipe open.
      setTimeout(() => child.stdout?.destroy(), GRACE_MS).unref(); // Not secret.
    });
  }

  send(type: string, args: readonly string[] = [], body: Uint8Array = new Uint8Array(0)): void {
    this.#child.stdin?.write(stanzaText({ type, args, body }));
  }

  /** Yields the messages that the plugin sends, until its `done` message. */
  async *messages(): AsyncGenerator<Stanza> {
    const reader = new StanzaReader();
    let [pending, length, count] = ['', 0, 0];
    for await (const piece of this.#output()) {
      length += piece.length;
      if (length > MAX_HEADER_BYTES) throw pluginFailed(this.#program, 'sent more than 4 MiB');
      const lines = piece.toString('latin1').split('\n');
      lines[0] = pending + lines[0];
      pending = lines.pop() as string;
      for (const line of lines) {
        const message = this.#parse(reader, line);
        if (message?.type === 'done') return;
        if (message && ++count > MAX_MESSAGES)
          throw pluginFailed(this.#program, `sent more than ${MAX_MESSAGES} messages`);
        if (message) yield message;
      }
      // Text that cannot start a message is refused without waiting for its line to end.
      if (!reader.isInBody && !'-> '.startsWith(pending.slice(0, 3))) this.#parse(reader, pending);
    }
    throw pluginFailed(this.#program, await this.end());
  }

  /** Sends the plugin SIGINT, as Go's age does, and SIGKILL if it does not exit. Resolves once it has ended. */
  async end(): Promise<string> {
    for (const pipe of [this.#child.stdin, this.#child.stdout]) pipe?.destroy(); // Not secret.
    this.#kill('SIGINT');
    const timer = setTimeout(() => this.#kill('SIGKILL'), GRACE_MS);
    return this.#ending.finally(() => clearTimeout(timer));
  }

  /** A child that failed to start has no pid, and Node would then signal our whole process group. */
  #kill(signal: NodeJS.Signals): void {
    if (this.#child.pid) this.#child.kill(signal);
  }

  /** The plugin's standard output. A read error counts as its end. */
  async *#output(): AsyncGenerator<Buffer> {
    try {
      yield* this.#child.stdout as Readable;
    } catch {
      return;
    }
  }

  #parse(reader: StanzaReader, line: string): Stanza | undefined {
    try {
      return reader.take(line);
    } catch {
      throw pluginFailed(this.#program, 'sent text that is not a message of the plugin protocol');
    }
  }
}
