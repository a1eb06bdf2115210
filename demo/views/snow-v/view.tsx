import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { snowVChecks } from '../../checks/ciphers.js';
import { SNOW_V } from '../../examples.js';
import { snowVChangedBits } from '../../trace/avalanche.js';
import { traceJson } from '../../trace/json.js';
import { designOf, SET_UP_STEPS, type SnowVStep, traceSnowV } from '../../trace/snow-v.js';
import { hexBytes } from '../../trace/words.js';
import { GateKey } from '../../ui/diagram.js';
import { Panel, Switch } from '../../ui/fields.js';
import { ExportButton, LiveCheck } from '../../ui/live-check.js';
import { useChoice } from '../../ui/settings.js';
import { Stepper, useStep } from '../../ui/stepper.js';
import { type Line, Sums } from '../../ui/sums.js';
import { CheckWorkLink } from '../check-work/link.js';
import { useKeyAndNonce } from '../key-and-nonce.js';
import { Changes } from './changes.js';
import { captionFor, framesFor, isStop, purposeOf, stopFor } from './frames.js';
import { Machine } from './machine.js';
import { Registers } from './registers.js';
import { type Stage, Stages, setOpen, useOpenStages } from './stages.js';
import { Working } from './working.js';

function Progress({ count, current }: { count: number; current: number }): VNode {
  return (
    <ol class="progress" aria-hidden="true">
      {Array.from({ length: count }, (_, i) => (
        <li key={i} class={`${i <= current ? 'done' : ''} ${i === SET_UP_STEPS ? 'divide' : ''}`} />
      ))}
    </ol>
  );
}

export function SnowVView(): VNode {
  const mode = useChoice('mode', { plain: 'SNOW-V', gcm: 'SNOW-V-GCM', '5g': 'SNOW 5G' });
  const stride = useChoice('by', { tick: 'One tick', eight: 'Eight ticks', step: 'Whole step' });
  const open = useOpenStages();
  const form = useKeyAndNonce(SNOW_V);
  const gcm = mode.value === 'gcm';
  const snow5g = mode.value === '5g';
  const inputs = { ...form.inputs, gcm, ...(snow5g && { snow5g }) };
  const design = designOf(inputs);
  const story = useMemo(
    () => ({ trace: traceSnowV(inputs), gcm, changedBits: snowVChangedBits(inputs) }),
    [form.inputs, mode.value],
  );
  const { trace } = story;
  const frames = useMemo(() => framesFor(design, trace, stride.value), [trace, stride.value]);
  const named = useStep(frames.length);
  const position = { ...named, value: stopFor(frames, named.value, stride.value) };
  const frame = frames[position.value];
  const step: SnowVStep | undefined = trace.steps[frame.step];
  const outputs = trace.steps
    .slice(0, frame.step + 1)
    .map(({ z }, i): Line => [`${i + 1}: ${purposeOf(i, gcm)}`, hexBytes(z)]);

  function reveal(stage: Stage): void {
    setOpen(open, stage, true);
    requestAnimationFrame(() => document.getElementById(stage)?.scrollIntoView({ block: 'nearest' }));
  }

  return (
    <>
      <Stepper
        step={position}
        captionAt={(index) => captionFor(frames[index], story)}
        stopsAt={(index) => isStop(frames[index], stride.value)}
      >
        <Switch choice={mode} label="Mode" />
        <Switch choice={stride} label="Step by" />
      </Stepper>
      <div class="columns circuit">
        <Panel title={step ? 'The registers, before this change' : 'The registers'}>
          <div class="joined" key={position.value}>
            <Registers frame={frame} step={step} gcm={gcm} />
            <Machine frame={frame} step={step} reveal={reveal} />
          </div>
          <GateKey wordBits={8 * design.addendBytes}>Cells are numbers; wide boxes are bytes in order.</GateKey>
        </Panel>
        <div class="stack">
          <Panel title={step ? `z (${purposeOf(frame.step, gcm)})` : 'z'} kind="output">
            <Progress count={trace.steps.length} current={frame.step} />
            <output>{step ? hexBytes(step.z) : '–'}</output>
          </Panel>
          <Panel title="The working" kind="working-out">
            <Working frame={frame} step={step ?? trace.steps[0]} inputs={inputs} />
          </Panel>
          {snow5g && (
            <Panel title="What SNOW 5G changes">
              <Changes />
            </Panel>
          )}
        </div>
      </div>
      <div class="columns">
        <Panel title="Inside the FSM’s update">
          <Stages steps={trace.steps} current={Math.max(0, frame.step)} />
        </Panel>
        <Panel title="The outputs z so far" kind="tall">
          <p class="note">16 steps of set-up, then {gcm && 'GCM’s hash key, its tag mask, and '}keystream.</p>
          <Sums lines={outputs} />
        </Panel>
        <div class="stack">
          <Panel title="Inputs" kind="form">
            {form.fields}
          </Panel>
          <LiveCheck trace={trace} isValid={form.isValid} checks={() => snowVChecks(inputs)}>
            <ExportButton cipher={design.name} json={() => traceJson(design.name, inputs, trace)} />
            {!snow5g && <CheckWorkLink cipher={gcm ? 'gcm' : 'snow-v'} />}
          </LiveCheck>
        </div>
      </div>
    </>
  );
}
