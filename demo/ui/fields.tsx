import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { spelled, type Words } from '../trace/words.js';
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

interface FieldProps<Value> {
  readonly setting: Setting<Value>;
  readonly label: string;
  readonly size?: 'wide' | 'medium' | 'narrow' | 'inline';
  readonly children?: ComponentChildren;
}

export function Field({ setting, label, size = 'wide', children }: FieldProps<unknown>): VNode {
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
      {children}
    </div>
  );
}

/** A field for a key or a nonce, which shows the bytes that its text was read as. */
export function BytesField(props: FieldProps<Words>): VNode {
  return (
    <Field {...props}>
      <p class="note taken">
        Bytes in use: <code>{spelled(props.setting.value, 2)}</code>
      </p>
    </Field>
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
    // Read first, since the choice files the settings on show under its own name.
    const brought = id === choice.value ? undefined : brings?.(id);
    choice.set(id);
    if (brought) change(brought);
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

/** If a control in it has the focus and is then removed or disabled, the panel takes the focus. */
export function Panel({
  title,
  children,
  kind = '',
}: {
  title: string;
  children: ComponentChildren;
  kind?: string;
}): VNode {
  const ref = useRef<HTMLElement>(null);
  const hadFocus = ref.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    const panel = ref.current;
    if (!panel || !hadFocus || !document.activeElement?.matches('body, :disabled')) return;
    panel.tabIndex = -1;
    panel.focus({ preventScroll: true });
    panel.addEventListener('blur', () => panel.removeAttribute('tabindex'), { once: true });
  });
  return (
    <section class={`panel ${kind}`} ref={ref}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}
