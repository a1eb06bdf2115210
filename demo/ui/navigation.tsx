import type { ComponentChildren, VNode } from 'preact';
import { COURSE, type Lesson } from '../course.js';
import { TERMS } from '../terms.js';
import { hashOf } from './address.js';
import { Panel } from './fields.js';
import { recall } from './memory.js';

const linkTo = ({ id }: Lesson): string => hashOf(recall(id));
const closeMenu = (): unknown => document.getElementById('lessons')?.togglePopover(false);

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
      <ol id="lessons" popover="auto">
        {COURSE.map((lesson) => (
          <li key={lesson.id}>
            <a href={linkTo(lesson)} aria-current={lesson === current ? 'page' : undefined} onClick={closeMenu}>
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
