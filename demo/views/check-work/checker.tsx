import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Words } from '../../trace/words.js';
import { Field, Panel, ProblemNote } from '../../ui/fields.js';
import { ExportButton } from '../../ui/live-check.js';
import { areValid, attempt } from '../../ui/settings.js';
import { useStored } from '../../ui/storage.js';
import { exampleOf } from '../../work/example.js';
import type { Exercise } from '../../work/exercise.js';
import { readPrintout } from '../../work/roles.js';
import { verdictOn } from '../../work/verdict.js';
import { useMessage } from '../arx/inputs.js';
import type { Form } from '../key-and-nonce.js';
import { Reading, useChosenRoles } from './reading.js';
import { VerdictView } from './verdict.js';

/** Trying every mistake on new inputs takes a few tenths of a second, so it waits for a pause in the typing. */
const PAUSE_MS = 150;

interface CheckerProps<Inputs> extends Form<Inputs> {
  readonly cipher: string;
  exerciseFor(inputs: Inputs): Exercise;
  json(inputs: Inputs, message: Words): string;
}

export function Checker<Inputs>({ cipher, inputs, fields, exerciseFor, json, ...form }: CheckerProps<Inputs>): VNode {
  const message = useMessage();
  const isValid = form.isValid && areValid(message);
  const [text, setText] = useStored('pasted');
  const [replaced, setReplaced] = useStored('replaced');
  const [chosen, choose] = useChosenRoles(text);
  const exercise = useMemo(() => exerciseFor(inputs), [inputs]);
  const [checked, setChecked] = useState(exercise);
  useEffect(() => {
    const timer = setTimeout(() => setChecked(exercise), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [exercise]);
  const { value: lines, problem } = useMemo(
    () => attempt(() => (text.trim() === '' ? undefined : readPrintout(text, checked, message.value, chosen))),
    [text, checked, message.value, chosen],
  );
  const verdict = useMemo(() => lines && verdictOn(lines, checked, message.value), [lines]);

  /** Whatever it replaces can be brought back. */
  function toggleExample(): void {
    setText(replaced || exampleOf(exercise));
    setReplaced(text === exampleOf(exercise) ? '' : text);
  }

  function result(): VNode {
    if (!isValid) return <p class="figure open">Nothing is checked until the inputs are valid.</p>;
    if (verdict) return checked === exercise ? <VerdictView verdict={verdict} /> : <p>Checking…</p>;
    return (
      <p>
        Run your own {cipher} on the inputs here, print its keystream or its ciphertext as bytes, and paste that. If it
        is wrong, print some states too: the first wrong value is the closest to your bug.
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
          {isValid && <ExportButton cipher={cipher} json={() => json(inputs, message.value)} />}
        </div>
      </Panel>
      <Panel title="The result" kind="tall">
        <div class="stack" role="status">
          {result()}
        </div>
        {isValid && lines && (
          <>
            <h3>How each line was read</h3>
            <p class="note">
              Change any that is wrong. A heading’s choice holds for the lines under it. A message is not checked.
            </p>
            <Reading
              lines={lines}
              marked={verdict && 'difference' in verdict ? verdict.difference.line : undefined}
              choose={choose}
            />
          </>
        )}
      </Panel>
      <Panel title="The inputs that your program used" kind="form">
        {fields}
        <Field setting={message} label="Message (text), if you printed a ciphertext" />
      </Panel>
    </div>
  );
}
