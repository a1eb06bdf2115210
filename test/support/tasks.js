// Tasks and transcoders, driven without pausing.
import { RunQueue } from '../../src/streams/run-queue.js';
import { Halt, runTask } from '../../src/turns.js';
import { concat } from './bytes.js';

export const finished = (task) => runTask(task, new Halt());

/** On the calling thread, and with no passphrase. */
export function transcode(transcoder, input) {
  const parts = [];
  const output = {
    allocate: (length) => new Uint8Array(length),
    emit: (part) => parts.push(part),
    discard() {},
    runs: new RunQueue(0),
  };
  Array.from(transcoder.update(input, output, false) ?? []);
  Array.from(transcoder.finish(output) ?? []);
  return concat(parts);
}
