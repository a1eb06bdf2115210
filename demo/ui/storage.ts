// A browser may refuse storage, or have no room. Then things last until the page is closed or reloaded.
import { useState } from 'preact/hooks';

type Area = 'localStorage' | 'sessionStorage';

const written = new Map<string, string>();

export function stored(name: string, area: Area = 'sessionStorage'): string | undefined {
  try {
    return written.get(name) ?? window[area].getItem(`snowmelt.${name}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function store(name: string, text: string, area: Area = 'sessionStorage'): void {
  written.set(name, text);
  try {
    // If the new text does not fit, a reload must not bring back the old.
    window[area].removeItem(`snowmelt.${name}`);
    window[area].setItem(`snowmelt.${name}`, text);
  } catch {
    // `written` has it.
  }
}

/** State that outlasts its view, and a reload. */
export function useStored(name: string, area?: Area): [text: string, set: (text: string) => void] {
  const [text, setText] = useState(() => stored(name, area) ?? '');
  function set(next: string): void {
    store(name, next, area);
    setText(next);
  }
  return [text, set];
}
