/**
 * `Symbol.dispose` where the program's own type library has it, so that ours asks for none.
 * @inline
 */
type DisposeKey = SymbolConstructor extends { readonly dispose: infer Key extends symbol } ? Key : never;

/** An object that holds a key. It works with `using`. */
export type Destroyable = {
  /** Wipes the key. Any later use is refused with `DESTROYED`. */
  destroy(): void;
} & { [key in DisposeKey]: () => void };

export function destroyable<Methods extends object>(
  methods: Methods,
  destroy: () => void,
): NoInfer<Methods> & Destroyable {
  const result = methods as Record<string | symbol, unknown>;
  result.destroy = destroy;
  // Compilers that lower `using` fall back on this symbol where the runtime has none.
  result[(Symbol as { dispose?: symbol }).dispose ?? Symbol.for('Symbol.dispose')] = destroy;
  return result as Methods & Destroyable;
}
