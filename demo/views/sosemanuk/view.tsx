import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { sosemanukChecks } from '../../checks/ciphers.js';
import { SOSEMANUK } from '../../examples.js';
import { traceJson } from '../../trace/json.js';
import { traceSosemanuk } from '../../trace/sosemanuk.js';
import { hexBytes } from '../../trace/words.js';
import { GateKey } from '../../ui/diagram.js';
import { Panel, Switch } from '../../ui/fields.js';
import { ExportButton, LiveCheck } from '../../ui/live-check.js';
import { useChoice } from '../../ui/settings.js';
import { Stepper, useStep } from '../../ui/stepper.js';
import { CheckWorkLink } from '../check-work/link.js';
import { useKeyAndNonce } from '../key-and-nonce.js';
import { Machine, Register } from './circuit.js';
import { captionFor, framesFor, isStop, stopFor } from './frames.js';
import { Working } from './working.js';

export function SosemanukView(): VNode {
  const stride = useChoice('by', { stage: 'Stage', step: 'Step', output: 'Four steps' });
  const { inputs, isValid, fields } = useKeyAndNonce(SOSEMANUK, 16);
  const trace = useMemo(() => traceSosemanuk(inputs), [inputs]);
  const frames = useMemo(() => framesFor(trace, stride.value), [trace, stride.value]);
  const named = useStep(frames.length);
  const position = { ...named, value: stopFor(frames, named.value, stride.value) };
  const frame = frames[position.value];
  const isInStep = !['load', 'substitute', 'output'].includes(frame.kind);
  const step = isInStep ? trace.steps[frame.step] : undefined;
  const made = 16 * frames.slice(0, position.value + 1).filter(({ kind }) => kind === 'output').length;

  return (
    <>
      <Stepper
        step={position}
        captionAt={(index) => captionFor(frames[index], trace, stride.value)}
        stopsAt={(index) => isStop(frames[index], stride.value)}
      >
        <Switch choice={stride} label="Step by" />
      </Stepper>
      <div class="columns circuit">
        <Panel
          title={
            isInStep
              ? 'The registers, before this change'
              : `The registers, after ${frame.step < 0 ? 'the set-up' : `step ${frame.step + 1}`}`
          }
        >
          <div class="joined" key={position.value}>
            <Register frame={frame} step={step} />
            <Machine frame={frame} step={step} />
          </div>
          <GateKey>The paper numbers the cells from 1.</GateKey>
        </Panel>
        <div class="stack">
          <Panel title={made > 0 ? `Keystream, bytes ${made - 16} to ${made - 1}` : 'Keystream'} kind="output">
            <output>{made > 0 ? hexBytes(trace.keystream.slice(made - 16, made)) : 'None yet.'}</output>
          </Panel>
          <Panel title={frame.kind === 'load' ? 'Serpent’s blocks' : 'The working'} kind="working-out">
            <Working frame={frame} trace={trace} />
          </Panel>
        </div>
      </div>
      <div class="columns">
        <Panel title="Inputs" kind="form">
          {fields}
        </Panel>
        <LiveCheck trace={trace} isValid={isValid} checks={() => sosemanukChecks(inputs)}>
          <ExportButton cipher="SOSEMANUK" json={() => traceJson('SOSEMANUK', inputs, trace)} />
          <CheckWorkLink cipher="sosemanuk" />
        </LiveCheck>
      </div>
    </>
  );
}
