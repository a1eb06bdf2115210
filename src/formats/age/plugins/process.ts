// A plugin as a process: finding it, exchanging stanzas with it, and ending it.
import { type ChildProcess, spawn } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, isAbsolute, join } from 'node:path';
import type { Readable } from 'node:stream';
import { SnowmeltError } from '../../../errors.js';
import { cleanUpAtExit } from '../../../node/exit-cleanup.js';
import { ignore } from '../../../node/system.js';
import { MAX_HEADER_BYTES, MAX_STANZAS, type Stanza, stanzaText } from '../header.js';
import { StanzaReader } from '../stanza-reader.js';

/** Room for a full header, and for as many prompts again. */
const MAX_MESSAGES = 2 * MAX_STANZAS;
/** How long a plugin has to end by itself, and its last output to arrive. */
const GRACE_MS = 1000;

/** `problem` goes on from the program's name. */
export const pluginFailed = (program: string, problem: string, cause?: unknown): SnowmeltError =>
  new SnowmeltError('PLUGIN_FAILED', `${program} ${problem}.`, cause === undefined ? undefined : { cause });

/** An empty or relative entry would search the working folder, where a stranger's files may lie. */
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

/** On Windows, a .bat or .cmd file would need a shell. */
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
 * A plugin's standard error is dropped, since it may show keys. Node hands on no other descriptor by itself, but
 * age-plugin-batchpass reads its passphrase from the one that AGE_PASSPHRASE_FD names.
 */
function descriptors(): ('pipe' | 'ignore' | number)[] {
  const wanted = Number(/^\d{1,4}$/.exec(process.env.AGE_PASSPHRASE_FD ?? '') ?? 0);
  return Array.from({ length: Math.max(3, wanted + 1) }, (_, i) =>
    i < 2 ? 'pipe' : i > 2 && i === wanted ? i : 'ignore',
  );
}

function start(program: string, protocol: string): ChildProcess {
  const path = find(program);
  try {
    return spawn(path, [`--age-plugin=${protocol}`], {
      cwd: tmpdir(),
      env: { ...process.env, PATH: searchPath().join(delimiter) },
      stdio: descriptors(),
    });
  } catch (error) {
    throw pluginFailed(program, `could not be started (${Object(error).code})`, error);
  }
}

export class PluginProcess {
  readonly #program: string;
  readonly #child: ChildProcess;
  /** Resolves with how it ended, for a message. */
  readonly #ending: Promise<string>;

  constructor(program: string, protocol: 'recipient-v1' | 'identity-v1') {
    const child = start(program, protocol);
    [this.#program, this.#child] = [program, child];
    const forget = cleanUpAtExit(() => this.#kill('SIGKILL'));
    // A plugin that stops reading shows that by what it sends.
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

  /** What the plugin sends, before its `done`. */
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

  /** Asks it to end, as Go's age does, and then forces it. Resolves once it has ended. */
  async end(): Promise<string> {
    for (const pipe of [this.#child.stdin, this.#child.stdout]) pipe?.destroy(); // Not secret.
    this.#kill('SIGINT');
    const timer = setTimeout(() => this.#kill('SIGKILL'), GRACE_MS);
    return this.#ending.finally(() => clearTimeout(timer));
  }

  /** For a child that failed to start, Node would signal our whole process group. */
  #kill(signal: NodeJS.Signals): void {
    if (this.#child.pid) this.#child.kill(signal);
  }

  /** A pipe that fails has ended. */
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
