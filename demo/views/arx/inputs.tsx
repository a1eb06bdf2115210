import { useMemo } from 'preact/hooks';
import { random } from '../../checks/check.js';
import { RFC_BLOCK } from '../../examples.js';
import type { ArxInputs } from '../../trace/arx.js';
import { CHACHA, type Design } from '../../trace/arx-designs.js';
import { hexBytes } from '../../trace/words.js';
import type { Settings } from '../../ui/address.js';
import { Field } from '../../ui/fields.js';
import { areValid, hexOf, useSetting, wholeNumber } from '../../ui/settings.js';
import type { Form } from '../key-and-nonce.js';

export const ARX_DEFAULTS: Settings = { key: undefined, nonce: undefined, counter: undefined, rounds: undefined };

export const randomArxSettings = (design: Design): Settings => ({
  key: hexBytes(random(32)),
  nonce: hexBytes(random(design.nonceBytes)),
});

/** The counter must leave room for `blocks` blocks. */
export function useArxInputs(design: Design, blocks = 1): Form<ArxInputs> {
  const key = useSetting('key', RFC_BLOCK.key, hexOf(32));
  const nonce = useSetting('nonce', design === CHACHA ? RFC_BLOCK.nonce : '0301040105090206', hexOf(design.nonceBytes));
  const counter = useSetting('counter', `${RFC_BLOCK.counter}`, wholeNumber(0, 2 ** 32 - blocks), blocks);
  const rounds = useSetting('rounds', '20', wholeNumber(1, 20));
  const inputs = { key: key.value, nonce: nonce.value, counter: counter.value, rounds: rounds.value };
  return {
    inputs: useMemo(() => inputs, Object.values(inputs)),
    isValid: areValid(key, nonce, counter, rounds),
    fields: (
      <>
        <Field setting={key} label="Key (32 bytes, hex)" />
        <Field setting={nonce} label={`Nonce (${design.nonceBytes} bytes, hex)`} size="medium" />
        <Field setting={counter} label="Counter" size="narrow" />
        <Field setting={rounds} label="Rounds" size="narrow" />
      </>
    ),
  };
}
