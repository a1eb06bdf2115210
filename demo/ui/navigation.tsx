import type { ComponentChildren, VNode } from 'preact';
import { COURSE, type Lesson } from '../course.js';
import { TERMS } from '../terms.js';
import { hashOf, usePlace } from './address.js';
import { Panel } from './fields.js';
import { recall } from './memory.js';

export const linkTo = ({ id }: Lesson): string => hashOf(recall(id));
export const focusLesson = (): void => document.querySelector('main')?.focus({ preventScroll: true });

function leaveMenu(): void {
  document.getElementById('lessons')?.togglePopover(false);
  focusLesson();
}

/** Inside the menu, the arrows move among the lessons and do not step. */
function moveInMenu(event: KeyboardEvent): void {
  const links = [...document.querySelectorAll<HTMLElement>('#lessons a')];
  const at = links.indexOf(event.target as HTMLElement);
  const moves: Record<string, number> = {
    ArrowUp: at - 1,
    ArrowLeft: at - 1,
    ArrowDown: at + 1,
    ArrowRight: at + 1,
    Home: 0,
    End: -1,
  };
  if (!(event.key in moves) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  event.stopPropagation();
  links.at(moves[event.key] % links.length)?.focus();
}

/** The address names the view, so this link moves the focus by itself. */
export function SkipLink(): VNode {
  function skip(event: MouseEvent): void {
    event.preventDefault();
    focusLesson();
  }
  return (
    <a class="skip" href={hashOf(usePlace())} onClick={skip}>
      Skip to the lesson
    </a>
  );
}

function Neighbour({
  lesson,
  label,
  children,
}: {
  lesson: Lesson | undefined;
  label: string;
  children: ComponentChildren;
}): VNode {
  if (lesson === undefined) return <span class="neighbour" />;
  return (
    <a class="neighbour" href={linkTo(lesson)} aria-label={label} title={lesson.title}>
      {children}
    </a>
  );
}

/** A wide screen shows the whole list. A narrow one shows it as a menu, between arrows. */
export function Navigation({ current }: { current: Lesson }): VNode {
  const index = COURSE.indexOf(current);
  return (
    <nav aria-label="Lessons">
      <Neighbour lesson={COURSE[index - 1]} label="Previous lesson">
        ‹
      </Neighbour>
      <button type="button" popovertarget="lessons">
        <span class="note">
          {index + 1}/{COURSE.length}
        </span>{' '}
        {current.title} ▾
      </button>
      <Neighbour lesson={COURSE[index + 1]} label="Next lesson">
        ›
      </Neighbour>
      <ol
        id="lessons"
        popover="auto"
        onKeyDown={moveInMenu}
        onToggle={({ currentTarget: menu }) =>
          menu.matches(':popover-open') && menu.querySelector<HTMLElement>('[aria-current]')?.focus()
        }
      >
        {COURSE.map((lesson) => (
          <li key={lesson.id}>
            <a href={linkTo(lesson)} aria-current={lesson === current ? 'page' : undefined} onClick={leaveMenu}>
              {lesson.title}
            </a>
          </li>
        ))}
      </ol>
    </nav>
  );
}

/** Under every view: its terms, and the way on. The first has the whole course. */
export function LessonEnd({ current }: { current: Lesson }): VNode {
  const index = COURSE.indexOf(current);
  const next: Lesson | undefined = COURSE[index + 1];
  return (
    <>
      <Panel title="Terms">
        <dl class="terms">
          {current.terms.map((term) => (
            <div key={term}>
              <dt>{term}</dt>
              <dd>{TERMS[term]}</dd>
            </div>
          ))}
        </dl>
      </Panel>
      {index === 0 && (
        <Panel title="The course">
          <ol class="course">
            {COURSE.map((lesson) => (
              <li key={lesson.id}>
                <a href={linkTo(lesson)}>{lesson.title}</a>: {lesson.question}
              </li>
            ))}
          </ol>
        </Panel>
      )}
      {next && (
        <a class="onward" href={linkTo(next)}>
          Next lesson: {next.question}&nbsp;→
        </a>
      )}
    </>
  );
}
