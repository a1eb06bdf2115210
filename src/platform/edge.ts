// `#platform` in workerd and Next.js's edge runtime, which compile no wasm at run time: the build imports each module statically.
export * from './web.js';

export const WASM_IS_IMPORTED: boolean = true;
export const HAS_WEB_WORKERS: boolean = false;

/** Requests share one pause. A timer would belong to just one of them, and the rest would hang if that one were cancelled. */
export function nextTurn(): Promise<void> {
  return Promise.resolve();
}
