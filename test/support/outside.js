// Expected values: published vector sets, and answers from outside libraries.
import { test } from 'vitest';
import { callOracle, readVectorFile, settings } from '#host';
import { hex, toHex } from './bytes.js';

const { hasVectors, hasOracle } = await settings();

export const vectorTest = test.runIf(hasVectors);

/** OpenSSL comes with Node; the other libraries need the oracle program. */
export const oracleTest = (name) => test.runIf(hasOracle || name.startsWith('openssl.'));

export const vectorText = readVectorFile;

export async function vectorJson(path) {
  return JSON.parse(await readVectorFile(path));
}

function encode(argument) {
  if (ArrayBuffer.isView(argument)) return toHex(argument);
  return argument.toString(16).padStart(16, '0');
}

/** Asks an outside library for one answer to each list of arguments, which are bytes or numbers. */
export async function oracle(name, cases) {
  const answers = await callOracle(
    name,
    cases.map((args) => args.map(encode)),
  );
  if (answers.length !== cases.length || cases.length === 0) throw new Error(`${name} did not answer every case`);
  return answers.map(hex);
}

/** Every backend checks the same cases, so they are made once. */
export function once(make) {
  let result;
  return () => {
    result ??= make();
    return result;
  };
}

/** Cases from `makeCases`, each with the `expected` answer of an outside library. */
export function answered(name, makeCases, toArguments) {
  return once(async () => {
    const cases = makeCases();
    const answers = await oracle(name, cases.map(toArguments));
    return cases.map((entry, i) => ({ ...entry, expected: answers[i] }));
  });
}
