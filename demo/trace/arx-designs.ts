// ChaCha and Salsa20 as data: both only add, rotate and XOR, on a matrix of sixteen words.
import { range, toWords, utf8, type Words } from './words.js';

export type Role = 'constant' | 'key' | 'counter' | 'nonce';
export type RoundKind = 'column' | 'diagonal' | 'row';

/** Works on a quarter-round's variables, by their place in `Design.variables`. */
export interface Operation {
  readonly kind: 'add' | 'xor' | 'rotate';
  readonly target: number;
  readonly sources: readonly number[];
  readonly amount: number;
}

export interface Design {
  readonly name: string;
  readonly nonceBytes: number;
  readonly roles: readonly Role[];
  /** The first four are words of the matrix. */
  readonly variables: string;
  readonly operations: readonly Operation[];
  /** Odd rounds, then even ones: the words of each quarter-round. */
  readonly rounds: readonly { readonly kind: RoundKind; readonly groups: readonly Words[] }[];
}

export const CONSTANTS = toWords(utf8('expand 32-byte k'));

const ROLES: Record<string, Role> = { c: 'constant', k: 'key', t: 'counter', n: 'nonce' };
const roles = (letters: string): Role[] => [...letters.replaceAll(' ', '')].map((letter) => ROLES[letter]);
const groups = (word: (group: number, place: number) => number): number[][] =>
  range(4).map((group) => range(4).map((place) => word(group, place)));

const sum = (target: number, ...sources: number[]): Operation => ({ kind: 'add', target, sources, amount: 0 });
const mix = (target: number, source: number): Operation => ({
  kind: 'xor',
  target,
  sources: [target, source],
  amount: 0,
});
const turn = (target: number, amount: number): Operation => ({ kind: 'rotate', target, sources: [target], amount });
const [a, b, c, d, t] = range(5);

export const CHACHA: Design = {
  name: 'ChaCha',
  nonceBytes: 12,
  roles: roles('cccc kkkk kkkk tnnn'),
  variables: 'abcd',
  operations: [
    [a, b, d, 16],
    [c, d, b, 12],
    [a, b, d, 8],
    [c, d, b, 7],
  ].flatMap(([x, y, z, amount]) => [sum(x, x, y), mix(z, x), turn(z, amount)]),
  rounds: [
    { kind: 'column', groups: groups((group, place) => 4 * place + group) },
    { kind: 'diagonal', groups: groups((group, place) => 4 * place + ((group + place) % 4)) },
  ],
};

export const SALSA: Design = {
  name: 'Salsa20',
  nonceBytes: 8,
  roles: roles('ckkk kcnn ttck kkkc'),
  variables: 'abcdt',
  operations: [
    [b, a, d, 7],
    [c, b, a, 9],
    [d, c, b, 13],
    [a, d, c, 18],
  ].flatMap(([x, y, z, amount]) => [sum(t, y, z), turn(t, amount), mix(x, t)]),
  rounds: [
    { kind: 'column', groups: groups((group, place) => 4 * ((group + place) % 4) + group) },
    { kind: 'row', groups: groups((group, place) => 4 * group + ((group + place) % 4)) },
  ],
};
