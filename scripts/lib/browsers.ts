import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

function findProgram(setting: string, names: readonly string[]): string {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const path =
    process.env[setting] ?? names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (path === undefined) throw new Error(`${names[0]} is not on PATH. Install it, or give its path in ${setting}.`);
  return path;
}

/** Playwright's launch options for the Chromium that is installed here. */
export function chromiumOptions(): { executablePath: string; args: string[] } {
  return {
    executablePath: findProgram('CHROMIUM', ['chromium', 'chromium-browser', 'google-chrome']),
    args: ['--disable-gpu', '--disable-quic'],
  };
}
