// Go's syntax for flags: one dash or two, a value after a space or `=`, no bundling, and no flag after an operand.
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

export type CommandName = 'snowmelt' | `snowmelt ${'keygen' | 'inspect' | 'rewrap'}`;

export const OUTPUT = { names: ['o', 'output'], takes: 'a value' } as const;

const VERSION: Flag = { names: ['version'], takes: 'nothing' };

/** Taken for standard input or output, it would replace a backup with nothing, or print plaintext. */
const emptyArgument = (what: string): Failure => new Failure(`${what} is empty. Is a variable unset?`);

function parse(command: CommandName, flags: Flags, args: readonly string[]): Record<string, unknown> {
  const misuse = (what: string): Failure => new Failure(`${what}. See ${command} --help.`, { status: 2 });
  const known = Object.entries({ ...flags, version: VERSION });
  const options: Record<string, unknown> = Object.fromEntries(
    known.map(([key, { takes }]) => [key, { nothing: false, 'a value': '', values: [] }[takes]]),
  );
  const rest = [...args];
  while (rest.length > 0 && rest[0].startsWith('-') && rest[0] !== '-') {
    const argument = rest.shift() as string;
    if (argument === '--') break;
    const [, dashes, name, attached] = /^(--?)([^=]*)(?:=(.*))?$/s.exec(argument) as (string | undefined)[];
    if (name === 'h' || name === 'help') return { help: true };
    const [key, flag] = known.find(([, { names }]) => names.includes(name as string)) ?? [];
    const written = `${dashes}${name}`;
    if (key === undefined || flag === undefined) throw misuse(`There is no such flag: ${quoted(written)}`);

    if (flag.takes === 'nothing') {
      options[key] = /^(1|t|T|true|True|TRUE)$/.test(attached ?? '1');
      // The value is not shown, since it may be a passphrase.
      if (!options[key] && !/^(0|f|F|false|False|FALSE)$/.test(attached ?? ''))
        throw misuse(`${written} takes no value`);
      continue;
    }
    const value = attached ?? rest.shift();
    if (value === undefined) throw misuse(`${written} needs a value`);
    if (value === '') throw emptyArgument(`The value of ${written}`);
    if (flag.takes === 'values') (options[key] as string[]).push(value);
    else options[key] = value;
  }
  if (rest.includes('')) throw emptyArgument("The input's name");
  return { ...options, operands: rest };
}

/** Nothing, if the arguments asked only for the help or the version, which have then been printed. */
export async function readFlags<const Known extends Flags>(
  command: CommandName,
  flags: Known,
  args: readonly string[],
): Promise<Options<Known> | undefined> {
  const options = parse(command, flags, args);
  if (!options.help && !options.version) return options as Options<Known>;
  const { printHelp, printVersion } = await import('./help.js');
  await (options.help ? printHelp(command) : printVersion());
  return undefined;
}

/** The one input's name, which is `-` if there is none. */
export function inputIn({ operands }: { operands: readonly string[] }): string {
  if (operands.length <= 1) return operands[0] ?? '-';
  const hasLateFlag = operands.slice(1).some((operand) => /^-./.test(operand));
  throw new Failure(hasLateFlag ? 'Flags must come before the input.' : 'There can be only one input.');
}
