// `#platform` in workerd and Next.js's edge runtime, which compile no wasm at run time: the build imports each module statically.
export * from './web.js';

export const WASM_IS_IMPORTED: boolean = true;
export const HAS_WEB_WORKERS: boolean = false;

/**
 * Does not use a timer, because all requests share one pause. A timer belongs to one request, so the others would hang
 * if that request were cancelled.
 */
export function nextTurn(): Promise<void> {
  return Promise.resolve();
}
