import { accessSync, constants, createReadStream, fstatSync, type Stats, statSync } from 'node:fs';
import { cannot, Failure, quoted } from './messages.js';
import { isTerminal, STDIN } from './system.js';

/** A file, pipe, device or terminal that is read once. */
export interface Input {
  /** A path, or the descriptor of standard input. */
  readonly file: string | number;
  /** What error messages call the input. */
  readonly label: string;
  readonly stats: Stats;
  readonly isTyped: boolean;
}

/** The path or descriptor of a file that the user named. */
export const fileNamed = (name: string): string | number =>
  /^(-|\/dev\/stdin|\/(dev|proc\/self)\/fd\/0)$/.test(name) ? STDIN : name;

export function findInput(name: string): Input {
  const file = fileNamed(name);
  const label = file === STDIN ? 'standard input' : quoted(name);
  try {
    if (file !== STDIN) accessSync(name, constants.R_OK);
    const stats = file === STDIN ? fstatSync(STDIN) : statSync(name);
    if (stats.isDirectory()) throw new Failure(`Cannot read ${label}: it is a folder.`);
    return { file, label, stats, isTyped: file === STDIN && isTerminal(STDIN) };
  } catch (error) {
    throw cannot(`read ${label}`, error);
  }
}

export async function* piecesOf({ file, label }: Input): AsyncGenerator<Buffer> {
  try {
    yield* typeof file === 'string' ? createReadStream(file) : process.stdin;
  } catch (error) {
    throw cannot(`read ${label}`, error);
  }
}

export function streamOf(pieces: AsyncIterable<Buffer>): ReadableStream<Uint8Array<ArrayBuffer>> {
  const { Readable } = process.getBuiltinModule('node:stream');
  return Readable.toWeb(Readable.from(pieces)) as ReadableStream;
}
