import { run } from '../../scripts/lib/shell.js';

/** Runs a module's text in a plain Node, on the built package, and returns the JSON that it printed. */
export async function runScript(source, env = {}, flags = []) {
  const command = ['timeout', '290', process.execPath, ...flags, '--input-type=module', '--eval', source];
  return JSON.parse(await run(command, { ...process.env, ...env }));
}
