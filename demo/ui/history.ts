// Keeps the address, the browser's history and the tab's memory in step.
// A link opens exactly what it names. Back, Forward and a reload never undo a change that the visitor made.
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type Address, goodNameOf, hashOf, type Place, readAddress, type Settings } from './address.js';
import { now, recall, remember, rememberChanges, withChangesSince } from './memory.js';

/** Browsers refuse to rewrite the address many times a second. */
const WRITE_DELAY_MS = 120;

interface Entry {
  readonly address: Address;
  /** The address holds every change up to this time. A history entry keeps it as its state. */
  readonly time: number;
}

/** `viewOf` names the view for an address that has none. */
function arrive(viewOf: (address: Address) => string): Entry {
  const named = readAddress();
  const address = { ...named, view: named.view || viewOf(named) };
  const time = now();
  if (typeof history.state === 'number') return { address: withChangesSince(address, history.state), time };
  const opened = Object.keys(address.settings).length === 0 ? recall(address.view) : address;
  history.replaceState(time, '', hashOf(opened));
  return { address: opened, time };
}

export function useHistory(viewOf: (address: Address) => string): Omit<Place, 'goOn'> {
  function entered(entry: Entry): Entry {
    remember(entry.address);
    return entry;
  }
  const [entry, setEntry] = useState(() => entered(arrive(viewOf)));
  // Changes can come faster than the page is drawn.
  const latest = useRef(entry);
  function enter(next: Entry): void {
    latest.current = entered(next);
    setEntry(next);
  }
  function change(changes: Settings): void {
    const { view, settings } = latest.current.address;
    const all = {
      ...Object.fromEntries(Object.keys(changes).map((name) => [goodNameOf(name), undefined])),
      ...changes,
    };
    const address = { view, settings: { ...settings, ...all } };
    rememberChanges(address, Object.keys(all));
    enter({ address, time: now() });
  }

  useLayoutEffect(() => {
    const listener = (): void => enter(arrive(viewOf));
    addEventListener('hashchange', listener);
    return () => removeEventListener('hashchange', listener);
  }, []);
  useEffect(() => {
    const seen = location.hash;
    function write(): void {
      if (latest.current === entry && location.hash === seen)
        history.replaceState(entry.time, '', hashOf(entry.address));
    }
    const timer = setTimeout(write, WRITE_DELAY_MS);
    return () => clearTimeout(timer);
  }, [entry]);
  return { ...entry.address, change };
}
