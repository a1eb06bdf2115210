// Go's syntax for flags: one dash or two, a value after a space or `=`, no bundling, and no flag after an operand.
import { parseArgs } from 'node:util';
import type { CommandName } from './help.js';
import { Failure, quoted } from './messages.js';

/** A command's flags by their long names, each with its default: false, an empty string, or a list for one that repeats. */
type Flags = Record<string, boolean | string | string[]>;
export type Options<Known extends Flags> = Known & { operands: string[] };

/** The short name of each is its first letter, except that -R stands for --recipients-file. */
const WITH_SHORT_NAMES = ['armor', 'decrypt', 'encrypt', 'help', 'identity', 'output', 'passphrase', 'recipient'];
const longName = (name: string): string =>
  name === 'R' ? 'recipients-file' : (WITH_SHORT_NAMES.find(([letter]) => letter === name) ?? name);

/**
 * An empty name is refused. If it meant standard input or output, an unset variable could replace a backup with
 * nothing, or print plaintext.
 */
const emptyArgument = (what: string): Failure => new Failure(`${what} is empty. Is a variable unset?`);

function parse(command: CommandName, flags: Flags, args: readonly string[]): Flags {
  const misuse = (what: string): Failure => new Failure(`${what}. See ${command} --help.`, { status: 2 });
  const options: Flags = { ...flags, help: false, version: false };
  const withValues = Object.keys(flags).filter((name) => typeof flags[name] !== 'boolean');
  const { tokens } = parseArgs({
    // Every flag is rewritten to its long form, because Node's parser would read -pq as -p -q.
    args: args.map((argument) => argument.replace(/^--?([^-=][^=]*)/, (_, name) => `--${longName(name)}`)),
    options: Object.fromEntries(withValues.map((name) => [name, { type: 'string' }])),
    strict: false,
    tokens: true,
  });
  for (const token of tokens) {
    if (token.kind !== 'option')
      return { ...options, operands: args.slice(token.index + (token.kind === 'positional' ? 0 : 1)) };
    const { name } = token;
    const [written] = args[token.index].split('=', 1);
    const before = options[name];
    const value = token.inlineValue === false ? args[token.index + 1] : token.value;
    if (!Object.hasOwn(options, name)) throw misuse(`There is no such flag: ${quoted(written)}`);
    if (name === 'help') return { help: true };
    if (typeof before === 'boolean') {
      options[name] = /^(1|t|T|true|True|TRUE)$/.test(value ?? '1');
      // The value is not shown, since it may be a passphrase.
      if (!options[name] && !/^(0|f|F|false|False|FALSE)$/.test(value ?? '')) throw misuse(`${written} takes no value`);
    } else if (value) options[name] = typeof before === 'string' ? value : [...before, value];
    else throw value === '' ? emptyArgument(`The value of ${written}`) : misuse(`${written} needs a value`);
  }
  return { ...options, operands: [] };
}

/** If the arguments ask for the help or the version, it prints that and ends the process. */
export async function readFlags<Known extends Flags>(
  command: CommandName,
  flags: Known,
  args: readonly string[],
): Promise<Options<Known>> {
  const options = parse(command, flags, args);
  if (!options.help && !options.version) return options as Options<Known>;
  const { printHelp, printVersion } = await import('./help.js');
  await (options.help ? printHelp(command) : printVersion());
  return process.exit(0);
}

/** The one input's name, which is `-` if there is none. */
export function inputIn({ operands }: { operands: readonly string[] }): string {
  if (operands.includes('')) throw emptyArgument("The input's name");
  if (operands.length <= 1) return operands[0] ?? '-';
  const hasLateFlag = operands.slice(1).some((operand) => /^-./.test(operand));
  throw new Failure(hasLateFlag ? 'Flags must come before the input.' : 'There can be only one input.');
}
