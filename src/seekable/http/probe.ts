// Finds a remote file's size. A wrong size would later look like damage, so a size is returned only if it is certain.
import { SnowmeltError } from '../../errors.js';
import { Semaphore } from '../semaphore.js';
import { sourceFailed } from '../source.js';
import { checkUsable, contentLength, contentRange, IGNORES_RANGE, piecesOf, TOO_LONG, versionOf } from './answer.js';
import type { Client } from './client.js';

export interface RemoteFile {
  readonly client: Client;
  /** Limits the connections of the file's streams, which keep one open while they wait for their readers. */
  readonly connections: Semaphore;
  readonly size: number;
  readonly version: string | null;
  /** Only a strong ETag promises the same bytes. A weak one, or a date, can stay as it is when the file changes. */
  readonly isStrong: boolean;
}

const HOW_TO_SHOW_SIZE = 'The server must name Content-Range in Access-Control-Expose-Headers, or answer HEAD';

/** Counts a body's bytes, and gives up once there is more than one. */
async function countBody(response: Response): Promise<number> {
  const next = piecesOf(response);
  let count = 0;
  for (let piece = await next(); piece; piece = count > 1 ? undefined : await next()) count += piece.length;
  return count;
}

/** The size, if the answer for the first byte shows it. */
async function sizeIn(response: Response): Promise<number | undefined> {
  const { size } = contentRange(response);
  if (response.status === 416 && !size) return 0;
  checkUsable(response);
  const count = await countBody(response);
  const isWhole = response.status === 200;
  if (count > 1) throw sourceFailed(isWhole ? IGNORES_RANGE : TOO_LONG);
  if (count === 0 && !isWhole) throw sourceFailed('the server sent 0 bytes of a Range of 1');
  // A file of one byte, or of none, may come whole.
  return isWhole ? count : size;
}

/**
 * Finds the size with HEAD, first with a Range header and then without. With that header fetch asks for no compression,
 * but the server may cap the range. So each answer is verified with a GET.
 */
async function sizeByHead(client: Client): Promise<number> {
  const lengthIn = async (answer: Response): Promise<number> => (answer.ok && contentLength(answer)) || 0;
  let cause: SnowmeltError | undefined;
  for (const range of ['0-', undefined]) {
    const size = await client
      .send('HEAD', () => range, lengthIn)
      .catch((error) => {
        if (!(error instanceof SnowmeltError) || error.code !== 'SOURCE_FAILED') throw error;
        cause = error;
      });
    // Requests the supposed last byte and the byte after it. The size is right only if exactly one byte arrives.
    const hasOneByte = async (answer: Response): Promise<boolean> =>
      (answer.status === 206 || (answer.ok && size === 1)) && (await countBody(answer)) === 1;
    if (size && (await client.send('GET', () => `${size - 1}-${size}`, hasOneByte))) return size;
  }
  throw sourceFailed(`its size is unknown. ${HOW_TO_SHOW_SIZE}`, cause && { cause, httpStatus: cause.httpStatus });
}

export async function probe(client: Client): Promise<RemoteFile> {
  const use = async (answer: Response) => ({ answer, size: await sizeIn(answer) });
  const { answer, size = await sizeByHead(client) } = await client.send('GET', () => '0-0', use);
  const isStrong = /^(?!W\/)./i.test(answer.headers.get('ETag') ?? '');
  return { client, connections: new Semaphore(), size, version: versionOf(answer), isStrong };
}
