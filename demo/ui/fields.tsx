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
  size?: 'wide' | 'medium' | 'narrow' | 'inline';
}): VNode {
  const { name, text, inUse, problem, set } = setting;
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
      <ProblemNote id={name}>{problem && `${problem} Still in use: ${inUse}`}</ProblemNote>
    </div>
  );
}

/** Buttons, because radio inputs would take the arrow keys from the stepper. `brings` gives settings that go with a choice. */
export function Switch<Id extends string>({
  choice,
  label,
  brings,
}: {
  choice: Choice<Id>;
  label: string;
  brings?: (id: string) => Settings;
}): VNode {
  const { change } = usePlace();
  function pick(id: string): void {
    choice.set(id);
    if (brings && id !== choice.value) change(brings(id));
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

export function Presets({
  presets,
  label = 'Presets',
}: {
  presets: Readonly<Record<string, () => Settings>>;
  label?: string;
}): VNode {
  const { change } = usePlace();
  return (
    <fieldset class="buttons">
      <legend>{label}</legend>
      {Object.entries(presets).map(([name, make]) => (
        <button key={name} type="button" onClick={() => change(make())}>
          {name}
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
