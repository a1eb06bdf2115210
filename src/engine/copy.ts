const { set } = Uint8Array.prototype;

/** `target.set(source, at)`, without the look-up of `set` that Node 20 makes on every call. */
export function copyInto(target: Uint8Array, source: Uint8Array, at = 0): void {
  set.call(target, source, at);
}
