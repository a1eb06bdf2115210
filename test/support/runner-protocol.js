// The wire format of test/native/runner.c.
import * as layout from '../../src/generated/layout.js';

/** How many bytes the workspace's request reads and writes. */
export function extents(workspace) {
  const words = new Uint32Array(workspace.buffer, workspace.byteOffset, 16);
  return { read: words[layout.IN_LENGTH], written: words[layout.OUT_LENGTH] };
}

/** A batch's input ends with its table, which is public. */
export function tableBytes(header) {
  return 4 * layout.ENTRY_WORDS * new Uint32Array(header.buffer)[layout.ENTRY_COUNT];
}

export function encodeRequest(header, input, output) {
  const inPlace = input.buffer === output.buffer && input.byteOffset === output.byteOffset;
  const shape = Uint32Array.of(input.length, output.length, inPlace, input.byteOffset % 16, output.byteOffset % 16);
  return Buffer.concat([new Uint8Array(shape.buffer), header, input]);
}
