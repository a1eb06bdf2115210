import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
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

const findFirefox = (): string => findProgram('FIREFOX', ['firefox', 'firefox-esr']);
const STAYS_OFFLINE = { 'network.dns.disabled': true, 'dom.max_script_run_time': 0 };

/**
 * The same for the Firefox that is installed here, which Playwright drives by WebDriver BiDi.
 * Playwright is held at 1.64: later ones send `emulation.setMediaFeaturesOverride`, which Firefox ESR 153 lacks.
 */
export function firefoxOptions(preferences: Record<string, number>): object {
  return {
    channel: 'moz-firefox',
    executablePath: findFirefox(),
    firefoxUserPrefs: { ...STAYS_OFFLINE, ...preferences },
  };
}

/** Opens a page on loopback in the Firefox that is installed here. There is no driver: the page reports to its server. */
export function launchFirefox(url: string): { stop(): Promise<void> } {
  const program = findFirefox();
  const profile = mkdtempSync(join(tmpdir(), 'snowmelt-'));
  writeFileSync(
    join(profile, 'user.js'),
    Object.entries(STAYS_OFFLINE)
      .map(([name, value]) => `user_pref("${name}", ${value});\n`)
      .join(''),
  );
  const firefox = spawn(program, ['--headless', '--no-remote', '--profile', profile, url], { stdio: 'ignore' });
  const exit = once(firefox, 'exit');
  return {
    async stop() {
      firefox.kill();
      await exit;
      rmSync(profile, { recursive: true, force: true, maxRetries: 9 });
    },
  };
}
