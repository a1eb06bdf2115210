import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { random } from '../../checks/check.js';
import { leakChecks } from '../../checks/lessons.js';
import { SOSEMANUK } from '../../examples.js';
import { deduce, indicesOf, type Knowledge, knownIn, LFSR_BITS, lineOf, WATCHED_STEPS } from '../../trace/leak.js';
import { traceSosemanuk } from '../../trace/sosemanuk.js';
import { chunks, fromHex, hexBytes, hexWord, range, type Words } from '../../trace/words.js';
import { BytesField, Panel, Presets, Switch } from '../../ui/fields.js';
import { LiveCheck } from '../../ui/live-check.js';
import { areValid, hexOf, useChoice, useSetting } from '../../ui/settings.js';
import { Stepper, useStep } from '../../ui/stepper.js';
import { CURE, captionFor, FRAMES, isStop, stepsWatched } from './captions.js';
import { ConstantLine, TableLines } from './memory.js';
import { Working } from './working.js';

const NOTHING: Knowledge = { equations: 0, bits: range(LFSR_BITS).map(() => undefined) };

/** A hex digit is shown once its four bits are known. */
function digitsOf(bits: Knowledge['bits']): string {
  const digit = (four: Knowledge['bits']): string =>
    four.includes(undefined) ? '·' : Number.parseInt(four.toReversed().join(''), 2).toString(16);
  return chunks(bits, 4).map(digit).reverse().join('');
}

function Observer({ cells, knowledge }: { cells: Words; knowledge: Knowledge }): VNode {
  const [{ equations, bits }, known] = [knowledge, knownIn(knowledge)];
  return (
    <>
      <p class={`figure ${known > 0 ? 'bad' : ''}`}>
        The observer has {equations} equations, and {known} of {LFSR_BITS} bits.
      </p>
      <ol class="deduced">
        {chunks(bits, 32).map((cell, i) => (
          <li key={i}>
            <span class="note">s{i}</span>
            <code class="secret">{hexWord(cells[i])}</code>
            <code class="known">{digitsOf(cell)}</code>
          </li>
        ))}
      </ol>
    </>
  );
}

/** The LFSR under a key, the indices that its steps read, and what their lines give away. */
interface Watched {
  readonly cells: Words;
  readonly indices: readonly Words[];
  readonly learnt: readonly Knowledge[];
}

function watch(key: Words): Watched {
  const { cells } = traceSosemanuk({ key, nonce: fromHex(SOSEMANUK.nonce) }, 0).loaded;
  const indices = indicesOf(cells, WATCHED_STEPS);
  return { cells, indices, learnt: deduce(indices.map((pair) => pair.map(lineOf))) };
}

interface VictimProps extends Watched {
  readonly name: string;
  readonly steps: number;
  readonly usesTables: boolean;
}

function Victim({ name, cells, indices, learnt, steps, usesTables }: VictimProps): VNode {
  const Lines = usesTables ? TableLines : ConstantLine;
  return (
    <Panel title={`With key ${name}`} kind="victim">
      <div class="stack reads">
        <Lines indices={indices[steps - 1]} />
      </div>
      <Observer cells={cells} knowledge={(usesTables && learnt[steps - 1]) || NOTHING} />
      <p class="note">The LFSR after the set-up: each secret cell, and under it what the lines give away.</p>
      {steps > 0 && <Working index={indices[steps - 1][0]} usesTables={usesTables} />}
    </Panel>
  );
}

export function LeakView(): VNode {
  const code = useChoice('code', { tables: 'Tables', constant: 'Constant time' });
  const first = useSetting('key', SOSEMANUK.key, hexOf(16, 32));
  const second = useSetting('other', 'ffeeddccbbaa99887766554433221100', hexOf(16, 32));
  const a = useMemo(() => watch(first.value), [first.value]);
  const b = useMemo(() => watch(second.value), [second.value]);
  const step = useStep(FRAMES);
  const scene = { steps: stepsWatched(step.value), usesTables: code.value === 'tables' && step.value < CURE };
  const inputs = useMemo(() => ({ key: first.value, nonce: fromHex(SOSEMANUK.nonce) }), [first.value]);

  /** The last frame always shows the cure, so asking for tables there goes back to the leak. */
  function pickCode(id: string): void {
    code.set(id);
    if (id === 'tables' && step.value === CURE) step.set(`${CURE - 1}`);
  }

  return (
    <>
      <Stepper step={step} captionAt={(frame) => captionFor(frame, code.value === 'tables', a.learnt)} stopsAt={isStop}>
        <Switch
          choice={{ ...code, value: scene.usesTables ? 'tables' : 'constant', set: pickCode }}
          label="The code uses"
        />
        <p class="model">A model: this page measures no real cache.</p>
      </Stepper>
      <div class="columns">
        <Victim name="A" {...a} {...scene} />
        <Victim name="B" {...b} {...scene} />
      </div>
      <div class="columns">
        <Panel title="Inputs" kind="form">
          <BytesField setting={first} label="Key A (16 to 32 bytes, hex)" />
          <BytesField setting={second} label="Key B (16 to 32 bytes, hex)" />
          <Presets presets={{ Random: () => ({ key: hexBytes(random(16)), other: hexBytes(random(16)) }) }} />
        </Panel>
        <LiveCheck trace={inputs} isValid={areValid(first, second)} checks={() => leakChecks(inputs)}>
          <p class="note">
            The model’s observer sees every line of every step, with no noise. A real one sees less, and must watch for
            longer. The attack is from “Cache Timing Analysis of LFSR-Based Stream Ciphers”, by Leander, Zenner and
            Hawkes.
          </p>
        </LiveCheck>
      </div>
    </>
  );
}
