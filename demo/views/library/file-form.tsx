import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { Panel, ProblemNote } from '../../ui/fields.js';
import type { FileJob } from './messages.js';
import { useWorker } from './use-worker.js';

const sizeOf = ({ size }: Blob): string => `${size.toLocaleString('en-US')} bytes`;

function resultName({ kind, file: { name } }: Omit<FileJob, 'passphrase'>): string {
  if (kind === 'encrypt') return `${name}.age`;
  return /.\.age$/.test(name) ? name.slice(0, -4) : `${name}.decrypted`;
}

function SaveLink({ blob, name }: { blob: Blob; name: string }): VNode {
  const href = useMemo(() => URL.createObjectURL(blob), [blob]);
  useEffect(() => () => URL.revokeObjectURL(href), [href]);
  return (
    <p class="figure good">
      ✓ Done.{' '}
      <a href={href} download={name}>
        Save {name}
      </a>{' '}
      ({sizeOf(blob)})
    </p>
  );
}

/** The passphrase lives in this component and the worker alone. There is no form element, which could submit it. */
export function FileForm(): VNode {
  const [file, setFile] = useState<File | undefined>(undefined);
  const [passphrase, setPassphrase] = useState('');
  const [isShown, setShown] = useState(false);
  const [job, setJob] = useState<Omit<FileJob, 'passphrase'> | undefined>(undefined);
  const [wasTried, setTried] = useState(false);
  const { reply, isBusy, start, cancel } = useWorker();

  // Anywhere on the page, since a file that misses its target would replace the page.
  useEffect(() => {
    const listening = new AbortController();
    addEventListener('dragover', (event) => event.preventDefault(), listening);
    addEventListener(
      'drop',
      (event) => {
        event.preventDefault();
        setFile((old) => event.dataTransfer?.files[0] ?? old);
      },
      listening,
    );
    return () => listening.abort();
  }, []);

  function run(kind: FileJob['kind']): void {
    setTried(true);
    if (file === undefined || passphrase === '') return;
    setJob({ kind, file });
    start({ kind, file, passphrase });
  }

  return (
    <Panel title="Encrypt a real file" kind="form">
      <p>
        The real library writes an age file, in a worker. Nothing leaves this device, and the <code>age</code> command
        can open the result.
      </p>
      <div class="field wide">
        <label class="drop">
          <input type="file" onChange={({ currentTarget }) => setFile((old) => currentTarget.files?.[0] ?? old)} />
          {file ? `${file.name} (${sizeOf(file)})` : 'Drop a file here, or choose one'}
        </label>
        <ProblemNote id="file">{wasTried && file === undefined && 'Choose a file first.'}</ProblemNote>
      </div>
      <div class="field medium">
        <label for="passphrase">Passphrase (never stored, so do not lose it)</label>
        <input
          id="passphrase"
          {...(isShown ? { type: 'text' } : { type: 'password' })}
          autocomplete="off"
          spellcheck={false}
          value={passphrase}
          onInput={(event) => setPassphrase(event.currentTarget.value)}
        />
        <ProblemNote id="passphrase">{wasTried && passphrase === '' && 'Type a passphrase first.'}</ProblemNote>
      </div>
      <div class="buttons">
        <button type="button" class="primary" disabled={isBusy} onClick={() => run('encrypt')}>
          Encrypt
        </button>
        <button type="button" class="primary" disabled={isBusy} onClick={() => run('decrypt')}>
          Decrypt
        </button>
        <button type="button" disabled={!isBusy} onClick={cancel}>
          Cancel
        </button>
        <button type="button" onClick={() => setShown(!isShown)}>
          {isShown ? 'Hide' : 'Show'} passphrase
        </button>
      </div>
      <div class="field wide" role="status">
        {job && reply?.kind === 'progress' && (
          <label>
            {reply.bytes === 0
              ? 'Stretching the passphrase with scrypt, which is slow on purpose…'
              : 'Working through the file…'}
            <progress max={job.file.size || 1} value={reply.bytes} />
          </label>
        )}
        {job && reply?.kind === 'done' && <SaveLink blob={reply.blob} name={resultName(job)} />}
        {reply?.kind === 'cancelled' && <p class="figure">Cancelled. Nothing was kept.</p>}
        {reply?.kind === 'failed' && <p class="figure bad">✗ {reply.message}</p>}
      </div>
    </Panel>
  );
}
