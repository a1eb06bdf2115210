import type { ComponentChildren, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Check } from '../checks/check.js';
import { Panel } from './fields.js';

function outcomeOf({ claim, holds }: Check): { kind: string; text: string } {
  try {
    const result = holds();
    if (result === undefined)
      return { kind: 'open', text: '– The library has only 8, 12 and 20 rounds, so this trace is not checked' };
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
    <button type="button" onClick={() => save(`${cipher.toLowerCase().replace(' ', '-')}-trace.json`, json())}>
      Export this trace as JSON
    </button>
  );
}

interface LiveCheckProps {
  /** The checks run again whenever this changes. */
  readonly trace: object;
  /** Whether the trace is for the inputs as they are typed. */
  readonly isValid: boolean;
  checks(): Check[];
  readonly children?: ComponentChildren;
}

export function LiveCheck({ trace, isValid, checks, children }: LiveCheckProps): VNode {
  const outcomes = useMemo(
    () =>
      isValid ? checks().map(outcomeOf) : [{ kind: 'open', text: '– Nothing is checked until the inputs are valid' }],
    [trace, isValid],
  );
  return (
    <Panel title="Is this trace right?">
      <p class="note">Checked in this browser, as you type.</p>
      <ul class="checks">
        {outcomes.map(({ kind, text }) => (
          <li key={text} class={kind}>
            {text}
          </li>
        ))}
      </ul>
      {isValid && children}
    </Panel>
  );
}
