import type { VNode } from 'preact';
import type { Feedback, SnowVStep } from '../../trace/snow-v.js';
import { hexWord, range, type Words } from '../../trace/words.js';
import { Box, Diagram, Gate, Label, Wire } from '../../ui/diagram.js';
import { Mark } from './changes.js';
import { does, type Frame } from './frames.js';

export const HEIGHT = 510;
/** Where T1 and T2 cross into the next diagram. */
export const [T1_Y, T2_Y] = [48, 424];

const cellY = (index: number): number => 62 + 25 * (15 - index);
const cell = (value: number | undefined): string | undefined => (value === undefined ? undefined : hexWord(value, 4));

interface RegisterProps {
  readonly frame: Frame;
  readonly name: 'a' | 'b';
  readonly left: number;
  readonly cells: Words;
  readonly feedback: Feedback | undefined;
  /** The cells that the frame reads. */
  readonly marked: Words;
  readonly active: boolean;
  readonly tints: readonly [low: string, high: string];
}

function Register({ frame, name, left, cells, feedback, marked, active, tints }: RegisterProps): VNode {
  const [rail, factor, centre] = [left + 22, left + 58, left + 122];
  const [edge, root] = [centre - 38, name === 'a' ? 'α' : 'β'];
  const { tap, over } = frame.design.registers[name];
  const taps = [
    ...(over === undefined ? [] : [{ index: 8, label: `×${root}⁻¹` }]),
    { index: tap, label: undefined },
    { index: 0, label: `×${root}` },
  ];
  return (
    <>
      <Label at={[centre - 40, 12]}>LFSR {name.toUpperCase()}</Label>
      {cells.map((value, i) => (
        <Box
          key={i}
          at={[centre, cellY(i)]}
          size={[76, 22]}
          title={`${name}${i}`}
          lines={[hexWord(value, 4)]}
          inline
          active={marked.includes(i)}
          tint={tints[i >> 3]}
        />
      ))}
      <Wire
        through={[rail, cellY(0), rail, 30, centre, 30, centre, cellY(15) - 12]}
        active={active}
        carries={cell(feedback?.result)}
      />
      {taps.map(({ index, label }) => (
        <g key={index}>
          <Wire
            through={[edge, cellY(index), rail + 10, cellY(index)]}
            active={active}
            carries={label ? undefined : cell(feedback?.tapped)}
          />
          {label && <Box at={[factor - 1, cellY(index)]} size={[44, 20]} title={label} />}
          <Gate at={[rail, cellY(index)]} kind="xor" active={active} />
        </g>
      ))}
      <Mark frame={frame} change="feedback" at={[factor, cellY(tap) - 15]} />
      <Mark frame={frame} change="feedback" at={[factor, cellY(0) - 23]} />
    </>
  );
}

export function Registers({ frame, step, gcm }: { frame: Frame; step: SnowVStep | undefined; gcm: boolean }): VNode {
  const { kind, design, state } = frame;
  const tick = kind === 'tick' ? step?.ticks[frame.tick] : undefined;
  const isTicking = does(frame, 'tick', 'eight');
  function tapsOf(name: 'a' | 'b'): Words {
    const { tap, over } = design.registers[name];
    return tick ? [0, tap, ...(over === undefined ? [] : [8])] : [];
  }
  const tints = (low: string): [string, string] => (kind === 'load' ? [low, 'key'] : ['', '']);
  const bracket = (x: number, top: number): number[] => [
    x,
    cellY(top) - 10,
    x + 5,
    cellY(top) - 10,
    x + 5,
    cellY(top - 7) + 10,
    x,
    cellY(top - 7) + 10,
  ];
  // T2 leaves from below the middle of its cells, where the wire of z comes in.
  const [t2Y, highY, bottom] = [cellY(design.t2From + 2.5), cellY(11.5), cellY(0) + 11];
  return (
    <Diagram label="The two LFSRs, with their taps and feedback" height={HEIGHT}>
      <Register
        frame={frame}
        name="a"
        left={0}
        cells={state.a}
        feedback={tick?.a}
        marked={kind === 'mix' ? range(16).slice(8) : tapsOf('a')}
        active={isTicking}
        tints={tints('nonce')}
      />
      <Register
        frame={frame}
        name="b"
        left={182}
        cells={state.b}
        feedback={tick?.b}
        marked={tapsOf('b')}
        active={isTicking}
        tints={tints(gcm ? 'constant' : '')}
      />
      <Wire
        through={[122, bottom, 122, bottom + 20, 204, bottom + 20, 204, bottom - 1]}
        active={isTicking}
        carries={cell(tick?.b.other)}
      />
      <Wire
        through={[304, bottom, 304, bottom + 36, 22, bottom + 36, 22, bottom - 1]}
        active={isTicking}
        carries={cell(tick?.a.other)}
      />
      <Wire through={bracket(345, 15)} plain active={does(frame, 'output')} />
      <Wire through={[350, highY, 362, highY, 362, T1_Y, 380, T1_Y]} plain active={does(frame, 'output')} />
      <Label at={[366, T1_Y - 12]}>T1</Label>
      <Wire through={bracket(163, design.t2From + 7)} plain active={does(frame, 'fsm')} />
      <Wire
        through={[168, t2Y, 180, t2Y, 180, bottom + 52, 362, bottom + 52, 362, T2_Y, 380, T2_Y]}
        plain
        active={does(frame, 'fsm')}
      />
      <Label at={[366, T2_Y - 12]}>T2</Label>
      <Mark frame={frame} change="t2" at={[183, t2Y]} />
      {kind === 'mix' && (
        <>
          <Wire through={bracket(163, 15)} plain active />
          <Wire through={[184, 40, 184, highY, 169, highY]} active carries="z" />
          <Label at={[184, 28]}>xor z</Label>
        </>
      )}
    </Diagram>
  );
}
