// From file to file through anyone's stream pair.
import { asBytes, type Bytes } from '../input/bytes.js';
import { FileWriter } from './file-writer.js';
import type { Input } from './input.js';
import { type Descriptor, ignore } from './system.js';

const READ_BYTES = 2 * 2 ** 20;

/** Reads the next batch while the stream works on this one. Each is new, since the stream may keep it. */
async function feed(input: Input, writer: WritableStreamDefaultWriter): Promise<void> {
  let [position, spare] = [0, undefined as Uint8Array | undefined];
  function read(): Promise<Uint8Array> {
    const buffer = spare ?? new Uint8Array(READ_BYTES);
    const reading = input.read(buffer, position).then((length) => {
      position += length;
      // A pipe gives little at a time, which is cheaper to copy than to give a whole buffer to.
      spare = length < READ_BYTES / 2 ? buffer : undefined;
      return spare ? buffer.slice(0, length) : buffer.subarray(0, length);
    });
    reading.catch(ignore);
    return reading;
  }
  for (let next = read(); ; ) {
    const bytes = await next;
    if (bytes.length === 0) return writer.close();
    next = read();
    await writer.write(bytes);
  }
}

async function drain(reader: ReadableStreamDefaultReader<Bytes>, file: Descriptor): Promise<void> {
  const output = new FileWriter(file, { onFailure: (reason) => void reader.cancel(reason).catch(ignore) });
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      output.push(asBytes("The stream's output", next.value));
      for (let wait = output.room(); wait; wait = output.room()) await wait;
    }
  } finally {
    await output.end();
  }
}

export async function throughStreams(
  input: Input,
  writer: WritableStreamDefaultWriter,
  reader: ReadableStreamDefaultReader<Bytes>,
  output: Descriptor,
): Promise<void> {
  await Promise.all([feed(input, writer), drain(reader, output)]);
}
