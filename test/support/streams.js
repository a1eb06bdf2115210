import { concat } from './bytes.js';

export const pause = (ms = 0) => new Promise((resolve) => setTimeout(resolve, ms));

export function sourceOf(chunks) {
  let next = 0;
  return new ReadableStream({
    pull: (controller) => (next < chunks.length ? controller.enqueue(chunks[next++]) : controller.close()),
  });
}

/** Reads to the end or the error, and returns both what came and how it ended. */
export async function drain(readable, beforeRead) {
  const reader = readable.getReader();
  const chunks = [];
  try {
    for (;;) {
      if (beforeRead) await beforeRead();
      const { done, value } = await reader.read();
      if (done) return { bytes: concat(chunks), chunks };
      chunks.push(value);
    }
  } catch (error) {
    return { bytes: concat(chunks), chunks, error };
  }
}

export const attempt = (stream, chunks, beforeRead) => drain(sourceOf(chunks).pipeThrough(stream), beforeRead);

export async function through(stream, chunks) {
  const result = await attempt(stream, chunks);
  if ('error' in result) throw result.error;
  return result.bytes;
}

/** Like `attempt`, for a runtime that has no global ReadableStream. A failure shows at the reading end. */
export function byHand({ readable, writable }, bytes) {
  const writer = writable.getWriter();
  Promise.all([writer.write(bytes), writer.close()]).catch(() => {});
  return drain(readable);
}
