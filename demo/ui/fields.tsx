import type { ComponentChildren, VNode } from 'preact';
import { type Settings, usePlace } from './address.js';
import type { Choice, Setting } from './settings.js';

export function ProblemNote({ id, children }: { id: string; children: ComponentChildren }): VNode | null {
  if (!children) return null;
  return (
    <p class="problem" id={`${id}-problem`} role="alert">
      {children}
    </p>
  );
}

export function Field({
  setting,
  label,
  size = 'wide',
}: {
  setting: Setting<unknown>;
  label: string;
  size?: 'wide' | 'medium' | 'narrow';
}): VNode {
  const { name, text, problem, set } = setting;
  const shared = {
    id: name,
    value: text,
    spellcheck: false,
    autocomplete: 'off',
    autocapitalize: 'off',
    'aria-invalid': problem !== undefined,
    'aria-describedby': problem && `${name}-problem`,
  } as const;
  return (
    <div class={`field ${size}`}>
      <label for={name}>{label}</label>
      {size === 'wide' ? (
        <textarea {...shared} rows={2} onInput={(event) => set(event.currentTarget.value)} />
      ) : (
        <input {...shared} type="text" onInput={(event) => set(event.currentTarget.value)} />
      )}
      <ProblemNote id={name}>{problem && `${problem} The last good value is in use.`}</ProblemNote>
    </div>
  );
}

/** Buttons, because radio inputs would take the arrow keys from the stepper. `resets` are settings that a new choice outdates. */
export function Switch<Id extends string>({
  choice,
  label,
  resets,
}: {
  choice: Choice<Id>;
  label: string;
  resets?: Settings;
}): VNode {
  const { change } = usePlace();
  function pick(id: string): void {
    choice.set(id);
    if (resets && id !== choice.value) change(resets);
  }
  return (
    <fieldset class="switch">
      <legend>{label}</legend>
      {Object.entries<string>(choice.labels).map(([id, text]) => (
        <button key={id} type="button" aria-pressed={id === choice.value} onClick={() => pick(id)}>
          {text}
        </button>
      ))}
      <ProblemNote id={choice.name}>{choice.problem}</ProblemNote>
    </fieldset>
  );
}

export function Select<Id extends string>({
  choice,
  label,
  resets = {},
}: {
  choice: Choice<Id>;
  label: string;
  resets?: Settings;
}): VNode {
  const { change } = usePlace();
  return (
    <div class="field wide">
      <label for={choice.name}>{label}</label>
      <select
        id={choice.name}
        value={choice.value}
        onChange={(event) => change({ ...resets, [choice.name]: event.currentTarget.value })}
      >
        {Object.entries<string>(choice.labels).map(([id, text]) => (
          <option key={id} value={id}>
            {text}
          </option>
        ))}
      </select>
      <ProblemNote id={choice.name}>{choice.problem}</ProblemNote>
    </div>
  );
}

export function Presets({ presets }: { presets: Readonly<Record<string, () => Settings>> }): VNode {
  const { change } = usePlace();
  return (
    <fieldset class="buttons">
      <legend>Presets</legend>
      {Object.entries(presets).map(([label, make]) => (
        <button key={label} type="button" onClick={() => change(make())}>
          {label}
        </button>
      ))}
    </fieldset>
  );
}

export function Panel({
  title,
  children,
  kind = '',
}: {
  title: string;
  children: ComponentChildren;
  kind?: string;
}): VNode {
  return (
    <section class={`panel ${kind}`}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}
