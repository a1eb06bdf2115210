import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { SNOW_V, SOSEMANUK } from '../examples.js';
import { traceArx } from '../trace/arx.js';
import { CHACHA, type Design, SALSA } from '../trace/arx-designs.js';
import { arxSeries, type Series, snowVSeries, sosemanukSeries } from '../trace/checkpoints.js';
import { type Comparison, compare, type SeriesFor } from '../trace/compare.js';
import { traceJson } from '../trace/json.js';
import { traceSnowV } from '../trace/snow-v.js';
import { traceSosemanuk } from '../trace/sosemanuk.js';
import { chunks, type Words } from '../trace/words.js';
import { Panel, ProblemNote, Select, Switch } from '../ui/fields.js';
import { ExportButton } from '../ui/live-check.js';
import { attempt, useChoice } from '../ui/settings.js';
import { useArxInputs } from './arx/inputs.js';
import { useKeyAndNonce } from './key-and-nonce.js';

function Verdict({ result }: { result: Comparison }): VNode {
  const { checkpoint, yours, differsAt, matching, extra, hint } = result;
  return (
    <>
      {differsAt === undefined ? (
        <p class="figure good">
          ✓ All {matching} words match, {yours.length < checkpoint.words.length ? 'up to part of' : 'through'}{' '}
          {checkpoint.name}.
        </p>
      ) : (
        <p class="figure bad">
          ✗ The first difference is in {checkpoint.name}, at {checkpoint.labels[differsAt]}: you have {yours[differsAt]}
          , and it should be {checkpoint.words[differsAt]}.
        </p>
      )}
      {differsAt !== undefined && <p>{hint ? <strong>{hint}</strong> : `The ${matching} words before it match.`}</p>}
      {extra > 0 && <p>{extra} more words go past the end of this sequence, and were not checked.</p>}
      <ol class="matrix compared">
        {checkpoint.words.map((word, i) => {
          const differs = i < yours.length && !word.startsWith(yours[i]);
          return (
            <li key={i} class={`cell ${differs ? 'wrong' : ''} ${i === differsAt ? 'lit' : ''}`}>
              <span class="role">{checkpoint.labels[i]}</span>
              <span class="word">{word}</span>
              {differs ? (
                <span class="word">
                  ✗<s>{yours[i]}</s>
                </span>
              ) : (
                <span class="word">{i < yours.length ? '✓' : '–'}</span>
              )}
            </li>
          );
        })}
      </ol>
    </>
  );
}

interface CheckerProps<Inputs, Trace> {
  readonly cipher: string;
  readonly inputs: Inputs;
  readonly fields: VNode;
  readonly trace: (inputs: Inputs) => Trace;
  readonly seriesOf: (trace: Trace) => Series[];
}

function Checker<Inputs extends { key: Words; nonce: Words }, Trace extends object>({
  cipher,
  inputs,
  fields,
  trace,
  seriesOf,
}: CheckerProps<Inputs, Trace>): VNode {
  const [text, setText] = useState('');
  const seriesFor: SeriesFor = ({ key, nonce }) =>
    seriesOf(trace({ ...inputs, key: key?.(inputs.key) ?? inputs.key, nonce: nonce?.(inputs.nonce) ?? inputs.nonce }));
  const all = useMemo(() => seriesFor({}), Object.values(inputs));
  const sequence = useChoice('series', Object.fromEntries(all.map(({ id, label }) => [id, label])));
  const { checkpoints } = all.find(({ id }) => id === sequence.value) as Series;
  const first = useChoice('from', Object.fromEntries(checkpoints.map(({ name }, i) => [i, name])));
  const { value: result, problem } = useMemo(
    () => attempt(() => compare(text, seriesFor, sequence.value, Number(first.value))),
    [text, all, sequence.value, first.value],
  );

  function showExample(): void {
    const states = checkpoints
      .slice(Number(first.value))
      .slice(0, 2)
      .map(({ words }) => [...words]);
    const last = states[states.length - 1];
    last[2] = (last[2].match(/../g) ?? []).reverse().join('');
    setText(
      states
        .map((words) =>
          chunks(words, 4)
            .map((row) => row.join(' '))
            .join('\n'),
        )
        .join('\n\n'),
    );
  }

  return (
    <div class="columns">
      <Panel title="What your program printed" kind="form">
        <Select choice={sequence} label="Sequence" resets={{ from: undefined }} />
        <Select choice={first} label="Starting with" />
        <div class="field wide">
          <label for="pasted">Your values, in hex. Spaces, commas, 0x and either case are fine.</label>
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
          <button type="button" onClick={showExample}>
            Try an example with a mistake
          </button>
          <ExportButton cipher={cipher} json={() => traceJson(cipher, inputs, trace(inputs))} />
        </div>
      </Panel>
      <Panel title="The result">
        <div class="stack" role="status">
          {result ? (
            <Verdict result={result} />
          ) : (
            <p>
              Run your own {cipher} on the inputs below, print its state as it goes, and paste that. The first word that
              differs is the closest to your bug.
            </p>
          )}
        </div>
      </Panel>
      <Panel title="The inputs that your program used" kind="form">
        {fields}
      </Panel>
    </div>
  );
}

function ArxChecker({ design }: { design: Design }): VNode {
  return (
    <Checker
      cipher={design.name}
      {...useArxInputs(design)}
      trace={(inputs) => traceArx(design, inputs)}
      seriesOf={arxSeries}
    />
  );
}

function SnowVChecker({ gcm }: { gcm: boolean }): VNode {
  const { fields, ...inputs } = useKeyAndNonce(SNOW_V);
  return (
    <Checker cipher="SNOW-V" inputs={{ ...inputs, gcm }} fields={fields} trace={traceSnowV} seriesOf={snowVSeries} />
  );
}

function SosemanukChecker(): VNode {
  const { fields, ...inputs } = useKeyAndNonce(SOSEMANUK, 16);
  return (
    <Checker cipher="SOSEMANUK" inputs={inputs} fields={fields} trace={traceSosemanuk} seriesOf={sosemanukSeries} />
  );
}

export function CheckWorkView(): VNode {
  const cipher = useChoice('cipher', {
    chacha: 'ChaCha',
    salsa: 'Salsa20',
    'snow-v': 'SNOW-V',
    gcm: 'SNOW-V-GCM',
    sosemanuk: 'SOSEMANUK',
  });
  const checkers = {
    chacha: <ArxChecker key="chacha" design={CHACHA} />,
    salsa: <ArxChecker key="salsa" design={SALSA} />,
    'snow-v': <SnowVChecker gcm={false} />,
    gcm: <SnowVChecker gcm />,
    sosemanuk: <SosemanukChecker />,
  };
  return (
    <>
      <div class="switches">
        <Switch
          choice={cipher}
          label="I am writing"
          resets={{ key: undefined, nonce: undefined, series: undefined, from: undefined }}
        />
      </div>
      {checkers[cipher.value]}
    </>
  );
}
