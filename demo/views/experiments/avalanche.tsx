import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { random } from '../../checks/check.js';
import { COUNTING_KEY } from '../../examples.js';
import { AVALANCHE_ROUNDS, avalanche, countBits, FIRST_BITS, INPUT_BITS, type Spread } from '../../trace/avalanche.js';
import { hexBytes, range, toWords, type Words } from '../../trace/words.js';
import type { Caption } from '../../ui/caption.js';
import { Diagram, Label } from '../../ui/diagram.js';
import { BytesField, Field, Panel, Presets } from '../../ui/fields.js';
import { hexOf, useSetting, wholeNumber } from '../../ui/settings.js';
import { Stepper, useStep } from '../../ui/stepper.js';

const DASHES = ['', '7 4', '2 3'];

/** A row for each word, highest bit on the left. */
function BitMap({ name, words }: { name: string; words: Words }): VNode {
  const squares = (bit: number): string =>
    words
      .flatMap((word, y) => range(32).map((x) => (((word >>> (31 - x)) & 1) === bit ? `M${x} ${y}h.85v.85h-.85z` : '')))
      .join('');
  return (
    <svg
      class="bit-map"
      viewBox={`0 0 32 ${words.length}`}
      role="img"
      aria-label={`The bits of ${name}’s state that differ`}
    >
      <path class="same" d={squares(0)} />
      <path class="changed" d={squares(1)} />
    </svg>
  );
}

function Chart({ spreads, round }: { spreads: readonly Spread[]; round: number }): VNode {
  const [x, y] = [(index: number) => 44 + 20 * index, (share: number) => 190 - 300 * share];
  return (
    <Diagram label="The share of changed bits after each round" height={226}>
      {[0, 0.25, 0.5].map((share) => (
        <g key={share}>
          <path class="rule" d={`M44 ${y(share)}H364`} />
          <Label at={[38, y(share)]} align="end">
            {100 * share}%
          </Label>
        </g>
      ))}
      {[0, 4, 8, 12, 16].map((index) => (
        <Label key={index} at={[x(index), 202]}>
          {index}
        </Label>
      ))}
      <Label at={[204, 218]}>round</Label>
      <path class="cursor" d={`M${x(round)} 14V190`} />
      {spreads.map(({ name, shares }, i) => (
        <g key={name}>
          <path
            class={`curve curve-${i}`}
            stroke-dasharray={DASHES[i]}
            d={`M${shares.map((share, index) => `${x(index)} ${y(share)}`).join(' ')}M250 ${130 + 20 * i}h36`}
          />
          <Label at={[294, 130 + 20 * i]} align="start">
            {name}
          </Label>
        </g>
      ))}
    </Diagram>
  );
}

function captionFor(round: number, bit: number, spreads: readonly Spread[]): Caption {
  if (round === 0) {
    const [input, first] = Object.entries(FIRST_BITS).findLast(([, start]) => start <= bit) ?? ['key', 0];
    const which = `bit ${bit - first} of the ${input}`;
    return {
      title: 'Flip one bit',
      text: `Each cipher runs twice, on inputs that differ only in ${which}. A filled square is a bit in which the two states differ. Two unrelated states would differ in half.`,
    };
  }
  const mixed = spreads.filter(({ shares }) => shares[round] > 0.4).map(({ name }) => name);
  const text =
    mixed.length === spreads.length
      ? 'They all now differ in about half of their bits. That is needed but not enough: subtler patterns last longer, which is why the ciphers go on.'
      : `The mixing passes each changed bit on to several more. ${mixed.length > 0 ? `Near one half so far: ${mixed.join(' and ')}.` : 'None is near one half yet, so an attacker could still follow the change.'}`;
  return { title: `After round ${round}`, text };
}

export function AvalancheView(): VNode {
  const key = useSetting('key', COUNTING_KEY, hexOf(32));
  const nonce = useSetting('nonce', '0301040105090206', hexOf(8));
  const bit = useSetting('bit', '0', wholeNumber(0, INPUT_BITS - 1));
  const spreads = useMemo(() => avalanche(key.value, nonce.value, bit.value), [key.value, nonce.value, bit.value]);
  const step = useStep(AVALANCHE_ROUNDS + 1);
  return (
    <>
      <Stepper step={step} captionAt={(round) => captionFor(round, bit.value, spreads)}>
        <Field setting={bit} label="Bit to flip (key 0 to 255, nonce 256 to 319, counter 320 to 351)" size="inline" />
        <Presets
          label="Try"
          presets={{
            'A counter bit': () => ({ bit: `${FIRST_BITS.counter}` }),
            'Any bit': () => ({ bit: `${toWords(random(4))[0] % INPUT_BITS}` }),
          }}
        />
      </Stepper>
      <div class="columns three">
        {spreads.map(({ name, differences, shares }) => {
          const words = differences[step.value];
          return (
            <Panel key={name} title={name}>
              <p class="figure">
                {countBits(words)} of {32 * words.length} bits differ ({Math.round(100 * shares[step.value])}%)
              </p>
              <BitMap name={name} words={words} />
              <p class="note">
                {words.length === 16
                  ? 'A row is one word of the matrix.'
                  : 'Eight rows for each LFSR, then twelve for the FSM. A round is one step of its set-up, which a later lesson shows.'}
              </p>
            </Panel>
          );
        })}
        {bit.value >= FIRST_BITS.counter && (
          <Panel title="SNOW-V">
            <p>
              SNOW-V has no counter. Its registers simply run on, so it cannot jump to a block as the other two can.
            </p>
          </Panel>
        )}
      </div>
      <div class="columns">
        <Panel title="Inputs" kind="form">
          <BytesField setting={key} label="Key (32 bytes, hex)" />
          <Field setting={nonce} label="Nonce (8 bytes, hex; zeros fill the rest)" size="medium" />
          <Presets presets={{ 'Random key': () => ({ key: hexBytes(random(32)) }) }} />
        </Panel>
        <Panel title="Changed bits, round by round" kind="chart">
          <Chart spreads={spreads} round={step.value} />
        </Panel>
      </div>
    </>
  );
}
