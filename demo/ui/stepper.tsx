import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Problem } from '../trace/hex-text.js';
import { range } from '../trace/words.js';
import { usePlace } from './address.js';
import { type Caption, CaptionBox } from './caption.js';
import { ProblemNote } from './fields.js';
import { type Setting, useSetting } from './settings.js';

export interface Step extends Setting<number> {
  readonly count: number;
}

const PLAY_MS = 1300;
const MOVES: Readonly<Record<string, 'back' | 'next' | 'first' | 'last' | undefined>> = {
  ArrowLeft: 'back',
  PageUp: 'back',
  ArrowRight: 'next',
  PageDown: 'next',
  Home: 'first',
  End: 'last',
};

/**
 * `numberOf` gives a step's number in the address, which rises with its index.
 * A number that no step has means the step before it.
 */
export function useStep(count: number, numberOf = (index: number): number => index): Step {
  function parse(text: string): number {
    if (/^\d+$/.test(text)) return range(count).findLastIndex((index) => numberOf(index) <= Number(text));
    throw new Problem('The step in the address is not a number. Move to any step.');
  }
  const setting = useSetting('step', '0', parse, count);
  return { ...setting, count, set: (index) => setting.set(`${numberOf(Number(index))}`) };
}

/** Clickers send the page keys, which work everywhere. The others belong to a field while it has the focus. */
function moveFor({ key, target, altKey, ctrlKey, metaKey, shiftKey }: KeyboardEvent): (typeof MOVES)[string] {
  const isTyping = target instanceof Element && target.matches('textarea, select, input:not([type=range])');
  return altKey || ctrlKey || metaKey || shiftKey || (isTyping && !key.startsWith('Page')) ? undefined : MOVES[key];
}

interface StepperProps {
  readonly step: Step;
  captionAt(index: number): Caption;
  /** Whether to stop at a step. By default, at every one. */
  readonly stopsAt?: (index: number) => boolean;
  readonly children?: ComponentChildren;
}

export function Stepper({ step, captionAt, stopsAt = () => true, children }: StepperProps): VNode {
  const [isPlaying, setPlaying] = useState(false);
  const { goOn } = usePlace();
  const last = range(step.count).findLastIndex((index) => stopsAt(index));
  const captions = range(step.count).map(captionAt);
  const caption = captions[step.value];
  // Keys can come faster than the page is drawn.
  const current = useRef(step.value);
  current.current = step.value;

  function stopFrom(start: number, direction: 1 | -1): number {
    let index = Math.max(0, Math.min(last, start));
    while (index > 0 && index < last && !stopsAt(index)) index += direction;
    return index;
  }
  function goTo(index: number): void {
    current.current = index;
    step.set(`${index}`);
  }
  /** After the last step comes the next lesson, but not for a key that is held down. */
  function move(name: 'back' | 'next' | 'first' | 'last', isHeld = false): void {
    setPlaying(false);
    if (name === 'next' && current.current >= last && !isHeld) goOn();
    else
      goTo({ first: 0, last, back: stopFrom(current.current - 1, -1), next: stopFrom(current.current + 1, 1) }[name]);
  }
  function togglePlaying(): void {
    if (!isPlaying) goTo(step.value === last ? 0 : stopFrom(step.value + 1, 1));
    setPlaying(!isPlaying);
  }

  useLayoutEffect(() => {
    function listener(event: KeyboardEvent): void {
      const name = moveFor(event);
      if (name === undefined) return;
      event.preventDefault();
      move(name, event.repeat);
    }
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  });
  useEffect(() => {
    if (step.value === last) setPlaying(false);
    if (!isPlaying) return undefined;
    const timer = setTimeout(() => goTo(stopFrom(step.value + 1, 1)), PLAY_MS);
    return () => clearTimeout(timer);
  });

  return (
    <>
      {children && <div class="switches">{children}</div>}
      <section class="stepper" aria-label="Steps">
        <div class="transport">
          <div class="buttons">
            <button type="button" onClick={() => move('first')}>
              Start
            </button>
            <button type="button" onClick={() => move('back')}>
              ← Back
            </button>
            <button
              type="button"
              class="primary"
              title={step.value < last ? undefined : 'Go to the next lesson'}
              onClick={() => move('next')}
            >
              Next →
            </button>
            <button type="button" onClick={togglePlaying}>
              {isPlaying ? 'Pause' : 'Play'}
            </button>
            <button type="button" onClick={() => move('last')}>
              End
            </button>
          </div>
          <input
            type="range"
            aria-label="Step"
            aria-valuetext={caption.title}
            min={0}
            max={last}
            value={step.value}
            onInput={(event) => goTo(stopFrom(Number(event.currentTarget.value), 1))}
          />
          <ProblemNote id="step">{step.problem}</ProblemNote>
        </div>
        <CaptionBox caption={caption} among={captions} isQuiet={isPlaying} />
      </section>
    </>
  );
}
