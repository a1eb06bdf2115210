// The address holds the view and its settings, as #view?name=value.
import { createContext } from 'preact';
import { useContext, useEffect, useLayoutEffect, useState } from 'preact/hooks';

export type Settings = Readonly<Record<string, string | undefined>>;

export interface Address {
  readonly view: string;
  readonly settings: Settings;
}

/** Browsers refuse to rewrite the address many times a second. */
const WRITE_DELAY_MS = 120;

function readAddress(): Address {
  const [view, ...query] = location.hash.slice(1).split('?');
  return { view, settings: Object.fromEntries(new URLSearchParams(query.join('?'))) };
}

/** While a field's text is bad, the address also keeps its last good text, under this name. */
export const goodNameOf = (name: string): string => `${name}.good`;

export const queryOf = (settings: Settings): string =>
  `${new URLSearchParams(Object.entries(settings).flatMap(([name, value]) => (value === undefined ? [] : [[name, value]])))}`;

export function hashOf({ view, settings }: Address): string {
  const query = queryOf(settings);
  return `#${view}${query && `?${query}`}`;
}

function changed(settings: Settings, changes: Settings): Settings {
  const outdated = Object.keys(changes).map((name) => [goodNameOf(name), undefined]);
  return { ...settings, ...Object.fromEntries(outdated), ...changes };
}

export interface Place extends Address {
  /** A setting that is undefined goes back to its default. */
  change(changes: Settings): void;
}

/** `complete` fills in what an address leaves out. */
export function useAddress(complete: (address: Address) => Address): Place {
  const [address, setAddress] = useState(() => complete(readAddress()));
  useLayoutEffect(() => {
    const listener = (): void => setAddress(complete(readAddress()));
    addEventListener('hashchange', listener);
    return () => removeEventListener('hashchange', listener);
  }, []);
  useEffect(() => {
    const seen = location.hash;
    const timer = setTimeout(
      () => location.hash === seen && history.replaceState(null, '', hashOf(address)),
      WRITE_DELAY_MS,
    );
    return () => clearTimeout(timer);
  }, [address]);
  return {
    ...address,
    change: (changes) => setAddress(({ view, settings }) => ({ view, settings: changed(settings, changes) })),
  };
}

export const PlaceContext = createContext<Place>({ view: '', settings: {}, change() {} });

export const usePlace = (): Place => useContext(PlaceContext);
