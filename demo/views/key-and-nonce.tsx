import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { random } from '../checks/check.js';
import { hexBytes, type Words } from '../trace/words.js';
import { BytesField, Presets } from '../ui/fields.js';
import { areValid, hexOf, useSetting } from '../ui/settings.js';

/** A cipher's inputs, and the fields in which they are typed. */
export interface Form<Inputs> {
  /** The same object until one changes. */
  readonly inputs: Inputs;
  readonly isValid: boolean;
  readonly fields: VNode;
}

/** The inputs of SNOW-V and SOSEMANUK: a key of up to 32 bytes, and a 16-byte IV. */
export function useKeyAndNonce(
  example: { key: string; nonce: string },
  leastKeyBytes = 32,
): Form<{ key: Words; nonce: Words }> {
  const key = useSetting('key', example.key, hexOf(leastKeyBytes, 32));
  const nonce = useSetting('nonce', example.nonce, hexOf(16));
  const presets = {
    'Published example': () => ({ key: undefined, nonce: undefined }),
    'All zeros': () => ({ key: '00'.repeat(32), nonce: '00'.repeat(16) }),
    Random: () => ({ key: hexBytes(random(32)), nonce: hexBytes(random(16)) }),
  };
  return {
    inputs: useMemo(() => ({ key: key.value, nonce: nonce.value }), [key.value, nonce.value]),
    isValid: areValid(key, nonce),
    fields: (
      <>
        <BytesField setting={key} label={`Key (${leastKeyBytes < 32 ? `${leastKeyBytes} to ` : ''}32 bytes, hex)`} />
        <BytesField setting={nonce} label="IV (16 bytes, hex)" size="medium" />
        <Presets presets={presets} />
      </>
    ),
  };
}
