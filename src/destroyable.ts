/**
 * `Symbol.dispose` if the user's TypeScript `lib` declares it, so that snowmelt's types do not require that `lib`.
 * @inline
 */
type DisposeKey = SymbolConstructor extends { readonly dispose: infer Key extends symbol } ? Key : never;

/**
 * An object that holds a key or other secret state. Call `destroy()` when you have finished with it, or declare it with
 * `using`.
 */
export type Destroyable = {
  /**
   * Wipes the object's key and state from memory. After this, its other methods throw `DESTROYED`. Calling it again
   * does nothing.
   */
  destroy(): void;
} & { [key in DisposeKey]: () => void };

export function destroyable<Methods extends object>(
  methods: Methods,
  destroy: () => void,
): NoInfer<Methods> & Destroyable {
  const result = methods as Record<string | symbol, unknown>;
  result.destroy = destroy;
  // Compilers that transpile `using` fall back on this symbol if the runtime has no `Symbol.dispose`.
  result[(Symbol as { dispose?: symbol }).dispose ?? Symbol.for('Symbol.dispose')] = destroy;
  return result as Methods & Destroyable;
}
