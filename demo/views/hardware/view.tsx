import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { acceleratorChecks } from '../../checks.js';
import { COUNTING_KEY, RFC_ENCRYPTION } from '../../examples.js';
import { type Cycle, ROUNDS, type Units } from '../../trace/accelerator.js';
import { type Disturbance, outputOf, runJob } from '../../trace/accelerator-host.js';
import { Problem } from '../../trace/hex-text.js';
import type { Words } from '../../trace/words.js';
import { Field, Panel, Switch } from '../../ui/fields.js';
import { LiveCheck } from '../../ui/live-check.js';
import { hexOf, textOf, useChoice, useSetting, wholeNumber } from '../../ui/settings.js';
import { type Caption, Stepper, useStep } from '../../ui/stepper.js';
import { Datapath } from './datapath.js';
import { Waveform } from './waveform.js';

const stalling: Disturbance = (index) => ({ outReady: index % 4 === 1 });

function parseMessage(text: string): Words {
  if (text === '') throw new Problem('This needs at least one character.');
  return textOf(192)(text);
}

function captionFor(cycle: Cycle, units: Units): Caption {
  const {
    inputs,
    registers: { phase, round, part },
    signals,
  } = cycle;
  const group = signals.diagonal ? 'diagonal' : 'column';
  if (phase === 'loading')
    return {
      title: 'load the state',
      text: 'The multiplexer passes the constants, key, counter and nonce into the state register. Registers change at the end of a cycle, so you will see them in the next.',
    };
  if (phase === 'mixing') {
    const title = `round ${round + 1} of ${ROUNDS}, ${units === 1 ? `${group} ${part + 1}` : `all ${group}s`}`;
    if (units === 4)
      return {
        title,
        text: `Four units take the four ${group}s at once, so a whole round takes one cycle. The boxes show the first unit’s words.`,
      };
    return {
      title,
      text: `The selector feeds one ${group} to the quarter-round, which does all twelve operations within the cycle. Then every row turns left by a word, so the next ${group} is in the same place and the selector stays small.`,
    };
  }
  if (phase !== 'emitting')
    return {
      title: 'start',
      text: 'start_valid and start_ready are both high, so the core takes the key, the nonce and the first counter. From here on it counts the blocks by itself.',
    };
  if (!signals.beat)
    return {
      title: 'wait for the receiver',
      text: 'out_valid is high but out_ready is low, so nothing moves. Data crosses only in a cycle where both are high, and so none is lost.',
    };
  const sent =
    units === 1
      ? `The top row is added to its initial value and XORed with 16 bytes of message.`
      : 'The whole state is added to the initial one and XORed with 64 bytes of message.';
  const ending = inputs.inLast
    ? 'That ends the message, so the key and the state are wiped.'
    : 'The counter is at its last value, so the core stops and raises “exhausted” rather than repeat its keystream.';
  const next = signals.advance
    ? 'The block is done, and the counter advances.'
    : 'The rows then move up, so that four adders can do the work of sixteen.';
  return { title: `send ${16 * units} bytes`, text: `${sent} ${signals.clear ? ending : next}` };
}

function Race({
  runs,
  cycle,
  length,
}: {
  runs: Readonly<Record<Units, readonly Cycle[]>>;
  cycle: number;
  length: number;
}): VNode {
  return (
    <>
      {([1, 4] as const).map((units) => {
        const sent = Math.min(length, outputOf(runs[units].slice(0, cycle + 1)).length);
        const last = runs[units].length - 1;
        return (
          <label key={units} class="race">
            <strong>{units === 1 ? 'One unit' : 'Four units'}</strong>: {sent} of {length} bytes out;{' '}
            {cycle >= last ? 'finished in' : 'needs'} {last} cycles
            <progress max={last} value={Math.min(cycle, last)} />
          </label>
        );
      })}
      <p class="note">Four units take about a quarter of the cycles, and need more logic but no more registers.</p>
    </>
  );
}

export function HardwareView(): VNode {
  const unitCount = useChoice('units', { one: 'One', four: 'Four' });
  const receiver = useChoice('receiver', { ready: 'Always ready', slow: 'Stalls' });
  const stride = useChoice('by', { cycle: 'Cycle', phase: 'Phase' });
  const key = useSetting('key', COUNTING_KEY, hexOf(32));
  const nonce = useSetting('nonce', RFC_ENCRYPTION.nonce, hexOf(12));
  const counter = useSetting('counter', '1', wholeNumber(0, 2 ** 32 - 1));
  const message = useSetting('message', RFC_ENCRYPTION.message, parseMessage);
  const job = { key: key.value, nonce: nonce.value, counter: counter.value, message: message.value };
  const disturb = receiver.value === 'slow' ? stalling : undefined;
  const runs = useMemo(
    () => ({ 1: runJob(1, job, disturb), 4: runJob(4, job, disturb) }),
    [...Object.values(job), disturb],
  );

  const units = unitCount.value === 'one' ? 1 : 4;
  const cycles = runs[units];
  const step = useStep(cycles.length);
  const cycle = cycles[step.value];
  const { title, text } = captionFor(cycle, units);
  const stopsAt = (index: number): boolean =>
    stride.value === 'cycle' || cycles[index].registers.phase !== cycles[index - 1].registers.phase;

  return (
    <>
      <Stepper step={step} caption={{ title: `Cycle ${step.value}: ${title}`, text }} stopsAt={stopsAt}>
        <Switch choice={unitCount} label="Units" />
        <Switch choice={receiver} label="Receiver" />
        <Switch choice={stride} label="Step by" />
      </Stepper>
      <div class="columns three">
        <Panel title="The ChaCha20 accelerator’s datapath">
          <Datapath key={step.value} cycle={cycle} units={units} />
        </Panel>
        <Panel title={`The controller is ${cycle.registers.phase}`}>
          <Waveform cycles={cycles} current={step.value} />
          <p class="note">The shaded column is this cycle. The circuit counts rounds and parts from 0.</p>
        </Panel>
        <div class="stack">
          <Panel title="One unit against four">
            <Race runs={runs} cycle={step.value} length={job.message.length} />
          </Panel>
          <LiveCheck trace={runs} checks={() => acceleratorChecks(job)}>
            <p class="note">The project’s tests also hold this model to a simulation of its VHDL, on every cycle.</p>
          </LiveCheck>
        </div>
      </div>
      <Panel title="Inputs" kind="form">
        <Field setting={key} label="Key (32 bytes, hex)" />
        <Field setting={nonce} label="Nonce (12 bytes, hex)" size="medium" />
        <Field setting={counter} label="First counter (try 0xffffffff)" size="medium" />
        <Field setting={message} label="Message (text)" />
      </Panel>
    </>
  );
}
