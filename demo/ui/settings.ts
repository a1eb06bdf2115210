// A view's inputs. Each lives in the address as it was typed, and is read afresh from there.
import { useMemo } from 'preact/hooks';
import { Problem } from '../trace/hex-text.js';
import { bytesOfText } from '../trace/typed-bytes.js';
import { utf8, type Words } from '../trace/words.js';
import { goodNameOf, usePlace } from './address.js';

export type Parser<Value> = (text: string) => Value;

export interface Setting<Value> {
  readonly name: string;
  readonly text: string;
  /** While there is a problem, the last good one. */
  readonly value: Value;
  /** The text that gave `value`. */
  readonly inUse: string;
  readonly problem: string | undefined;
  set(text: string): void;
}

export function attempt<Value>(act: () => Value): { value?: Value; problem?: string } {
  try {
    return { value: act() };
  } catch (error) {
    if (error instanceof Problem) return { problem: error.message };
    throw error;
  }
}

/** `bounds` names whatever else `parse` depends on. */
export function useSetting<Value>(
  name: string,
  initial: string,
  parse: Parser<Value>,
  bounds: unknown = undefined,
): Setting<Value> {
  const { settings, change } = usePlace();
  const text = settings[name] ?? initial;
  const lastGood = settings[goodNameOf(name)] ?? initial;
  const isGood = (typed: string): boolean => attempt(() => parse(typed)).problem === undefined;
  const inUse = [text, lastGood].find(isGood) ?? initial;
  const value = useMemo(() => parse(inUse), [name, inUse, bounds]);
  const unlessInitial = (typed: string): string | undefined => (typed === initial ? undefined : typed);
  function set(typed: string): void {
    change({ [name]: unlessInitial(typed), [goodNameOf(name)]: isGood(typed) ? undefined : unlessInitial(inUse) });
  }
  return { name, text, value, inUse, problem: attempt(() => parse(text)).problem, set };
}

export const areValid = (...settings: readonly Setting<unknown>[]): boolean =>
  settings.every(({ problem }) => problem === undefined);

export function hexOf(least: number, most = least): Parser<Words> {
  return (text) => {
    const bytes = bytesOfText(text);
    if (bytes.length >= least && bytes.length <= most) return bytes;
    const wanted = least === most ? `${least} bytes (${2 * least} hex digits)` : `${least} to ${most} bytes`;
    throw new Problem(`This needs ${wanted}, but has ${bytes.length}.`);
  };
}

export function wholeNumber(least: number, most: number): Parser<number> {
  return (text) => {
    const value = /^\s*(\d+|0x[\da-f]+)\s*$/i.test(text) ? Number(text) : Number.NaN;
    if (value >= least && value <= most) return value;
    throw new Problem(`This needs a whole number from ${least} to ${most}.`);
  };
}

export function textOf(mostBytes: number): Parser<Words> {
  return (text) => {
    const bytes = utf8(text);
    if (bytes.length <= mostBytes) return bytes;
    throw new Problem(`This takes up to ${mostBytes} bytes, but has ${bytes.length}.`);
  };
}

export function someTextOf(mostBytes: number): Parser<Words> {
  return (text) => {
    if (text === '') throw new Problem('This needs at least one character.');
    return textOf(mostBytes)(text);
  };
}

export interface Choice<Id extends string> extends Setting<Id> {
  readonly labels: Readonly<Record<Id, string>>;
}

/** The first is the default. */
export function useChoice<Id extends string>(name: string, labels: Readonly<Record<Id, string>>): Choice<Id> {
  const ids = Object.keys(labels) as Id[];
  function parse(text: string): Id {
    if (ids.includes(text as Id)) return text as Id;
    throw new Problem('The address names a choice that does not exist. Pick one.');
  }
  return { ...useSetting(name, ids[0], parse, ids.join()), labels };
}
