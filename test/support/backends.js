import { backend, backends, useBackend } from 'snowmelt';
import { beforeEach, describe, expect } from 'vitest';
import { settings } from '#host';

/** A run that is meant for certain backends fails if one of them is missing. */
export const BACKENDS = (await settings()).requiredBackends ?? backends();
if (BACKENDS.includes('js')) await import('snowmelt/fallback');

export function onBackends(names, title, defineTests) {
  describe.each(names)(`${title} on %s`, (name) => {
    beforeEach(() => {
      useBackend(name);
      expect(backend()).toBe(name);
    });
    defineTests(name);
  });
}

export const onEachBackend = (title, defineTests) => onBackends(BACKENDS, title, defineTests);

/** For slow tests of what all the addon's backends share: the best of them, and wasm. */
export const onEachEngine = (title, defineTests) => onBackends([...new Set([BACKENDS[0], 'wasm'])], title, defineTests);
