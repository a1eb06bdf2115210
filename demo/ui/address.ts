// The address holds the view and its settings, as #view?name=value.
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';

export type Settings = Readonly<Record<string, string | undefined>>;

export interface Address {
  readonly view: string;
  readonly settings: Settings;
}

export function readAddress(): Address {
  const [view, ...query] = location.hash.slice(1).split('?');
  return { view, settings: Object.fromEntries(new URLSearchParams(query.join('?'))) };
}

/** While a field's text is bad, the address also keeps its last good text, under this name. */
export const goodNameOf = (name: string): string => `${name}.good`;

export function hashOf({ view, settings }: Address): string {
  const pairs = Object.entries(settings).flatMap(([name, value]) => (value === undefined ? [] : [[name, value]]));
  return `#${view}${pairs.length > 0 ? `?${new URLSearchParams(pairs)}` : ''}`;
}

export interface Place extends Address {
  /** A setting that is undefined goes back to its default. */
  change(changes: Settings): void;
  /** Opens the next lesson. */
  goOn(): void;
}

export const PlaceContext = createContext<Place>({ view: '', settings: {}, change() {}, goOn() {} });

export const usePlace = (): Place => useContext(PlaceContext);
