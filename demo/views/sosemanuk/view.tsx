import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { sosemanukChecks } from '../../checks.js';
import { SOSEMANUK } from '../../examples.js';
import { traceJson } from '../../trace/json.js';
import { nibbleAt, SBOXES } from '../../trace/serpent.js';
import { type SosemanukOutput, traceSosemanuk } from '../../trace/sosemanuk.js';
import { bitsOf, hexBytes, hexWord, range, toBytes, type Words } from '../../trace/words.js';
import { GateKey } from '../../ui/diagram.js';
import { Panel, Switch } from '../../ui/fields.js';
import { ExportButton, LiveCheck } from '../../ui/live-check.js';
import { useChoice } from '../../ui/settings.js';
import { Stepper, useStep } from '../../ui/stepper.js';
import { useKeyAndNonce } from '../key-and-nonce.js';
import { Machine, Register } from './circuit.js';
import { captionFor, type Frame, framesFor, isStop } from './frames.js';

const columnsOf = (words: Words): string =>
  range(32)
    .map((i) => nibbleAt(words, 31 - i).toString(16))
    .join('');

function SboxStage({ frame: { kind, step }, output }: { frame: Frame; output: SosemanukOutput }): VNode {
  const earlier = Math.max(0, step) % 4;
  const counts = {
    f: earlier + Number(kind !== 'load' && kind !== 'fsm'),
    v: earlier + Number(!['load', 'fsm', 'f'].includes(kind)),
  };
  const [isSubstituted, isDone] = [kind === 'substitute' || kind === 'output', kind === 'output'];
  const inHex = (words: Words): string => words.map((word) => hexWord(word)).join(' ');
  const rows = [
    ...output.f.map((word, i) => ({
      label: `f${i}`,
      text: i < counts.f && bitsOf(word),
      strong: kind === 'f' && i === earlier,
    })),
    { label: 'in', text: isSubstituted && columnsOf(output.f), strong: kind === 'substitute' },
    { label: 'out', text: isSubstituted && columnsOf(output.substituted), strong: kind === 'substitute' },
    ...output.substituted.map((word, i) => ({ label: `y${i}`, text: isSubstituted && bitsOf(word), strong: false })),
    { label: 'y', text: isSubstituted && inHex(output.substituted), strong: false },
    { label: 'v', text: inHex(output.dropped.slice(0, counts.v)), strong: kind === 'shift' },
    { label: 'y xor v', text: isDone && inHex(output.z), strong: false },
    { label: 'bytes', text: isDone && hexBytes(toBytes(output.z)), strong: isDone },
  ];
  return (
    <>
      <dl class="outputs short">
        {rows.map(({ label, text, strong }) => (
          <div key={label} class={strong ? 'strong' : ''}>
            <dt>{label}</dt>
            <dd>{text || '–'}</dd>
          </div>
        ))}
      </dl>
      <p class="note">
        “in” reads each column of f, with f0 as its lowest bit. The S-box turns 0 to f into <code>{SBOXES[2]}</code>.
      </p>
    </>
  );
}

export function SosemanukView(): VNode {
  const stride = useChoice('by', { stage: 'Stage', step: 'Step', output: 'Four steps' });
  const { key, nonce, fields } = useKeyAndNonce(SOSEMANUK, 16);
  const trace = useMemo(() => traceSosemanuk({ key, nonce }), [key, nonce]);
  const frames = useMemo(() => framesFor(trace), [trace]);
  const position = useStep(frames.length);
  const frame = frames[position.value];
  const step = trace.steps[frame.step];

  return (
    <>
      <Stepper
        step={position}
        caption={captionFor(frame, trace)}
        stopsAt={(index) => isStop(frames[index], stride.value)}
      >
        <Switch choice={stride} label="Step by" />
      </Stepper>
      <div class="columns circuit">
        <Panel title="The registers">
          <div class="joined" key={position.value}>
            <Register frame={frame} step={step} />
            <Machine frame={frame} step={step} />
          </div>
          <GateKey>The paper numbers the cells from 1.</GateKey>
        </Panel>
        <Panel title="The S-box stage">
          <SboxStage frame={frame} output={trace.outputs[Math.max(0, frame.step) >> 2]} />
        </Panel>
      </div>
      <div class="columns">
        <Panel title="Inputs" kind="form">
          {fields}
        </Panel>
        <LiveCheck trace={trace} checks={() => sosemanukChecks({ key, nonce })}>
          <ExportButton cipher="SOSEMANUK" json={() => traceJson('SOSEMANUK', { key, nonce }, trace)} />
        </LiveCheck>
      </div>
    </>
  );
}
