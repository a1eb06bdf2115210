import { useMemo } from 'preact/hooks';
import { random } from '../../checks/check.js';
import { MESSAGE, RFC_BLOCK } from '../../examples.js';
import type { ArxInputs } from '../../trace/arx.js';
import { CHACHA, type Design } from '../../trace/arx-designs.js';
import { hexBytes, type Words } from '../../trace/words.js';
import type { Settings } from '../../ui/address.js';
import { BytesField, Field } from '../../ui/fields.js';
import { areValid, hexOf, type Setting, textOf, useSetting, wholeNumber } from '../../ui/settings.js';
import type { Form } from '../key-and-nonce.js';

export const ARX_DEFAULTS: Settings = { key: undefined, nonce: undefined, counter: undefined, rounds: undefined };

export const randomArxSettings = (design: Design): Settings => ({
  key: hexBytes(random(32)),
  nonce: hexBytes(random(design.nonceBytes)),
});

export const useMessage = (): Setting<Words> => useSetting('message', MESSAGE, textOf(256));

/** The counter must leave room for the blocks of `message`. */
export function useArxInputs(design: Design, message: Words = []): Form<ArxInputs> {
  const blocks = Math.max(1, Math.ceil(message.length / 64));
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
        <BytesField setting={key} label="Key (32 bytes, hex)" />
        <BytesField setting={nonce} label={`Nonce (${design.nonceBytes} bytes, hex)`} size="medium" />
        <Field setting={counter} label="Counter" size="narrow" />
        <Field setting={rounds} label="Rounds" size="narrow" />
      </>
    ),
  };
}
