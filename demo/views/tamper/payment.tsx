import type { VNode } from 'preact';
import { libraryRefusalOf } from '../../checks/lessons.js';
import { AMOUNT_AT, type Forgery } from '../../trace/payment.js';
import { bitsOf, hexBytes, range, utf8, type Words, xorAll } from '../../trace/words.js';
import { ByteRows, printable } from '../../ui/byte-rows.js';
import { Field, Panel, Presets } from '../../ui/fields.js';
import type { Setting } from '../../ui/settings.js';
import { Sums } from '../../ui/sums.js';

interface PaymentProps {
  readonly kind: 'sent' | 'flipped' | 'caught';
  readonly forgery: Forgery;
  readonly amount: Setting<Words>;
  readonly flips: Setting<Words>;
}

function Bits({ forgery, flips }: PaymentProps): VNode {
  const toggle = (at: number, bit: number): void =>
    flips.set(hexBytes(flips.value.with(at, flips.value[at] ^ (1 << bit))));
  return (
    <div class="bit-buttons">
      {forgery.forged.slice(AMOUNT_AT).map((byte, at) => (
        <fieldset key={at}>
          <legend>Digit {at + 1}</legend>
          {range(8)
            .reverse()
            .map((bit) => (
              <button
                key={bit}
                type="button"
                aria-label={`Flip bit ${bit} of digit ${at + 1}, now ${(byte >> bit) & 1}`}
                aria-pressed={((flips.value[at] >> bit) & 1) === 1}
                onClick={() => toggle(at, bit)}
              >
                {(byte >> bit) & 1}
              </button>
            ))}
        </fieldset>
      ))}
    </div>
  );
}

/** How the flips of the first changed digit follow from the digit that it was, and the one that is wanted. */
function Choice({ forgery: { message, flips, received } }: PaymentProps): VNode | null {
  const at = flips.findIndex((flip) => flip !== 0);
  if (at < 0) return null;
  return (
    <figure class="first-byte">
      <figcaption>How Bob picks the flips for digit {at - AMOUNT_AT + 1}</figcaption>
      <Sums
        lines={[
          [`he guesses “${printable([message[at]])}”`, bitsOf(message[at], 8)],
          [`xor he wants “${printable([received[at]])}”`, bitsOf(received[at], 8)],
          ['= the bits to flip', bitsOf(flips[at], 8), true],
        ]}
      />
    </figure>
  );
}

function Tags({ forgery }: { forgery: Forgery }): VNode {
  const refusal = libraryRefusalOf(forgery);
  return (
    <>
      <Sums
        lines={[
          ['The tag that came with it', hexBytes(forgery.tag)],
          ['The tag of what arrived', hexBytes(forgery.expectedTag), true],
        ]}
      />
      <p class={`figure ${refusal ? 'good' : ''}`} role="status">
        {refusal
          ? `The library refuses it, with ${refusal}. Nothing is paid.`
          : `No bit was flipped, so the library accepts “${printable(forgery.received)}”.`}
      </p>
    </>
  );
}

export function Payment(props: PaymentProps): VNode {
  const { kind, forgery, amount } = props;
  const { message, ciphertext, flips, forged, received } = forgery;
  if (kind === 'sent') {
    return (
      <div class="columns">
        <Panel title="Alice writes">
          <p class="figure">{printable(message)}</p>
          <Field setting={amount} label="The amount (four digits)" size="inline" />
          <ByteRows
            rows={[
              { label: 'text', bytes: message, asText: true },
              { label: 'message', bytes: message },
            ]}
          />
        </Panel>
        <Panel title="Bob sees">
          <ByteRows rows={[{ label: 'ciphertext', bytes: ciphertext, strong: true }]} />
          <p class="note">The last four bytes hide the amount.</p>
        </Panel>
      </div>
    );
  }
  return (
    <div class="columns">
      <Panel title={`Bob flips ciphertext bits of “${printable(amount.value)}”, with no key`}>
        <Bits {...props} />
        <Presets
          label="Try"
          presets={{
            'Make it 9999': () => ({ flips: hexBytes(xorAll(amount.value, utf8('9999'))) }),
            'Flip nothing': () => ({ flips: '00000000' }),
          }}
        />
        <Choice {...props} />
      </Panel>
      <Panel title={kind === 'caught' ? 'The bank checks the tag' : 'The bank decrypts'}>
        {kind === 'caught' ? (
          <Tags forgery={forgery} />
        ) : (
          <p class="figure">
            It reads: <output>{printable(received)}</output>
          </p>
        )}
        <ByteRows
          rows={[
            { label: 'sent', bytes: ciphertext },
            { label: 'flips', bytes: flips },
            { label: 'arrives', bytes: forged, strong: true },
            ...(kind === 'caught' ? [] : [{ label: 'decrypted', bytes: received, asText: true }]),
          ]}
        />
      </Panel>
    </div>
  );
}
