// Tasks and transcoders, driven without pausing.
import { concat } from './bytes.js';

export function finished(task) {
  for (;;) {
    const { done, value } = task.next();
    if (done) return value;
  }
}

export function transcode(transcoder, input) {
  const parts = [];
  const emit = (part) => parts.push(part);
  Array.from(transcoder.update(input, emit) ?? []);
  Array.from(transcoder.finish(emit) ?? []);
  return concat(parts);
}
