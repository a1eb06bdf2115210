import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { encryptArx } from '../../trace/arx.js';
import { CHACHA } from '../../trace/arx-designs.js';
import { range, type Words, xorAll } from '../../trace/words.js';
import { type ByteRow, ByteRows, printable } from '../../ui/byte-rows.js';
import type { Caption } from '../../ui/caption.js';
import { Field, Panel, Switch } from '../../ui/fields.js';
import { textOf, useChoice, useSetting, wholeNumber } from '../../ui/settings.js';
import { Stepper, useStep } from '../../ui/stepper.js';

const MOST_BYTES = 96;
const FIRST = 'Weather report: light snow all day.';

function captions(isReused: boolean): Caption[] {
  return [
    {
      title: 'Two messages, one key',
      text: isReused
        ? 'Both are encrypted with ChaCha20 under the same key and nonce, so both meet the same keystream. Each ciphertext alone looks random.'
        : 'Both are encrypted with ChaCha20 under the same key, but each has its own nonce, and so its own keystream.',
    },
    {
      title: 'XOR the ciphertexts',
      text: isReused
        ? 'An eavesdropper XORs the two, and the keystream cancels out. What is left is one message XOR the other, with no key in it at all.'
        : 'An eavesdropper XORs the two. The keystreams differ, so they do not cancel, and the result is as random as before.',
    },
    {
      title: 'Guess part of one, and read the other',
      text: isReused
        ? 'Wherever a guess at one message is right, XORing it in reveals the other. Try a common word such as “\u00a0the\u00a0”, and move it along until sense appears.'
        : 'Even a perfect guess at one message says nothing about the other. That is all that a nonce is for.',
    },
  ];
}

export function NonceReuseView(): VNode {
  const nonces = useChoice('nonces', { same: 'Reused', fresh: 'Fresh for each' });
  const first = useSetting('first', FIRST, textOf(MOST_BYTES));
  const second = useSetting('second', 'The exam key is under the blue pot.', textOf(MOST_BYTES));
  const guess = useSetting('guess', FIRST, textOf(MOST_BYTES));
  const offset = useSetting('offset', '0', wholeNumber(0, MOST_BYTES - 1));
  const step = useStep(3);
  const isReused = nonces.value === 'same';

  const [one, two] = useMemo(() => {
    const encrypt = (message: Words, nonce: number): Words =>
      encryptArx(CHACHA, { key: range(32), nonce: [...range(11), nonce], counter: 0, rounds: 20 }, message).ciphertext;
    return [encrypt(first.value, 0), encrypt(second.value, isReused ? 0 : 1)];
  }, [first.value, second.value, isReused]);
  const sum = xorAll(one.slice(0, two.length), two);
  const recovered = xorAll(sum.slice(offset.value, offset.value + guess.value.length), guess.value);
  const placed = (bytes: Words): ByteRow['bytes'] => sum.map((_, i) => bytes[i - offset.value]);

  const ciphertexts = [
    { label: 'cipher 1', bytes: one },
    { label: 'cipher 2', bytes: two },
  ];
  const rows: ByteRow[][] = [
    ciphertexts,
    [...ciphertexts, { label: '1 xor 2', bytes: sum, strong: true }],
    [
      { label: '1 xor 2', bytes: sum },
      { label: 'guess', bytes: placed(guess.value), asText: true },
      { label: 'revealed', bytes: placed(recovered), asText: true, strong: true },
    ],
  ];
  return (
    <>
      <Stepper step={step} captionAt={(index) => captions(isReused)[index]}>
        <Switch choice={nonces} label="The nonce is" />
      </Stepper>
      <div class="columns">
        <Panel title={step.value === 0 ? 'What is sent' : 'What an eavesdropper can work out'}>
          {step.value === 2 && (
            <>
              <Field setting={guess} label="The eavesdropper’s guess" />
              <Field setting={offset} label="Where the guess starts (byte)" size="inline" />
              <p class="figure">
                Revealed: <output>{printable(recovered)}</output>
              </p>
            </>
          )}
          <ByteRows rows={rows[step.value]} />
        </Panel>
        <Panel title="Inputs" kind="form">
          <Field setting={first} label="Message 1" />
          <Field setting={second} label="Message 2" />
        </Panel>
      </div>
    </>
  );
}
