// The address holds the view and its settings, as #view?name=value.
import { createContext } from 'preact';
import { useContext, useEffect, useState } from 'preact/hooks';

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

export function hashOf({ view, settings }: Address): string {
  const query = `${new URLSearchParams(Object.entries(settings).flatMap(([name, value]) => (value === undefined ? [] : [[name, value]])))}`;
  return `#${view}${query && `?${query}`}`;
}

export interface Place extends Address {
  /** A setting that is undefined goes back to its default. */
  change(changes: Settings): void;
}

export function useAddress(): Place {
  const [address, setAddress] = useState(readAddress);
  useEffect(() => {
    const listener = (): void => setAddress(readAddress());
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
    change: (changes) => setAddress(({ view, settings }) => ({ view, settings: { ...settings, ...changes } })),
  };
}

export const PlaceContext = createContext<Place>({ view: '', settings: {}, change() {} });

export const usePlace = (): Place => useContext(PlaceContext);
