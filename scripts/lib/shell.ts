import { execFile, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** A program and its arguments. */
export type Command = readonly string[];

/** Runs in the project's root and returns the output; a failure carries the error output. */
export async function run([program, ...args]: Command, env: NodeJS.ProcessEnv = process.env): Promise<string> {
  try {
    return (await promisify(execFile)(program, args, { cwd: ROOT, env, maxBuffer: 1 << 28 })).stdout;
  } catch (error) {
    const { message, stdout = '' } = error as Error & { stdout?: string };
    throw new Error(message + stdout);
  }
}

/** Shows the output as it comes, and ends this process if the program fails. */
export function runShowing([program, ...args]: Command, env: NodeJS.ProcessEnv = process.env): void {
  const { status, error } = spawnSync(program, args, { cwd: ROOT, env, stdio: 'inherit' });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

/** The output, or nothing if the program is missing or fails. */
export function outputOf([program, ...args]: Command, env: NodeJS.ProcessEnv = process.env): string | undefined {
  const result = spawnSync(program, args, { cwd: ROOT, env, encoding: 'utf8' });
  return result.status === 0 ? result.stdout : undefined;
}

export async function inParallel<Item>(items: readonly Item[], work: (item: Item) => Promise<unknown>): Promise<void> {
  const waiting = [...items];
  const worker = async (): Promise<void> => {
    for (let item = waiting.shift(); item !== undefined; item = waiting.shift()) await work(item);
  };
  await Promise.all(Array.from({ length: availableParallelism() }, worker));
}

/** Sorted paths from the project's root, with forward slashes. */
export function filesIn(folder: string, pattern: RegExp): string[] {
  return readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' })
    .map((name) => `${folder}/${name.replaceAll('\\', '/')}`)
    .filter((path) => pattern.test(path))
    .sort();
}

export function fingerprint(paths: readonly string[], ...settings: string[]): string {
  const hash = createHash('sha256').update(JSON.stringify([paths, settings]));
  for (const path of paths) hash.update(readFileSync(join(ROOT, path)));
  return hash.digest('hex').slice(0, 16);
}
