import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';

const prefersDark = (): boolean => matchMedia('(prefers-color-scheme: dark)').matches;

/** Follows the system until it is pressed. The demo stores nothing. */
export function ThemeButton(): VNode {
  const [isDark, setDark] = useState<boolean | undefined>(undefined);
  useLayoutEffect(() => {
    if (isDark !== undefined) document.documentElement.style.colorScheme = isDark ? 'dark' : 'light';
  }, [isDark]);
  return (
    <button type="button" onClick={() => setDark(!(isDark ?? prefersDark()))}>
      Light / dark
    </button>
  );
}
