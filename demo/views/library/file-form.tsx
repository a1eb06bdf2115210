import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { Panel, ProblemNote } from '../../ui/fields.js';
import { type Direction, directionFor, LARGE_BYTES, UNREADABLE } from './convert.js';
import { FileChoice } from './file-choice.js';
import { useJob } from './use-job.js';

type Problems = Partial<Record<'file' | 'passphrase' | 'again', string | false>>;

/** The passphrase lives in this component alone. There is no form element, which could submit it. */
export function FileForm(): VNode {
  const [file, setFile] = useState<File | undefined>(undefined);
  const [typed, setTyped] = useState({ passphrase: '', again: '' });
  const [isShown, setShown] = useState(false);
  const [problems, setProblems] = useState<Problems>({});
  /** What Enter does with the chosen file. */
  const likely = useRef(Promise.resolve<Direction>('encrypt'));
  const job = useJob();

  function take(chosen: File | undefined, problem: string | false = false): void {
    setFile(chosen);
    setProblems({ file: problem });
    job.forget();
  }

  function choose(chosen: File): void {
    take(chosen);
    const guess = directionFor(chosen).catch((): Direction => {
      if (likely.current === guess) take(undefined, UNREADABLE);
      return 'encrypt';
    });
    likely.current = guess;
  }

  function run(direction: Direction): void {
    const { passphrase, again } = typed;
    const mismatch =
      again === '' ? 'Type it again: a slip would lock the file for good.' : 'The two passphrases differ.';
    const found = {
      file: file === undefined && (problems.file || 'Choose a file first.'),
      passphrase: passphrase === '' && 'Type a passphrase first.',
      again: direction === 'encrypt' && again !== passphrase && mismatch,
    };
    setProblems(found);
    if (found.passphrase || found.again) document.getElementById(found.passphrase ? 'passphrase' : 'again')?.focus();
    else if (file) void job.start({ direction, file, passphrase });
  }

  const secretField = (id: keyof typeof typed, label: string): VNode => (
    <div class="field medium">
      <label for={id}>{label}</label>
      <input
        id={id}
        {...(isShown ? { type: 'text' } : { type: 'password' })}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        readOnly={job.isBusy}
        value={typed[id]}
        onInput={({ currentTarget: { value } }) => {
          setTyped((old) => ({ ...old, [id]: value }));
          setProblems({ file: problems.file ?? false });
          job.forget();
        }}
        onKeyDown={({ key, isComposing }) => key === 'Enter' && !isComposing && likely.current.then(run)}
      />
      <ProblemNote id={id}>{problems[id]}</ProblemNote>
    </div>
  );

  return (
    <Panel title="Encrypt a real file" kind="form">
      <p>
        The real library writes an age file, which the <code>age</code> command can open. Nothing leaves this device.
        From {LARGE_BYTES / 2 ** 20} MiB, a browser that can write straight to disk asks for a folder.
      </p>
      <div class="field wide">
        <FileChoice file={file} isLocked={job.isBusy} choose={choose} refuse={(problem) => take(undefined, problem)} />
        <ProblemNote id="file">{problems.file}</ProblemNote>
      </div>
      {secretField('passphrase', 'Passphrase (never stored, so do not lose it)')}
      {secretField('again', 'The same again (only to encrypt)')}
      <div class="buttons">
        <button type="button" class="primary" disabled={job.isBusy} onClick={() => run('encrypt')}>
          Encrypt
        </button>
        <button type="button" class="primary" disabled={job.isBusy} onClick={() => run('decrypt')}>
          Decrypt
        </button>
        <button type="button" disabled={!job.isBusy} onClick={job.cancel}>
          Cancel
        </button>
        <button type="button" onClick={() => setShown(!isShown)}>
          {isShown ? 'Hide' : 'Show'} passphrase
        </button>
      </div>
      <div class="field wide" role="status">
        {job.report}
      </div>
    </Panel>
  );
}
