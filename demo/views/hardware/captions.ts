// What each cycle of the accelerator does, in words.
import { type Cycle, ROUNDS, type Units } from '../../trace/accelerator.js';
import type { Caption } from '../../ui/caption.js';

/** What the state register takes at the end of the cycle. */
export function multiplexerChoice({ signals: { clear, load, mix, beat } }: Cycle, units: Units): string {
  if (clear) return 'zeros';
  if (load) return 'initial state';
  if (mix) return units === 1 ? 'results, turned' : 'results';
  if (beat) return units === 1 ? 'rows up; spare' : 'spare results';
  return 'hold';
}

/** Counted from 1, as in the captions, and empty while the circuit does not use it. */
export const roundIn = ({ registers, signals }: Cycle): string => (signals.mix ? `${registers.round + 1}` : '');
export const partIn = ({ registers: { part, phase }, signals }: Cycle): string =>
  signals.mix || phase === 'emitting' ? `${part + 1}` : '';

function mixingCaption({ registers: { round, part }, signals }: Cycle, units: Units): Caption {
  const group = signals.diagonal ? 'diagonal' : 'column';
  return {
    title: `round ${round + 1} of ${ROUNDS}, ${units === 1 ? `${group} ${part + 1}` : `all ${group}s`}`,
    text:
      units === 4
        ? `Four units take the four ${group}s at once, so a whole round takes one cycle. The boxes show the first unit’s words.`
        : `The selector feeds one ${group} to the quarter-round, which does all twelve operations within the cycle. Then every row turns left by a word, so the next ${group} is in the same place and the selector stays small.`,
  };
}

function afterSending({ inputs, signals }: Cycle, units: Units): string {
  if (signals.clear && inputs.inLast) return 'After the message, the key and the state are wiped.';
  if (signals.clear)
    return 'The counter is at its last value, so the core wipes itself rather than repeat its keystream.';
  if (units === 4)
    return 'The counter advances. The register takes the units’ spare results, which saves logic; the next load replaces them.';
  if (signals.advance)
    return 'The block is done, and the counter advances. The next load replaces what is left in the register.';
  return 'Then the rows move up, so four adders do the work of sixteen. The bottom row takes spare results, which are never sent.';
}

function sendingCaption(cycle: Cycle, units: Units, messageBytes: number): Caption {
  const { part } = cycle.registers;
  const sent =
    units === 1
      ? `Row ${part + 1}, now on top, is added to its initial value and XORed with the message.`
      : 'The whole state is added to the initial one and XORed with the message.';
  const title = units === 1 ? `send bytes ${16 * part} to ${16 * part + 15} of the block` : 'send 64 bytes';
  const spare = cycle.inputs.inLast ? -messageBytes & (16 * units - 1) : 0;
  const padding =
    spare > 0
      ? ` The message ends ${spare} ${spare === 1 ? 'byte' : 'bytes'} short, so the sender pads it with zeros, and drops that much of the output.`
      : '';
  return { title, text: `${sent}${padding} ${afterSending(cycle, units)}` };
}

function untitled(cycle: Cycle, index: number, units: Units, messageBytes: number): Caption {
  const { registers, signals } = cycle;
  if (signals.start)
    return {
      title: 'start',
      text: 'start_valid and start_ready are both high, so the core takes the key, the nonce and the first counter. From here on it counts the blocks by itself.',
    };
  if (signals.load)
    return {
      title: 'load the state',
      text: 'The multiplexer passes the constants, key, counter and nonce into the state register. Registers change at the end of a cycle, so you will see them in the next.',
    };
  if (signals.mix) return mixingCaption(cycle, units);
  if (signals.beat) return sendingCaption(cycle, units, messageBytes);
  if (signals.exhausted)
    return {
      title: 'stopped, with the counter exhausted',
      text: 'The counter has no value left, so “exhausted” is high, and the rest of the message is not encrypted. It stays high until the next start, which needs a new nonce.',
    };
  if (registers.phase === 'idle')
    return {
      title: 'finished',
      text: `The job took ${index} cycles, numbered 0 to ${index - 1}. Every register is now zero, and the core waits for the next start.`,
    };
  return {
    title: 'wait for the receiver',
    text: 'out_valid is high but out_ready is low, so nothing moves. Data crosses only in a cycle where both are high, and so none is lost.',
  };
}

export function captionFor(cycle: Cycle, index: number, units: Units, messageBytes: number): Caption {
  const { title, text } = untitled(cycle, index, units, messageBytes);
  return { title: `Cycle ${index}: ${title}`, text };
}
