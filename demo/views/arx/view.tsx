import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { arxChecks } from '../../checks/ciphers.js';
import { RFC_ENCRYPTION } from '../../examples.js';
import { type ArxTrace, encryptArx, traceArx } from '../../trace/arx.js';
import { CHACHA, type Design, SALSA } from '../../trace/arx-designs.js';
import { arxJson } from '../../trace/json.js';
import { range } from '../../trace/words.js';
import { ByteRows } from '../../ui/byte-rows.js';
import { GateKey } from '../../ui/diagram.js';
import { Field, Panel, Presets, Switch } from '../../ui/fields.js';
import { ExportButton, LiveCheck } from '../../ui/live-check.js';
import { inputsOf } from '../../ui/memory.js';
import { areValid, useChoice } from '../../ui/settings.js';
import { Stepper, useStep } from '../../ui/stepper.js';
import { CheckWorkLink } from '../check-work/link.js';
import { Flow } from './flow.js';
import {
  captionFor,
  type Frame,
  formula,
  framesFor,
  isStop,
  type Manner,
  numberOf,
  OPERATIONS,
  stateAt,
  stopFor,
} from './frames.js';
import { ARX_DEFAULTS, randomArxSettings, useArxInputs, useMessage } from './inputs.js';
import { Lanes } from './lanes.js';
import { type Mark, Matrix, type Notation, Working } from './matrix.js';

interface Scene extends Manner {
  readonly design: Design;
  readonly trace: ArxTrace;
  readonly frame: Frame;
  readonly notation: Notation;
}

function marksFor({ design, trace, frame, stride, lanes }: Scene): Map<number, Mark> | undefined {
  if (frame.kind === 'feed' && stride === 'operation') {
    return new Map(
      range(frame.word + 1)
        .slice(lanes ? frame.word & 12 : -1)
        .map((word) => [word, { written: true }]),
    );
  }
  if (frame.kind !== 'mix') return undefined;
  const { quarters } = trace.rounds[frame.round];
  const isWritten = (place: number): boolean =>
    stride === 'operation' && place === design.operations[frame.operation].target;
  if (lanes || stride === 'round') {
    return new Map(
      quarters.flatMap(({ words }, group) =>
        words.map((word, place) => [word, { group, tag: `${'abcd'[place]}${group + 1}`, written: isWritten(place) }]),
      ),
    );
  }
  return new Map(
    quarters[frame.quarter].words.map((word, place) => [word, { tag: 'abcd'[place], written: isWritten(place) }]),
  );
}

function Arithmetic({ design, trace, frame }: Scene): VNode | null {
  if (frame.kind === 'feed') {
    return (
      <Working
        lines={[
          ['mixed', trace.mixed[frame.word]],
          ['initial', trace.initial[frame.word]],
          [`word ${frame.word}`, trace.final[frame.word]],
        ]}
      />
    );
  }
  if (frame.kind !== 'mix') return null;
  const operation = design.operations[frame.operation];
  const [before, after] = trace.rounds[frame.round].quarters[frame.quarter].values.slice(frame.operation);
  const operands = operation.sources.map((source) => [design.variables[source], before[source]] as const);
  return <Working lines={[...operands, [formula(design, operation), after[operation.target]]]} />;
}

function Mixing({ design, trace, frame, notation, stride, lanes }: Scene): VNode {
  const { round = 0, quarter = 0, operation = -1 } = frame.kind === 'mix' ? frame : {};
  const current = trace.rounds[round];
  if (lanes) {
    return (
      <Panel title="The same step in SIMD lanes">
        <Lanes design={design} round={current} done={operation + 1} isWhole={stride === 'round'} notation={notation} />
      </Panel>
    );
  }
  return (
    <Panel
      title={
        frame.kind === 'load'
          ? 'Next: the first quarter-round'
          : `The ${stride === 'round' ? 'last ' : ''}quarter-round, on ${current.kind} ${quarter + 1}`
      }
    >
      <Flow
        design={design}
        quarter={current.quarters[quarter]}
        done={operation + 1}
        fresh={stride === 'operation' ? 1 : OPERATIONS}
        notation={notation}
      />
      <GateKey>
        {'<<<'} rotates left. {notation === 'bits' && 'A filled mark is a 1.'}
      </GateKey>
    </Panel>
  );
}

export function ArxView(): VNode {
  const cipher = useChoice('cipher', { chacha: 'ChaCha', salsa: 'Salsa20' });
  const stride = useChoice('by', { operation: 'Operation', quarter: 'Quarter-round', round: 'Round' });
  const notation = useChoice('values', { hex: 'Hex', bits: 'Bits' });
  const layout = useChoice('layout', { scalar: 'One by one', lanes: 'SIMD lanes' });
  const message = useMessage();
  const design = cipher.value === 'chacha' ? CHACHA : SALSA;
  const { inputs, isValid, fields } = useArxInputs(design, message.value);

  const trace = useMemo(() => traceArx(design, inputs), [design, inputs]);
  const { keystream, ciphertext } = useMemo(() => encryptArx(design, inputs, message.value), [trace, message.value]);
  const frames = useMemo(() => framesFor(inputs.rounds), [inputs.rounds]);
  const lanes = layout.value === 'lanes';
  // In lanes, the four quarter-rounds end together.
  const manner: Manner = { stride: lanes && stride.value === 'quarter' ? 'round' : stride.value, lanes };
  const position = useStep(frames.length, (index) => numberOf(index, inputs.rounds));
  const step = { ...position, value: stopFor(frames, position.value, manner) };
  const frame = frames[step.value];
  const scene: Scene = { design, trace, frame, notation: notation.value, ...manner };
  const rfc = { ...ARX_DEFAULTS, cipher: undefined, message: undefined };

  return (
    <>
      <Stepper
        step={step}
        captionAt={(i) => captionFor(design, trace, frames[i], manner)}
        stopsAt={(index) => isStop(frames[index], manner)}
      >
        <Switch choice={cipher} label="Cipher" brings={inputsOf} />
        <Switch choice={stride} label="Step by" />
        <Switch choice={notation} label="Values" />
        <Switch choice={layout} label="Work" />
      </Stepper>
      <div class="columns">
        <Panel title="The state">
          <Matrix
            state={stateAt(trace, frame, manner.lanes)}
            roles={design.roles}
            notation={notation.value}
            marks={marksFor(scene)}
          />
          {scene.stride === 'operation' && <Arithmetic {...scene} />}
          {frame.kind === 'load' && (
            <p class="note">
              A word keeps the name and colour of what it held at the start. Press Next, the right arrow or your
              clicker.
            </p>
          )}
        </Panel>
        {(frame.kind === 'load' || frame.kind === 'mix') && <Mixing {...scene} />}
        {frame.kind === 'feed' && (
          <Panel title="The initial state, which is added">
            <Matrix state={trace.initial} roles={design.roles} notation={notation.value} marks={marksFor(scene)} />
          </Panel>
        )}
        {frame.kind === 'serialise' && (
          <Panel title="64 bytes of keystream">
            <ByteRows rows={[{ label: 'keystream', bytes: trace.keystream }]} />
          </Panel>
        )}
        {frame.kind === 'encrypt' && (
          <Panel title="Message XOR keystream">
            <ByteRows
              rows={[
                { label: 'text', bytes: message.value, asText: true },
                { label: 'message', bytes: message.value },
                { label: 'keystream', bytes: keystream },
                { label: 'ciphertext', bytes: ciphertext, strong: true },
              ]}
            />
            {message.value.length === 0 && <p>The message is empty. Type one below.</p>}
            {message.value.length > 64 && <p class="note">Bytes past the first 64 use the following counters.</p>}
          </Panel>
        )}
      </div>
      <div class="columns">
        <Panel title="Inputs" kind="form">
          {fields}
          <Field setting={message} label="Message (text)" />
          <Presets
            presets={{
              'RFC 8439 block': () => rfc,
              'RFC 8439 message': () => ({ ...rfc, ...RFC_ENCRYPTION }),
              'All zeros': () => ({ key: '00'.repeat(32), nonce: '00'.repeat(design.nonceBytes), counter: '0' }),
              Random: () => randomArxSettings(design),
            }}
          />
        </Panel>
        <LiveCheck trace={trace} isValid={isValid && areValid(message)} checks={() => arxChecks(design, inputs)}>
          <ExportButton cipher={design.name} json={() => arxJson(design, inputs, message.value)} />
          <CheckWorkLink cipher={cipher.value} />
        </LiveCheck>
      </div>
    </>
  );
}
