import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { useStored } from './storage.js';

const systemTheme = (): string => (matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light');

/** Follows the system until it is pressed. */
export function ThemeButton(): VNode {
  const [theme, setTheme] = useStored('theme', 'localStorage');
  useLayoutEffect(() => {
    document.documentElement.style.colorScheme = theme;
  }, [theme]);
  return (
    <button
      type="button"
      aria-label="Light / dark"
      title="Light / dark"
      onClick={() => setTheme((theme || systemTheme()) === 'dark' ? 'light' : 'dark')}
    >
      ◐
    </button>
  );
}
