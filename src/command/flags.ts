// Go's syntax for flags: one dash or two, a value after a space or `=`, no bundling, and no flag after an operand.
import { parseArgs } from 'node:util';
import type { CommandName } from './help.js';
import { Failure, quoted } from './messages.js';

export interface Flag {
  readonly names: readonly string[];
  readonly takes: 'nothing' | 'a value' | 'values';
}

interface Values {
  nothing: boolean;
  /** The last one counts. Empty only if there is none. */
  'a value': string;
  values: string[];
}

type Flags = Readonly<Record<string, Flag>>;
export type Options<Known extends Flags> = { [Key in keyof Known]: Values[Known[Key]['takes']] } & {
  operands: string[];
};

export const OUTPUT = { names: ['o', 'output'], takes: 'a value' } as const;

const COMMON: Flags = {
  version: { names: ['version'], takes: 'nothing' },
  help: { names: ['h', 'help'], takes: 'nothing' },
};

/** Taken for standard input or output, it would replace a backup with nothing, or print plaintext. */
const emptyArgument = (what: string): Failure => new Failure(`${what} is empty. Is a variable unset?`);

function parse(command: CommandName, flags: Flags, args: readonly string[]): Record<string, unknown> {
  const misuse = (what: string): Failure => new Failure(`${what}. See ${command} --help.`, { status: 2 });
  const known = Object.entries({ ...flags, ...COMMON });
  const options: Record<string, unknown> = Object.fromEntries(
    known.map(([key, { takes }]) => [key, { nothing: false, 'a value': '', values: [] }[takes]]),
  );
  const withValues = known.flatMap(([, { names, takes }]) => (takes === 'nothing' ? [] : names));
  const { tokens } = parseArgs({
    // To Node, every flag is a long one.
    args: args.map((argument) => argument.replace(/^-(?=[^-])/, '--')),
    options: Object.fromEntries(withValues.map((name) => [name, { type: 'string' }])),
    strict: false,
    tokens: true,
  });
  for (const token of tokens) {
    if (token.kind !== 'option') {
      return { ...options, operands: args.slice(token.index + (token.kind === 'positional' ? 0 : 1)) };
    }
    const [key, flag] = known.find(([, { names }]) => names.includes(token.name)) ?? [];
    const [written] = args[token.index].split('=', 1);
    const value = token.inlineValue === false ? args[token.index + 1] : token.value;
    if (key === undefined || flag === undefined) throw misuse(`There is no such flag: ${quoted(written)}`);
    if (key === 'help') return { help: true };
    if (flag.takes === 'nothing') {
      options[key] = /^(1|t|T|true|True|TRUE)$/.test(value ?? '1');
      // The value is not shown, since it may be a passphrase.
      if (!options[key] && !/^(0|f|F|false|False|FALSE)$/.test(value ?? '')) throw misuse(`${written} takes no value`);
      continue;
    }
    if (value === undefined) throw misuse(`${written} needs a value`);
    if (value === '') throw emptyArgument(`The value of ${written}`);
    if (flag.takes === 'values') (options[key] as string[]).push(value);
    else options[key] = value;
  }
  return { ...options, operands: [] };
}

/** If the arguments ask for the help or the version, it prints that and ends the process. */
export async function readFlags<const Known extends Flags>(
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
