import { render, type VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import './styles/page.css';
import './styles/navigation.css';
import './styles/controls.css';
import './styles/figures.css';
import './styles/lessons.css';
import './styles/diagram.css';
import { COURSE, type Lesson } from './course.js';
import { type Address, PlaceContext } from './ui/address.js';
import { ProblemNote } from './ui/fields.js';
import { useHistory } from './ui/history.js';
import { focusLesson, LessonEnd, linkTo, Navigation, SkipLink } from './ui/navigation.js';
import { ThemeButton } from './ui/theme-button.js';

/** Settings with no view are ChaCha's, as links in that form exist. */
const viewOf = ({ settings }: Address): string => (Object.keys(settings).length === 0 ? COURSE[0].id : 'chacha');

function App(): VNode {
  const place = useHistory(viewOf);
  const named = COURSE.find(({ id }) => id === place.view);
  const current = named ?? COURSE[0];
  const goOn = (): void => location.assign(linkTo(COURSE[COURSE.indexOf(current) + 1]));
  const opened = useRef(new Set<Lesson>()).current.add(current);
  useLayoutEffect(() => {
    document.title = `${current.title} · snowmelt`;
    scrollTo(0, 0);
    // The arrows beside the menu keep the focus, so that they can be pressed again.
    if (opened.size > 1 && !document.activeElement?.matches('.neighbour')) focusLesson();
  }, [current]);

  return (
    <PlaceContext.Provider value={{ ...place, goOn }}>
      <header>
        <SkipLink />
        <h1>snowmelt</h1>
        <Navigation current={current} />
        <ThemeButton />
      </header>
      <main tabIndex={-1} aria-label={current.title}>
        <ProblemNote id="view">
          {named === undefined && 'The address names a view that does not exist, so this is the first.'}
        </ProblemNote>
        {COURSE.filter((lesson) => lesson === current || (lesson.staysOpen && opened.has(lesson))).map((lesson) => (
          <div key={lesson.id} class="stack" hidden={lesson !== current}>
            <lesson.View />
          </div>
        ))}
        <LessonEnd current={current} />
      </main>
      <footer>
        ← and →, or Page Up and Page Down, step; Home and End jump. The address keeps the inputs and the step, so share
        it, and never type a real key here.
      </footer>
    </PlaceContext.Provider>
  );
}

render(<App />, document.body);
