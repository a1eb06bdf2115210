import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { Panel, ProblemNote } from '../../ui/fields.js';
import { ExportButton } from '../../ui/live-check.js';
import { attempt } from '../../ui/settings.js';
import { useStored } from '../../ui/storage.js';
import { exampleOf } from '../../work/example.js';
import { checkWork, type Exercise } from '../../work/verdict.js';
import type { Form } from '../key-and-nonce.js';
import { VerdictView } from './verdict.js';

/** Trying every mistake on new inputs takes a few tenths of a second, so it waits for a pause in the typing. */
const PAUSE_MS = 150;

interface CheckerProps<Inputs> extends Form<Inputs> {
  readonly cipher: string;
  exerciseFor(inputs: Inputs): Exercise;
  json(inputs: Inputs): string;
}

export function Checker<Inputs>({ cipher, inputs, isValid, fields, exerciseFor, json }: CheckerProps<Inputs>): VNode {
  const [text, setText] = useStored('pasted');
  const [replaced, setReplaced] = useStored('replaced');
  const [meantAs, setMeantAs] = useState<string | undefined>(undefined);
  const exercise = useMemo(() => exerciseFor(inputs), [inputs]);
  const [checked, setChecked] = useState(exercise);
  useEffect(() => {
    const timer = setTimeout(() => setChecked(exercise), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [exercise]);
  const { value: verdict, problem } = useMemo(
    () => attempt(() => checkWork(text, checked, meantAs)),
    [text, checked, meantAs],
  );

  /** Whatever it replaces can be brought back. */
  function toggleExample(): void {
    setText(replaced || exampleOf(exercise));
    setReplaced(text === exampleOf(exercise) ? '' : text);
  }

  function result(): VNode {
    if (!isValid) return <p class="figure open">Nothing is checked until the inputs below are valid.</p>;
    if (verdict) return checked === exercise ? <VerdictView verdict={verdict} choose={setMeantAs} /> : <p>Checking…</p>;
    return (
      <p>
        Run your own {cipher} on the inputs below, print any of its states or its keystream, in order, and paste that.
        The first value that differs is the closest to your bug, and the usual mistakes are named.
      </p>
    );
  }

  return (
    <div class="columns">
      <Panel title="What your program printed" kind="form">
        <div class="field wide">
          <label for="pasted">Paste it as it is: hex or decimal, words or bytes, with its headings and labels.</label>
          <textarea
            id="pasted"
            rows={10}
            spellcheck={false}
            value={text}
            aria-invalid={problem !== undefined}
            aria-describedby={problem && 'pasted-problem'}
            onInput={(event) => setText(event.currentTarget.value)}
          />
          <ProblemNote id="pasted">{problem}</ProblemNote>
        </div>
        <div class="buttons">
          <button type="button" onClick={toggleExample}>
            {replaced ? 'Bring my earlier text back' : 'Try an example with a mistake'}
          </button>
          {isValid && <ExportButton cipher={cipher} json={() => json(inputs)} />}
        </div>
      </Panel>
      <Panel title="The result" kind="tall">
        <div class="stack" role="status">
          {result()}
        </div>
      </Panel>
      <Panel title="The inputs that your program used" kind="form">
        {fields}
      </Panel>
    </div>
  );
}
