import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { encryptionChecks } from '../../checks/lessons.js';
import { MESSAGE, RFC_BLOCK } from '../../examples.js';
import { encryptArx } from '../../trace/arx.js';
import { CHACHA } from '../../trace/arx-designs.js';
import { bitsOf, hexWord, type Words } from '../../trace/words.js';
import { type ByteRow, ByteRows, printable } from '../../ui/byte-rows.js';
import type { Caption } from '../../ui/caption.js';
import { BytesField, Field, Panel, Presets } from '../../ui/fields.js';
import { LiveCheck } from '../../ui/live-check.js';
import { areValid, hexOf, someTextOf, useSetting } from '../../ui/settings.js';
import { Stepper, useStep } from '../../ui/stepper.js';
import { Sums } from '../../ui/sums.js';
import { randomArxSettings } from '../arx/inputs.js';
import { Flow, type Part } from './flow.js';

const FRAMES: readonly (Caption & { part: Part })[] = [
  {
    part: 'message',
    title: 'Encrypt a message of your own',
    text: 'This is a short course on stream ciphers. Type a message, then press Next. To a computer it is a row of bytes, written here as two hex digits each.',
  },
  {
    part: 'secrets',
    title: 'A key and a nonce',
    text: 'Sender and receiver share a secret key. The sender also picks a nonce, a “number used once”, which is new for every message and travels openly with it.',
  },
  {
    part: 'keystream',
    title: 'They make a keystream',
    text: 'The cipher, here ChaCha20, stretches the key and the nonce into as many random-looking bytes as you need. The message plays no part in that.',
  },
  {
    part: 'encrypt',
    title: 'XOR hides the message',
    text: 'Each byte of the message is XORed with one of keystream: wherever the keystream has a 1, the message’s bit flips. The result, the ciphertext, is what is sent.',
  },
  {
    part: 'decrypt',
    title: 'The same XOR brings it back',
    text: 'The receiver has the key and the nonce, and so makes the same keystream. The same bits flip again, and there is the message.',
  },
  {
    part: 'guess',
    title: 'A wrong key gives only noise',
    text: 'This key differs in a single bit, but its keystream has nothing in common with the right one. Press Next to see how ChaCha20 does that, on your key, nonce and message.',
  },
];

function FirstByte({ rows }: { rows: readonly ByteRow[] }): VNode {
  const lines = rows
    .filter(({ asText }) => !asText)
    .map(
      ({ label, bytes: [byte = 0] }, i) =>
        [`${['', 'xor ', '= '][i]}${label}`, `${hexWord(byte, 2)} = ${bitsOf(byte, 8)}`, i === 2] as const,
    );
  return (
    <figure class="first-byte">
      <figcaption>The first byte, bit by bit</figcaption>
      <Sums lines={lines} />
    </figure>
  );
}

export function StartView(): VNode {
  const message = useSetting('message', MESSAGE, someTextOf(256));
  const key = useSetting('key', RFC_BLOCK.key, hexOf(32));
  const nonce = useSetting('nonce', RFC_BLOCK.nonce, hexOf(12));
  const step = useStep(FRAMES.length);
  const { part } = FRAMES[step.value];
  const inputs = { key: key.value, nonce: nonce.value, counter: RFC_BLOCK.counter, rounds: 20 };
  const sent = useMemo(() => encryptArx(CHACHA, inputs, message.value), [key.value, nonce.value, message.value]);
  const tried = part === 'guess' ? key.value.with(0, key.value[0] ^ 1) : key.value;
  const { keystream, ciphertext: opened } = encryptArx(CHACHA, { ...inputs, key: tried }, sent.ciphertext);

  const row = (label: string, bytes: Words, strong = false): ByteRow => ({ label, bytes, strong });
  const text = { ...row('text', message.value), asText: true };
  const opening = [
    row('ciphertext', sent.ciphertext),
    row('keystream', keystream),
    row('result', opened, true),
    { ...text, bytes: opened },
  ];
  const rows = {
    message: [text, row('message', message.value, true)],
    secrets: [row('key', key.value), row('nonce', nonce.value)],
    keystream: [row('keystream', keystream, true)],
    encrypt: [
      text,
      row('message', message.value),
      row('keystream', keystream),
      row('ciphertext', sent.ciphertext, true),
    ],
    decrypt: opening,
    guess: opening,
  }[part];

  return (
    <>
      <Stepper step={step} captionAt={(index) => FRAMES[index]} />
      <div class="columns">
        <Panel title="A stream cipher" kind="chart">
          <Field setting={message} label="Your message" />
          <Flow part={part} />
        </Panel>
        <Panel title="The bytes">
          {rows === opening && (
            <p class="figure">
              Decrypted: <output>{printable(opened)}</output>
            </p>
          )}
          {part === 'secrets' ? rows.map((one) => <ByteRows key={one.label} rows={[one]} />) : <ByteRows rows={rows} />}
          {rows.length === 4 && <FirstByte rows={rows} />}
        </Panel>
      </div>
      <div class="columns">
        <Panel title="The key and the nonce" kind="form">
          <BytesField setting={key} label="Key (32 bytes, hex)" />
          <BytesField setting={nonce} label="Nonce (12 bytes, hex)" size="medium" />
          <Presets presets={{ Random: () => randomArxSettings(CHACHA) }} />
        </Panel>
        <LiveCheck
          trace={sent}
          isValid={areValid(message, key, nonce)}
          checks={() => encryptionChecks(inputs, message.value)}
        />
      </div>
    </>
  );
}
