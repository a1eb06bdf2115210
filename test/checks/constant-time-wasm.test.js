import { describe, expect, test } from 'vitest';
import { FAMILIES, RELAXED_FAMILIES } from '../../scripts/lib/exports.js';
import { WINDOW_AT } from '../../src/generated/layout.js';
import { plainForm, relaxedForm } from '../support/relaxed-simd.js';
import { recordRequests, withOtherSecrets } from '../support/transcript.js';
import { disassemble, instantiateTraced } from '../support/wasm-trace.js';

const recorded = recordRequests();

/** Each takes a secret byte from the stack. */
const LEAKS = {
  branch: ['i32.const 128', 'i32.lt_u', 'if', 'nop', 'end'],
  load: ['i32.load8_u', 'drop'],
  store: ['v128.const i64x2 0 0', 'v128.store offset=60000'],
  division: ['i32.const 7', 'i32.div_u', 'drop'],
};

describe.each([
  ...FAMILIES.map((family) => ['plain', family, plainForm]),
  ...RELAXED_FAMILIES.map((family) => ['relaxed', family, relaxedForm]),
])('the %s form of %s.wasm', (_, family, bytesOf) => {
  const text = disassemble(bytesOf(family));
  const requests = recorded.filter(({ algorithm }) => algorithm.family === family);

  function traces(source) {
    return withOtherSecrets(requests).map((variant) => {
      const { memory, workspace, run, digest } = instantiateTraced(source);
      const bytes = new Uint8Array(memory.buffer, workspace());
      return variant.map(({ algorithm, header, input }) => {
        bytes.set(header);
        bytes.set(input, WINDOW_AT);
        digest.value = 0;
        run();
        return `${algorithm.name} ${digest.value}`;
      });
    });
  }

  test('has the same branches, addresses and divisions whatever the secrets', () => {
    const [first, ...others] = traces(text);
    for (const other of others) expect(other).toEqual(first);
  });

  test.each(Object.keys(LEAKS))('would be caught with a planted %s', (leak) => {
    const [, index] = /\(export "run" \(func (\d+)\)/.exec(text);
    const window = instantiateTraced(text).workspace() + WINDOW_AT;
    const planted = [`i32.const ${window}`, 'i32.load8_u', ...LEAKS[leak]].map((line) => `    ${line}\n`).join('');
    const start = new RegExp(`\\(func \\(;${index};\\).*\\n( +\\(local .*\\n)?`);
    expect(new Set(traces(text.replace(start, (head) => head + planted)).map(String)).size).toBeGreaterThan(1);
  });
});
