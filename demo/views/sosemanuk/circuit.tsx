import type { VNode } from 'preact';
import type { SosemanukStep } from '../../trace/sosemanuk.js';
import { add, hexWord } from '../../trace/words.js';
import { Box, Diagram, Gate, Label, Wire } from '../../ui/diagram.js';
import { chosenIn, does, type Frame } from './frames.js';

const HEIGHT = 510;
const cellY = (index: number): number => 66 + 42 * (9 - index);
const word = (value: number | undefined): string | undefined => (value === undefined ? undefined : hexWord(value));

interface Props {
  readonly frame: Frame;
  readonly step: SosemanukStep | undefined;
}

export function Register({ frame, step }: Props): VNode {
  const { state } = frame;
  const active = does(frame, 'shift');
  const taps = [
    { index: 9, label: undefined, value: step?.before.cells[9] },
    { index: 3, label: '× α⁻¹', value: step?.divided },
    { index: 0, label: '× α', value: step?.multiplied },
  ];
  return (
    <Diagram label="The LFSR, with its taps and feedback" height={HEIGHT}>
      <Label at={[130, 10]}>LFSR</Label>
      {state.cells.map((value, i) => (
        <Box
          key={i}
          at={[220, cellY(i)]}
          size={[120, 30]}
          title={`s${i}`}
          lines={[hexWord(value)]}
          inline
          active={active && [0, 3, 9].includes(i)}
        />
      ))}
      <Wire
        through={[40, cellY(0), 40, 28, 220, 28, 220, cellY(9) - 16]}
        active={active}
        carries={word(step?.after.cells[9])}
      />
      {taps.map(({ index, label, value }) => (
        <g key={index}>
          <Wire
            through={[160, cellY(index), index > 0 ? 50 : 40, cellY(index)]}
            plain={index === 0}
            active={active}
            carries={word(value)}
          />
          {label && <Box at={[108, cellY(index)]} size={[56, 26]} title={label} />}
          {index > 0 && <Gate at={[40, cellY(index)]} kind="xor" active={active} />}
        </g>
      ))}
      <Wire through={[220, cellY(0) + 15, 220, 476]} active={active} />
      <Box
        at={[220, 492]}
        size={[120, 30]}
        title="v"
        lines={[(active && word(step?.before.cells[0])) || '']}
        inline
        active={active}
      />
      {[9, 8, 1].map((index) => (
        <Wire
          key={index}
          through={[280, cellY(index), 380, cellY(index)]}
          plain
          active={does(frame, index === 9 ? 'f' : 'fsm')}
          carries={word(state.cells[index])}
        />
      ))}
    </Diagram>
  );
}

export function Machine({ frame, step }: Props): VNode {
  const { state } = frame;
  const [update, output] = [{ active: does(frame, 'fsm') }, { active: does(frame, 'f') }];
  const [top, second, low] = [cellY(9), cellY(8), cellY(1)];
  const isOdd = step !== undefined && (step.before.r1 & 1) === 1;
  return (
    <Diagram label="The state machine: R1, R2 and the output f" height={HEIGHT}>
      <Label at={[190, 10]}>FSM</Label>
      {[9, 8, 1].map((index) => (
        <Label key={index} at={[14, cellY(index) - 12]}>
          s{index}
        </Label>
      ))}
      <Box at={[175, 180]} size={[110, 44]} title="R1" lines={[hexWord(state.r1)]} {...update} />
      <Box at={[295, 320]} size={[110, 44]} title="R2" lines={[hexWord(state.r2)]} {...update} />
      <Box
        at={[328, top]}
        size={[90, 44]}
        title="f"
        lines={[(frame.kind !== 'fsm' && word(step?.f)) || '']}
        {...output}
      />

      <Wire through={[0, second, 44, second, 44, 330]} active={update.active && isOdd} />
      <Wire through={[44, low, 44, 350]} branch active={update.active && isOdd} />
      <Wire through={[44, 340, 104, 340, 104, low - 23]} active={update.active && isOdd} />
      <Wire through={[0, low, 75, low]} {...update} />
      <Gate at={[44, 340]} kind="xor" active={update.active && isOdd} />
      <Wire through={[140, 202, 140, low - 23]} dashed {...update} />
      <Label at={[135, 280]} align="end">
        low bit
      </Label>
      <Box
        at={[122, low]}
        size={[92, 44]}
        title="choose"
        lines={[step && update.active ? chosenIn(step) : '']}
        {...update}
      />
      <Wire through={[168, low, 195, low]} {...update} />
      <Wire through={[295, 342, 295, low, 215, low]} {...update} carries={word(step?.before.r2)} />
      <Wire through={[205, low, 205, 203]} {...update} carries={word(step?.after.r1)} />
      <Gate at={[205, low]} kind="add" {...update} />
      <Wire through={[230, 180, 295, 180, 295, 297]} {...update} carries={word(step?.before.r1)} />
      <Box at={[295, 240]} size={[110, 44]} lines={['× 54655307', '<<< 7']} {...update} />

      <Wire through={[0, top, 165, top]} {...output} />
      <Wire through={[175, 158, 175, top + 10]} {...output} carries={word(step?.after.r1)} />
      <Wire
        through={[175, top, 235, top]}
        {...output}
        carries={step && hexWord(add(step.before.cells[9], step.after.r1))}
      />
      <Wire
        through={[350, 320, 366, 320, 366, 124, 245, 124, 245, top + 10]}
        {...output}
        carries={word(step?.after.r2)}
      />
      <Wire through={[245, top, 282, top]} {...output} />
      <Gate at={[175, top]} kind="add" {...output} />
      <Gate at={[245, top]} kind="xor" {...output} />
    </Diagram>
  );
}
