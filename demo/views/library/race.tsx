import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Bars } from '../../ui/bars.js';
import { Panel } from '../../ui/fields.js';
import type { Standings } from './race-worker.js';
import RaceWorker from './race-worker.js?worker&inline';

export function Race(): VNode {
  const [standings, setStandings] = useState<Standings | undefined>(undefined);
  const [state, setState] = useState<'ready' | 'racing' | 'failed'>('ready');

  function start(): void {
    const worker = new RaceWorker();
    function end(ending: typeof state): void {
      worker.terminate();
      setState(ending);
    }
    worker.onmessage = ({ data }: MessageEvent<Standings>) => {
      setStandings(data);
      if (data.isFinal) end('ready');
    };
    worker.onerror = () => end('failed');
    setState('racing');
  }

  const isBusy = state === 'racing';
  const speeds = standings?.speeds.toSorted((a, b) => b.megabytesPerSecond - a.megabytesPerSecond) ?? [];
  const most = Math.max(...speeds.map(({ megabytesPerSecond }) => megabytesPerSecond));
  return (
    <Panel title="Race the ciphers on this device">
      <p>
        Each encrypts 256 KiB over and over, and keeps its best of ten laps. WebAssembly has no AES instructions, so
        AES, AEGIS and SNOW-V run slower here than your processor could run them.
      </p>
      <button type="button" class="primary" disabled={isBusy} onClick={start}>
        {isBusy ? 'Racing…' : 'Start the race'}
      </button>
      {standings && (
        <>
          <Bars title="With authentication" speeds={speeds.filter(({ authenticates }) => authenticates)} most={most} />
          <Bars title="Keystream alone" speeds={speeds.filter(({ authenticates }) => !authenticates)} most={most} />
          <p class="note">Backend: {standings.backend}.</p>
        </>
      )}
      {state === 'failed' && (
        <p class="figure bad" role="alert">
          ✗ The race could not run in this browser.
        </p>
      )}
    </Panel>
  );
}
