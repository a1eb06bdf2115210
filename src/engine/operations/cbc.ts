import { aesCbc, checkPadding } from '../../generated/aes.js';
import {
  PADDING_LENGTH,
  STEP_DECRYPT,
  STEP_ENCRYPT,
  STEP_PERFORM,
  STEP_SET_KEY,
  STEP_START,
} from '../../generated/layout.js';
import { NO_BYTES } from '../../input/bytes.js';
import type { Backend } from '../backends.js';

export const BLOCK_BYTES = 16;

/** CBC under one key. Data is whole blocks, and an output is as long as its input. */
export interface Cbc {
  /** Without an `iv`, encryption continues from the previous call. */
  encrypt(iv: Uint8Array | undefined, input: Uint8Array, output: Uint8Array): void;
  decrypt(iv: Uint8Array, input: Uint8Array, output: Uint8Array): void;
  /** The length of the padding in the last block of plaintext, or undefined if the padding is wrong. */
  paddingLength(block: Uint8Array): number | undefined;
}

/** `work` runs inside `Door.call`, so it must not call any user code. */
export function withCbc<Result>(backend: Backend, key: Uint8Array, work: (cbc: Cbc) => Result): Result {
  return backend.doorTo(aesCbc.family).call(aesCbc, 0, (workspace) => {
    function convert(step: number, iv: Uint8Array | undefined, input: Uint8Array, output: Uint8Array): void {
      workspace.switchTo(aesCbc);
      if (iv) workspace.setNonce(iv);
      workspace.process(iv ? STEP_START | step : step, input, output);
    }
    workspace.setKey(key);
    workspace.run(STEP_SET_KEY);
    return work({
      encrypt: (iv, input, output) => convert(STEP_ENCRYPT, iv, input, output),
      decrypt: (iv, input, output) => convert(STEP_DECRYPT, iv, input, output),
      paddingLength(block) {
        workspace.switchTo(checkPadding);
        return workspace.runThroughWindow(STEP_PERFORM, block, NO_BYTES) ? workspace.get(PADDING_LENGTH) : undefined;
      },
    });
  });
}
