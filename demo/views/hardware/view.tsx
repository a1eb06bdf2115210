import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { acceleratorChecks } from '../../checks/ciphers.js';
import { COUNTING_KEY, RFC_ENCRYPTION } from '../../examples.js';
import type { Cycle, Units } from '../../trace/accelerator.js';
import { type Disturbance, outputOf, runJob, withAftermath } from '../../trace/accelerator-host.js';
import { BytesField, Field, Panel, Switch } from '../../ui/fields.js';
import { LiveCheck } from '../../ui/live-check.js';
import { areValid, hexOf, someTextOf, useChoice, useSetting, wholeNumber } from '../../ui/settings.js';
import { Stepper, useStep } from '../../ui/stepper.js';
import { captionFor } from './captions.js';
import { Datapath } from './datapath.js';
import { RoutedSpeeds } from './speeds.js';
import { Waveform } from './waveform.js';

const stalling: Disturbance = (index) => ({ outReady: index % 4 === 1 });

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
        const total = runs[units].length - 1;
        const isCut = runs[units][total].signals.exhausted;
        const ending =
          cycle < total ? (isCut ? 'will stop after' : 'needs') : isCut ? 'counter exhausted after' : 'finished in';
        return (
          <label key={units} class="race">
            <strong>{units === 1 ? 'One unit' : 'Four units'}</strong>: {sent} of {length} bytes out; {ending} {total}{' '}
            cycles
            <progress max={total} value={Math.min(cycle, total)} />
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
  const message = useSetting('message', RFC_ENCRYPTION.message, someTextOf(192));
  const job = { key: key.value, nonce: nonce.value, counter: counter.value, message: message.value };
  const disturb = receiver.value === 'slow' ? stalling : undefined;
  const runs = useMemo(
    () => ({ 1: withAftermath(1, runJob(1, job, disturb)), 4: withAftermath(4, runJob(4, job, disturb)) }),
    [...Object.values(job), disturb],
  );

  const units = unitCount.value === 'one' ? 1 : 4;
  const cycles = runs[units];
  const step = useStep(cycles.length);
  const cycle = cycles[step.value];
  const stopsAt = (index: number): boolean =>
    stride.value === 'cycle' || cycles[index].registers.phase !== cycles[index - 1].registers.phase;

  return (
    <>
      <Stepper
        step={step}
        captionAt={(index) => captionFor(cycles[index], index, units, job.message.length)}
        stopsAt={stopsAt}
      >
        <Switch choice={unitCount} label="Units" />
        <Switch choice={receiver} label="Receiver" />
        <Switch choice={stride} label="Step by" />
      </Stepper>
      <div class="columns circuit">
        <Panel title={`The ChaCha20 accelerator: its controller is ${cycle.registers.phase}`}>
          <div class="joined apart">
            <Datapath key={step.value} cycle={cycle} units={units} />
            <Waveform cycles={cycles} current={step.value} />
          </div>
          <p class="note">
            The shaded column is this cycle. Rounds and parts count from 1 here, and from 0 in the VHDL.
          </p>
        </Panel>
        <div class="stack">
          <Panel title="One unit against four">
            <Race runs={runs} cycle={step.value} length={job.message.length} />
          </Panel>
          <LiveCheck
            trace={runs}
            isValid={areValid(key, nonce, counter, message)}
            checks={() => acceleratorChecks(job)}
          >
            <p class="note">The project’s tests also hold this model to a simulation of its VHDL, on every cycle.</p>
          </LiveCheck>
        </div>
      </div>
      <Panel title="Inputs" kind="form">
        <BytesField setting={key} label="Key (32 bytes, hex)" />
        <BytesField setting={nonce} label="Nonce (12 bytes, hex)" size="medium" />
        <Field setting={counter} label="First counter (try 0xffffffff)" size="medium" />
        <Field setting={message} label="Message (text)" />
      </Panel>
      <RoutedSpeeds />
    </>
  );
}
