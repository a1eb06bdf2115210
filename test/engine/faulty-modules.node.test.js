// Each test gets a new copy of the library, in which some engines compute wrongly or do not load.
import { afterEach, describe, expect, test, vi } from 'vitest';
import { FAMILIES } from '../../scripts/lib/exports.js';
import { WINDOW_AT } from '../../src/generated/layout.js';
import { BACKENDS } from '../support/backends.js';
import { seeded } from '../support/bytes.js';
import { expectBytes } from '../support/expect.js';
import { oracle } from '../support/outside.js';

const random = seeded(1);
const [key, nonce, data] = [random.bytes(32), random.bytes(12), random.bytes(300)];
const [expected] = await oracle('openssl.aesGcm', [[key, nonce, data, new Uint8Array(0)]]);
const NAMES = [...new Set([...BACKENDS, 'js'])];

/** The engines of the backends that `isFaulty` picks give a wrong first byte, and the wrong verdict where there is none. */
async function libraryWith(isFaulty = () => false, { hasFallback = true } = {}) {
  vi.resetModules();
  vi.doMock('../../src/engine/door.js', async (original) => ({
    Door: class extends (await original()).Door {
      constructor(engine) {
        const { addon, module, features, workspace } = engine;
        const name = addon
          ? Object.keys(addon.backends).find((key) => addon.backends[key] === features)
          : module
            ? 'wasm'
            : 'js';
        function run() {
          const status = engine.run();
          workspace[WINDOW_AT] ^= 1;
          return status === 1 ? 2 : status;
        }
        super(isFaulty(name) ? { ...engine, run } : engine);
      }
    },
  }));
  if (hasFallback) await import('snowmelt/fallback');
  const { aesGcm } = await import('snowmelt/aes');
  return { ...(await import('snowmelt')), sealed: () => aesGcm.seal(key, nonce, data) };
}

function expectUnsupported(act, message) {
  expect(act).toThrow(expect.objectContaining({ code: 'UNSUPPORTED', message: expect.stringMatching(message) }));
}

afterEach(() => vi.unstubAllGlobals());

describe.each(NAMES)('when %s computes wrongly', (name) => {
  test('every one of its families is refused if it was asked for by name', async () => {
    (await libraryWith((engine) => engine === name)).useBackend(name);
    const backend = (await import('../../src/engine/backends.js')).currentBackend();
    for (const family of FAMILIES) {
      const [algorithm] = Object.values(await import(`../../src/generated/${family}.ts`));
      for (const _ of ['at first', 'again'])
        expectUnsupported(() => backend.doorTo(algorithm.family), /known answer wrongly/);
    }
  });

  test('and so does every better backend, the next one serves, if there is one', async () => {
    const all = (await libraryWith()).backends();
    const { backend, sealed } = await libraryWith((engine) => all.indexOf(engine) <= all.indexOf(name));
    if (name === 'js') return expectUnsupported(sealed, /js backend's aes module/);
    expectBytes(sealed(), expected);
    expect(backend()).toBe(all[all.indexOf(name) + 1]);
  });
});

describe.each(['Module', 'Instance'])('when a wasm %s cannot be made', (name) => {
  const hasAddon = (engine) => !['wasm', 'js'].includes(engine);
  function refuse(error) {
    const Original = WebAssembly[name];
    const Refusing = new Proxy(Original, {
      construct(_, [source]) {
        // The short probe for SIMD still compiles.
        if (source.length < 100) return new Original(source);
        throw error;
      },
    });
    vi.stubGlobal('WebAssembly', Object.create(WebAssembly, { [name]: { value: Refusing } }));
  }

  test('js serves', async () => {
    const { backend, sealed } = await libraryWith(hasAddon);
    refuse(new RangeError('Out of memory'));
    expectBytes(sealed(), expected);
    expect(backend()).toBe('js');
  });

  test('and there is no js, the call is UNSUPPORTED, and a later one tries again', async () => {
    const { sealed } = await libraryWith(hasAddon, { hasFallback: false });
    refuse(new RangeError('Out of memory'));
    expectUnsupported(sealed, /Out of memory/);
    vi.unstubAllGlobals();
    expectBytes(sealed(), expected);
  });

  test('because the stack overflowed, wasm is not given up', async () => {
    const { backend, sealed } = await libraryWith(hasAddon);
    refuse(new RangeError('Maximum call stack size exceeded'));
    expect(sealed).toThrow(/call stack/);
    vi.unstubAllGlobals();
    expectBytes(sealed(), expected);
    expect(backend()).toBe('wasm');
  });
});
