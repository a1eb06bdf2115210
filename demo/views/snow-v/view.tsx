import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { snowVChecks } from '../../checks.js';
import { SNOW_V } from '../../examples.js';
import type { AesRound } from '../../trace/aes-round.js';
import { traceJson } from '../../trace/json.js';
import { type Feedback, SET_UP_STEPS, type SnowVStep, TICKS, traceSnowV } from '../../trace/snow-v.js';
import { hexBytes, hexWord, range, type Words } from '../../trace/words.js';
import { GateKey } from '../../ui/diagram.js';
import { Panel, Switch } from '../../ui/fields.js';
import { ExportButton, LiveCheck } from '../../ui/live-check.js';
import { useChoice } from '../../ui/settings.js';
import { Stepper, useStep } from '../../ui/stepper.js';
import { useKeyAndNonce } from '../key-and-nonce.js';
import { captionFor, framesFor, isStop, purposeOf } from './frames.js';
import { Machine } from './machine.js';
import { Registers } from './registers.js';

const RECENT_OUTPUTS = 5;

/** Sixteen bytes as AES sets them out, column by column. */
function Square({ title, bytes }: { title: string; bytes: Words }): VNode {
  return (
    <figure>
      <figcaption>{title}</figcaption>
      <pre>
        {range(4)
          .map((row) =>
            range(4)
              .map((column) => hexWord(bytes[4 * column + row], 2))
              .join(' '),
          )
          .join('\n')}
      </pre>
    </figure>
  );
}

function AesStages({ round, number }: { round: AesRound; number: number }): VNode {
  return (
    <details id={`aes-${number - 1}`}>
      <summary>
        AES round {number}: R{number} to R{number + 1}
      </summary>
      <div class="squares">
        <Square title={`Old R${number}`} bytes={round.input} />
        <Square title="SubBytes" bytes={round.subBytes} />
        <Square title="ShiftRows" bytes={round.shiftRows} />
        <Square title="MixColumns" bytes={round.mixColumns} />
      </div>
      <p class="note">
        Each byte goes through the S-box, row n turns left by n, and each column is mixed. The round key is zero.
      </p>
    </details>
  );
}

function showStages(round: number): void {
  const stages = document.getElementById(`aes-${round}`) as HTMLDetailsElement;
  stages.open = true;
  stages.scrollIntoView({ block: 'nearest' });
}

function TickSums({ a, b }: { a: Feedback; b: Feedback }): VNode {
  const sum = ({ other, multiplied, tapped, divided, result }: Feedback): string =>
    `${[other, multiplied, tapped, divided].map((term) => hexWord(term, 4)).join(' ^ ')} = ${hexWord(result, 4)}`;
  return (
    <dl class="sums">
      <dt>New a15 = b0 ^ α·a0 ^ a1 ^ α⁻¹·a8, where ^ is XOR</dt>
      <dd>{sum(a)}</dd>
      <dt>New b15 = a0 ^ β·b0 ^ b3 ^ β⁻¹·b8</dt>
      <dd>{sum(b)}</dd>
    </dl>
  );
}

function Outputs({ steps, current, gcm }: { steps: readonly SnowVStep[]; current: number; gcm: boolean }): VNode {
  const recent = range(current + 1).filter((i) => i > current - RECENT_OUTPUTS || /hash|tag/.test(purposeOf(i, gcm)));
  return (
    <>
      <ol class="progress" aria-hidden="true">
        {steps.map((_, i) => (
          <li key={i} class={`${i <= current ? 'done' : ''} ${i === SET_UP_STEPS ? 'divide' : ''}`} />
        ))}
      </ol>
      <p class="note">16 steps of set-up, then {gcm && 'GCM’s hash key, its tag mask, and '}keystream.</p>
      <dl class="outputs">
        {recent.map((i) => (
          <div key={i} class={i === current ? 'strong' : ''}>
            <dt>{i < SET_UP_STEPS ? `set-up ${i + 1}` : purposeOf(i, gcm)}</dt>
            <dd>{hexBytes(steps[i].z)}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}

export function SnowVView(): VNode {
  const mode = useChoice('mode', { plain: 'SNOW-V', gcm: 'SNOW-V-GCM' });
  const stride = useChoice('by', { tick: 'One tick', eight: 'Eight ticks', step: 'Whole step' });
  const { key, nonce, fields } = useKeyAndNonce(SNOW_V);
  const gcm = mode.value === 'gcm';
  const inputs = { key, nonce, gcm };
  const trace = useMemo(() => traceSnowV(inputs), [key, nonce, gcm]);
  const frames = useMemo(() => framesFor(trace), [trace]);
  const position = useStep(frames.length);
  const frame = frames[position.value];
  const step: SnowVStep | undefined = trace.steps[frame.step];
  const allTicks = stride.value !== 'tick' && frame.tick === TICKS - 1;
  const inside = step ?? trace.steps[0];

  return (
    <>
      <Stepper
        step={position}
        caption={captionFor(frame, allTicks, gcm)}
        stopsAt={(index) => isStop(frames[index], stride.value)}
      >
        <Switch choice={mode} label="Mode" />
        <Switch choice={stride} label="Step by" />
      </Stepper>
      <div class="columns circuit">
        <Panel title="The registers">
          <div class="joined" key={position.value}>
            <Registers frame={frame} step={step} allTicks={allTicks} gcm={gcm} />
            <Machine frame={frame} step={step} open={showStages} />
          </div>
          <GateKey>Cells are numbers; wide boxes are bytes in order.</GateKey>
        </Panel>
        <div class="stack">
          <Panel title="The outputs z">
            <Outputs steps={trace.steps} current={frame.step} gcm={gcm} />
          </Panel>
          <Panel title="Inside this step’s update">
            {inside.aes.map((round, i) => (
              <AesStages key={i} round={round} number={i + 1} />
            ))}
            <details>
              <summary>Sigma: a transposition</summary>
              <div class="squares">
                <Square title="Before" bytes={inside.beforeSigma} />
                <Square title="New R1" bytes={inside.afterFsm.r1} />
              </div>
            </details>
            {frame.kind === 'tick' && <TickSums {...inside.ticks[frame.tick]} />}
          </Panel>
        </div>
      </div>
      <div class="columns">
        <Panel title="Inputs" kind="form">
          {fields}
        </Panel>
        <LiveCheck trace={trace} checks={() => snowVChecks(inputs)}>
          <ExportButton cipher="SNOW-V" json={() => traceJson('SNOW-V', inputs, trace)} />
        </LiveCheck>
      </div>
    </>
  );
}
