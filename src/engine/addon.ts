import type { Addon } from '../platform/types.js';
import type { Engine } from './engine.js';

export function addonEngine(addon: Addon, features: number): Engine {
  const { workspace, run, runOn } = addon;
  return { workspace, features, run, runOn, wipe: (length) => workspace.fill(0, 0, length) };
}
