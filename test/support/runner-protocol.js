// The wire format of test/native/runner.c.
import * as layout from '../../src/engine/layout.js';

/** How many bytes the workspace's request reads and writes. */
export function extents(workspace) {
  const words = new Uint32Array(workspace.buffer, workspace.byteOffset, 16);
  const [steps, length] = [words[layout.STEPS], words[layout.LENGTH]];
  const both = layout.ENCRYPT | layout.DECRYPT;
  return {
    read: (steps & (both | layout.ABSORB) ? length : 0) + (steps & layout.VERIFY ? layout.TAG_BYTES : 0),
    written: (steps & (both | layout.SQUEEZE) ? length : 0) + (steps & layout.TAG ? layout.TAG_BYTES : 0),
  };
}

export function encodeRequest(header, input, output) {
  const inPlace = input.buffer === output.buffer && input.byteOffset === output.byteOffset;
  const shape = Uint32Array.of(input.length, output.length, inPlace, input.byteOffset % 16, output.byteOffset % 16);
  return Buffer.concat([new Uint8Array(shape.buffer), header, input]);
}
