import type { VNode } from 'preact';
import { Panel } from '../../ui/fields.js';
import { FileForm } from './file-form.js';
import type { Speed } from './messages.js';
import { useWorker } from './use-worker.js';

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

function Race(): VNode {
  const { reply, isBusy, start } = useWorker();
  const speeds = reply?.kind === 'speeds' ? reply.speeds : [];
  const most = Math.max(...speeds.map(({ megabytesPerSecond }) => megabytesPerSecond));
  return (
    <Panel title="Race the ciphers on this device">
      <p>
        Each encrypts 256 KiB over and over, and keeps its best of ten laps. WebAssembly has no AES instructions, so AES
        and SNOW-V run slower here than your processor could run them.
      </p>
      <button type="button" class="primary" disabled={isBusy} onClick={() => start({ kind: 'race' })}>
        {isBusy ? 'Racing…' : 'Start the race'}
      </button>
      {reply?.kind === 'speeds' && (
        <>
          <Bars title="With authentication" speeds={speeds.filter(({ authenticates }) => authenticates)} most={most} />
          <Bars title="Keystream alone" speeds={speeds.filter(({ authenticates }) => !authenticates)} most={most} />
          <p class="note">Backend: {reply.backend}.</p>
        </>
      )}
      {reply?.kind === 'failed' && (
        <p class="figure bad" role="alert">
          ✗ {reply.message}
        </p>
      )}
    </Panel>
  );
}

export function LibraryView(): VNode {
  return (
    <div class="columns">
      <FileForm />
      <Race />
    </div>
  );
}
