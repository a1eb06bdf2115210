import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Check } from '../checks.js';
import { Panel } from './fields.js';

function outcomeOf({ claim, holds }: Check): { kind: string; text: string } {
  try {
    const result = holds();
    if (result === undefined)
      return { kind: 'open', text: '– The library has only 8, 12 and 20 rounds, so your inputs are not checked' };
    return result ? { kind: 'good', text: `✓ ${claim}` } : { kind: 'bad', text: `✗ Failed: ${claim}` };
  } catch (error) {
    return { kind: 'bad', text: `✗ Could not check: ${(error as Error).message}` };
  }
}

function save(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function ExportButton({ cipher, json }: { cipher: string; json: () => string }): VNode {
  return (
    <button type="button" onClick={() => save(`${cipher.toLowerCase()}-trace.json`, json())}>
      Export this trace as JSON
    </button>
  );
}

/** The checks run again whenever `trace` changes. */
export function LiveCheck({
  trace,
  checks,
  children,
}: {
  trace: object;
  checks: () => Check[];
  children: VNode;
}): VNode {
  const outcomes = useMemo(() => checks().map(outcomeOf), [trace]);
  return (
    <Panel title="Is this trace right?">
      <p class="note">Checked just now, in this browser.</p>
      <ul class="checks">
        {outcomes.map(({ kind, text }) => (
          <li key={text} class={kind}>
            {text}
          </li>
        ))}
      </ul>
      {children}
    </Panel>
  );
}
