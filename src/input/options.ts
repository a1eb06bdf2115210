import { SnowmeltError } from '../errors.js';
import { describe, invalid, kindOf } from './describe.js';

type Options<Name extends string> = { readonly [key in Name]?: unknown };

const NO_OPTIONS = {};

/**
 * Ignoring one of these options would reuse keystream or skip authentication, so they are detected even as inherited
 * getters.
 */
const NEVER_IGNORED = ['position', 'aad', 'context'];

function checkName(options: object, name: string, known: readonly string[], argument: string): void {
  for (let i = 0; i < known.length; i++) if (known[i] === name) return;
  if ((options as Options<string>)[name] === undefined) return;
  const where = argument === 'options' ? '' : ` in ${argument}`;
  const advice = known.length > 0 ? `The options are ${known.join(', ')}` : 'This call takes no options';
  throw new SnowmeltError('INVALID_ARGUMENT', `Unknown option "${name}"${where}. ${advice}.`);
}

function checkKind(options: unknown, known: readonly string[], argument: string): void {
  if (kindOf(options) !== 'Object') throw invalid(argument, 'an object', describe(options));
  for (const name of NEVER_IGNORED) checkName(options as object, name, known, argument);
}

/**
 * Refuses anything but an object of `known` options. Callers read each option once, and before they
 * check any buffer, because a getter could detach it.
 */
export function asOptions<Name extends string>(
  options: unknown,
  known: readonly Name[],
  argument = 'options',
): Options<Name> {
  if (options === undefined) return NO_OPTIONS;
  if ((options as object | null)?.constructor !== Object) checkKind(options, known, argument);
  for (const name in options as object) if (name !== known[0]) checkName(options as object, name, known, argument);
  return options as Options<Name>;
}

/**
 * For a function that takes no options. It throws, so that an option meant for another function is not silently
 * ignored.
 */
export function refuseOptions(options: unknown): void {
  if (options !== undefined) asOptions(options, []);
}

export function asFlag(name: string, value: unknown): boolean {
  if (value === undefined || typeof value === 'boolean') return value ?? false;
  throw invalid(name, 'true or false', describe(value));
}
