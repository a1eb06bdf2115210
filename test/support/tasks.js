// Tasks and transcoders, driven without pausing.
import { Input } from '../../src/streams/input.js';
import { runTask } from '../../src/turns.js';
import { concat } from './bytes.js';

export const finished = (task) => runTask(task, undefined);

/** On the calling thread, and with no passphrase. */
export function transcode(transcoder, bytes) {
  const [pieces, parts] = [[bytes], []];
  const input = new Input(function* () {
    yield;
    return pieces.pop();
  });
  const sink = { allocate: (length) => new Uint8Array(length), write: (part) => parts.push(part), discard() {} };
  Array.from(transcoder.run({ input, sink, threadLimit: 0 }));
  transcoder.destroy();
  return concat(parts);
}
