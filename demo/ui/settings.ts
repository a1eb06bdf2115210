// A view's inputs. Each lives in the address as it was typed, and is read afresh from there.
import { useMemo, useRef } from 'preact/hooks';
import { byteDigits, hexTokens, Problem } from '../trace/hex-text.js';
import { fromHex, utf8, type Words } from '../trace/words.js';
import { usePlace } from './address.js';

export type Parser<Value> = (text: string) => Value;

export interface Setting<Value> {
  readonly name: string;
  readonly text: string;
  /** While there is a problem, the last good one. */
  readonly value: Value;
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
  const lastGood = useRef(initial);
  const { value, problem } = useMemo(() => {
    const result = attempt(() => parse(text));
    if (result.problem === undefined) lastGood.current = text;
    return { ...result, value: attempt(() => parse(lastGood.current)).value ?? parse(initial) };
  }, [name, text, initial, bounds]);
  return { name, text, value, problem, set: (typed) => change({ [name]: typed === initial ? undefined : typed }) };
}

export function hexOf(least: number, most = least): Parser<Words> {
  return (text) => {
    const bytes = fromHex(byteDigits(hexTokens(text)));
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
