import { render, type VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import './styles/page.css';
import './styles/controls.css';
import './styles/figures.css';
import './styles/diagram.css';
import { hashOf, PlaceContext, type Settings, useAddress } from './ui/address.js';
import { ProblemNote } from './ui/fields.js';
import { ThemeButton } from './ui/theme-button.js';
import { ArxView } from './views/arx/view.js';
import { CheckWorkView } from './views/check-work.js';
import { AvalancheView } from './views/experiments/avalanche.js';
import { BackwardsView } from './views/experiments/backwards.js';
import { NonceReuseView } from './views/experiments/nonce-reuse.js';
import { HardwareView } from './views/hardware/view.js';
import { LibraryView } from './views/library/view.js';
import { SnowVView } from './views/snow-v/view.js';
import { SosemanukView } from './views/sosemanuk/view.js';

const VIEWS = [
  { id: 'chacha', title: 'ChaCha', View: ArxView },
  { id: 'snow-v', title: 'SNOW-V', View: SnowVView },
  { id: 'sosemanuk', title: 'SOSEMANUK', View: SosemanukView },
  { id: 'hardware', title: 'Hardware', View: HardwareView },
  { id: 'avalanche', title: 'Flip a bit', View: AvalancheView },
  { id: 'nonce-reuse', title: 'Reuse a nonce', View: NonceReuseView },
  { id: 'backwards', title: 'Run backwards', View: BackwardsView },
  { id: 'check', title: 'Check my work', View: CheckWorkView },
  { id: 'library', title: 'Real files', View: LibraryView },
];

function App(): VNode {
  const place = useAddress();
  const named = VIEWS.find(({ id }) => id === (place.view || VIEWS[0].id));
  const current = named ?? VIEWS[0];
  // So that a lecturer can come back to a view as it was left.
  const lastSettings = useRef<Record<string, Settings>>({});
  lastSettings.current[current.id] = place.settings;
  useEffect(() => {
    document.title = `${current.title} · snowmelt`;
  }, [current]);

  return (
    <PlaceContext.Provider value={place}>
      <header>
        <h1>snowmelt</h1>
        <nav aria-label="Views">
          {VIEWS.map(({ id, title }) => (
            <a
              key={id}
              href={hashOf({ view: id, settings: lastSettings.current[id] ?? {} })}
              aria-current={id === current.id ? 'page' : undefined}
            >
              {title}
            </a>
          ))}
        </nav>
        <ThemeButton />
      </header>
      <main>
        <ProblemNote id="view">
          {named === undefined && 'The address names a view that does not exist, so this is ChaCha.'}
        </ProblemNote>
        <current.View />
      </main>
      <footer>
        ← and →, or Page Up and Page Down, step; Home and End jump. The address keeps the inputs and the step, so share
        it, and never type a real key here.
      </footer>
    </PlaceContext.Provider>
  );
}

render(<App />, document.body);
