import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Panel } from '../../ui/fields.js';
import type { Speed, Standings } from './race-worker.js';
import RaceWorker from './race-worker.js?worker&inline';

function Bars({ title, speeds, most }: { title: string; speeds: readonly Speed[]; most: number }): VNode {
  return (
    <table class="bars">
      <caption>{title}</caption>
      <tbody>
        {speeds
          .toSorted((a, b) => b.megabytesPerSecond - a.megabytesPerSecond)
          .map(({ name, megabytesPerSecond }) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>
                <div style={{ width: `${(100 * megabytesPerSecond) / most}%` }} />
              </td>
              <td>{Math.round(megabytesPerSecond).toLocaleString('en-US')} MB/s</td>
            </tr>
          ))}
      </tbody>
    </table>
  );
}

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
  const speeds = standings?.speeds ?? [];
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
