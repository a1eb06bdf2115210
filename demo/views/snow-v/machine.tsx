import type { VNode } from 'preact';
import { type SnowVStep, tapsOf } from '../../trace/snow-v.js';
import { chunks, hexBytes, type Words } from '../../trace/words.js';
import { hashOf, usePlace } from '../../ui/address.js';
import { Box, Diagram, Gate, Label, type Point, Wire } from '../../ui/diagram.js';
import { Mark } from './changes.js';
import { does, type Frame } from './frames.js';
import { HEIGHT, T1_Y, T2_Y } from './registers.js';
import type { Stage } from './stages.js';

const [LEFT, RIGHT] = [92, 268];
const [R1_Y, R2_Y, R3_Y] = [108, 228, 348];

const start = (bytes: Words | undefined): string | undefined => bytes && `${hexBytes(bytes.slice(0, 2))}…`;

function Wide({
  at,
  title,
  bytes,
  active,
}: {
  at: Point;
  title: string;
  bytes: Words | undefined;
  active: boolean;
}): VNode {
  const lines = chunks(chunks(bytes ?? [], 4).map(hexBytes), 2).map((pair) => pair.join(' '));
  return <Box at={at} size={[150, 56]} title={title} lines={lines} active={active} tint={bytes ? '' : 'pending'} />;
}

interface MachineProps {
  readonly frame: Frame;
  readonly step: SnowVStep | undefined;
  reveal(stage: Stage): void;
}

export function Machine({ frame, step, reveal }: MachineProps): VNode {
  const { kind, design, state } = frame;
  const { view, settings } = usePlace();
  const { t1, t2 } = tapsOf(design, state);
  const [output, update] = [{ active: does(frame, 'output') }, { active: does(frame, 'fsm') }];
  return (
    <Diagram label="The state machine: R1 to R3, two AES rounds and sigma" height={HEIGHT}>
      <Wide at={[LEFT, T1_Y]} title="T1 = b8 … b15" bytes={t1} {...output} />
      <Wide at={[LEFT, T2_Y]} title={`T2 = a${design.t2From} … a${design.t2From + 7}`} bytes={t2} {...update} />
      <Wide
        at={[LEFT, 306]}
        title={output.active || !step ? 'z' : 'z, from earlier'}
        bytes={step?.z}
        active={output.active || kind === 'mix'}
      />
      <Wide at={[RIGHT, R1_Y]} title="R1" bytes={state.r1} active={update.active || kind === 'key'} />
      <Wide at={[RIGHT, R2_Y]} title="R2" bytes={state.r2} {...update} />
      <Wide at={[RIGHT, R3_Y]} title="R3" bytes={state.r3} {...update} />

      <Wire through={[0, T1_Y, LEFT - 75, T1_Y]} {...output} />
      <Wire through={[LEFT, T1_Y + 28, LEFT, R1_Y - 10]} {...output} carries={start(t1)} />
      <Wire through={[RIGHT - 74, R1_Y, LEFT + 10, R1_Y]} {...output} carries={start(state.r1)} />
      <Wire through={[LEFT, R1_Y, LEFT, R2_Y - 10]} {...output} carries={start(step?.r1PlusT1)} />
      <Wire through={[RIGHT - 74, R2_Y, LEFT + 10, R2_Y]} {...output} carries={start(state.r2)} />
      <Wire through={[LEFT, R2_Y, LEFT, 277]} {...output} carries={start(step?.z)} />
      <Gate at={[LEFT, R1_Y]} kind="add" {...output} />
      <Gate at={[LEFT, R2_Y]} kind="xor" {...output} />

      <Wire through={[0, T2_Y, LEFT - 75, T2_Y]} {...update} />
      <Wire through={[LEFT + 74, T2_Y, RIGHT - 10, T2_Y]} {...update} carries={start(t2)} />
      <Wire through={[RIGHT, R3_Y + 28, RIGHT, T2_Y - 10]} {...update} carries={start(step?.before.r3)} />
      <Wire through={[RIGHT, T2_Y, RIGHT, 456]} {...update} carries={start(step?.r3XorT2)} />
      <Wire
        through={[RIGHT + 74, R2_Y, 353, R2_Y, 353, 466, RIGHT + 10, 466]}
        {...update}
        carries={start(step?.before.r2)}
      />
      <Wire
        through={[RIGHT, 466, RIGHT, 500, 368, 500, 368, 40, RIGHT + 41, 40]}
        {...update}
        carries={start(step?.beforeSigma)}
      />
      <Wire through={[RIGHT, 53, RIGHT, R1_Y - 29]} {...update} />
      <Gate at={[RIGHT, T2_Y]} kind="xor" {...update} />
      <Gate at={[RIGHT, 466]} kind="add" {...update} />
      <Box at={[RIGHT, 40]} size={[80, 26]} title="σ sigma" {...update} />
      <Label at={[RIGHT, 12]}>FSM</Label>
      <Mark frame={frame} change="addition" at={[LEFT - 24, R1_Y]} />
      <Mark frame={frame} change="addition" at={[RIGHT - 24, 466]} />
      <Mark frame={frame} change="t2" at={[LEFT + 72, T2_Y - 28]} />
      {[R1_Y, R2_Y].map((y, i) => (
        <g key={y}>
          <Wire through={[RIGHT, y + 28, RIGHT, y + 91]} {...update} carries={start(step?.aes[i].input)} />
          <a
            href={hashOf({ view, settings: { ...settings, open: `aes${i + 1}` } })}
            onClick={(event) => {
              event.preventDefault();
              reveal(i === 0 ? 'aes1' : 'aes2');
            }}
          >
            <Box at={[RIGHT, y + 58]} size={[130, 26]} title={`AES round ${i + 1} ▸`} {...update} />
          </a>
        </g>
      ))}
    </Diagram>
  );
}
