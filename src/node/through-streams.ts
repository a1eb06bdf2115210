// From file to file through anyone's stream pair.
import type { FileHandle } from 'node:fs/promises';
import { asBytes, type Bytes } from '../input/bytes.js';
import { FileWriter } from './file-writer.js';

const READ_BYTES = 2 * 2 ** 20;

/** Reads the next batch while the stream works on this one. Each is new, since the stream may keep it. */
async function feed(file: FileHandle, writer: WritableStreamDefaultWriter): Promise<void> {
  function read(): Promise<{ buffer: Uint8Array; bytesRead: number }> {
    const reading = file.read(new Uint8Array(READ_BYTES), 0, READ_BYTES, null);
    reading.catch(() => undefined);
    return reading;
  }
  for (let next = read(); ; ) {
    const { buffer, bytesRead } = await next;
    if (bytesRead === 0) return writer.close();
    next = read();
    await writer.write(buffer.subarray(0, bytesRead));
  }
}

async function drain(reader: ReadableStreamDefaultReader<Bytes>, file: FileHandle): Promise<void> {
  const output = new FileWriter(file, { onFailure: (reason) => void reader.cancel(reason).catch(() => undefined) });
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
  input: FileHandle,
  writer: WritableStreamDefaultWriter,
  reader: ReadableStreamDefaultReader<Bytes>,
  output: FileHandle,
): Promise<void> {
  await Promise.all([feed(input, writer), drain(reader, output)]);
}
