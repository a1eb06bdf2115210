import type { VNode } from 'preact';
import type { Cycle, Units } from '../../trace/accelerator.js';
import { hexWord, spelled, type Words } from '../../trace/words.js';
import { Box, Diagram, Label, Wire } from '../../ui/diagram.js';
import { multiplexerChoice, partIn, roundIn } from './captions.js';

const pairs = (words: Words): string[] => [spelled(words.slice(0, 2)), spelled(words.slice(2, 4))];

/** The left half mixes, and the right half sends the result out. With four units, wide values show their first words. */
export function Datapath({ cycle, units }: { cycle: Cycle; units: Units }): VNode {
  const { inputs, registers, signals } = cycle;
  const { state, count, phase } = registers;
  const { load, mix, outValid, start, advance, selected, results } = signals;
  const [mixing, sending] = [{ active: mix }, { active: phase === 'emitting' }];
  const choice = multiplexerChoice(cycle, units);
  // The units also work while a block is sent, and the register takes their spare results.
  const isTaken = mix || (signals.beat && !signals.clear);
  const [left, right] = [108, 290];
  return (
    <Diagram label="The accelerator’s datapath" height={510}>
      <Box at={[left, 24]} size={[150, 40]} title="State assembly" lines={['key, nonce']} active={start || load} />
      <Box at={[right, 24]} size={[150, 40]} title="Block counter" lines={[hexWord(count)]} active={start || advance} />
      <Wire through={[215, 24, 184, 24]} active={load} />
      <Wire through={[left, 44, left, 73]} active={load} />
      <Wire through={[left, 58, 374, 58, 374, 298, 366, 298]} branch {...sending} />
      <Box at={[left, 94]} size={[150, 40]} title="Multiplexer" lines={[choice]} active={choice !== 'hold'} />
      <Box
        at={[right, 94]}
        size={[150, 40]}
        title="Round counter"
        lines={[`round ${roundIn(cycle) || '–'}, part ${partIn(cycle) || '–'}`]}
        {...mixing}
      />
      <Wire through={[left, 114, left, 137]} active={choice !== 'hold'} />

      <Label at={[290, 127]}>State register</Label>
      {state.map((word, i) => (
        <Box
          key={i}
          at={[74 + 83 * (i % 4), 151 + 26 * (i >> 2)]}
          size={[80, 23]}
          lines={[hexWord(word)]}
          active={mix ? selected.flat().includes(i) : sending.active && i < 4 * units}
        />
      ))}

      <Wire through={[left, 241, left, 269]} {...mixing} />
      <Box
        at={[left, 298]}
        size={[150, 56]}
        title={`Select ${signals.diagonal ? 'diagonal' : 'column'}`}
        lines={isTaken ? pairs(selected[0].map((i) => state[i])) : []}
        {...mixing}
      />
      <Wire through={[left, 326, left, 353]} {...mixing} />
      <Box
        at={[left, 382]}
        size={[150, 56]}
        title={units === 1 ? 'Quarter-round' : '4 quarter-rounds'}
        lines={isTaken ? pairs(results[0]) : []}
        {...mixing}
      />
      <Wire
        through={[33, 382, 18, 382, 18, 94, 32, 94]}
        active={isTaken}
        carries={hexWord(results[0][0]).slice(0, 4)}
      />

      <Wire through={[right, 241, right, 269]} {...sending} />
      <Box
        at={[right, 298]}
        size={[150, 56]}
        title="Matrix adder"
        lines={sending.active ? pairs(signals.keystream) : []}
        {...sending}
      />
      <Wire through={[right, 326, right, 353]} {...sending} />
      <Box
        at={[right, 382]}
        size={[150, 56]}
        title="XOR"
        lines={outValid ? pairs(signals.outData) : []}
        active={outValid}
      />
      <Box at={[left, 474]} size={[150, 56]} title="in_data" lines={pairs(inputs.inData)} active={signals.beat} />
      <Wire through={[183, 474, 199, 474, 199, 382, 214, 382]} active={outValid} />
      <Wire through={[right, 410, right, 445]} active={outValid} />
      <Box at={[right, 474]} size={[150, 56]} title="out_data" lines={pairs(signals.outData)} active={signals.beat} />
    </Diagram>
  );
}
