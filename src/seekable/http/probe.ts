// Finds a file's size. A wrong one would later look like damage, so only a certain one is given.
import { SnowmeltError, type SnowmeltErrorOptions } from '../../errors.js';
import { sourceFailed } from '../source.js';
import {
  badStatus,
  checkUsable,
  contentLength,
  contentRange,
  countBody,
  hasStrongTag,
  IGNORES_RANGE,
  versionOf,
} from './answer.js';
import type { Client } from './client.js';

export interface RemoteFile {
  readonly size: number;
  readonly version: string | null;
  /** Whether answers with that version are sure to be parts of one file. */
  readonly isStrong: boolean;
}

/** The size, if the answer for the first byte shows it. */
async function sizeIn(response: Response): Promise<number | undefined> {
  const { size } = contentRange(response);
  if (response.status === 416) {
    if (size) throw badStatus(416);
    return 0;
  }
  checkUsable(response);
  const count = await countBody(response, 1);
  // A file of one byte, or of none, may come whole.
  if (response.status === 200) {
    if (count > 1) throw sourceFailed(IGNORES_RANGE);
    return count;
  }
  if (count > 1) throw sourceFailed('the server sent more than the Range that was asked for');
  if (count === 0) throw sourceFailed('the server sent 0 bytes of a Range of 1');
  return size;
}

const sizeUnknown = (options?: SnowmeltErrorOptions): Error =>
  sourceFailed(
    'its size is unknown. The server must name Content-Range in Access-Control-Expose-Headers, or answer HEAD',
    options,
  );

async function sizeByHead(client: Client, range: string | undefined): Promise<number | undefined> {
  const use = async (response: Response): Promise<number | undefined> =>
    response.ok ? contentLength(response) : undefined;
  return client.send({ method: 'HEAD', range: () => range, use }).catch((cause) => {
    if (!(cause instanceof SnowmeltError) || cause.code !== 'SOURCE_FAILED') throw cause;
    throw sizeUnknown({ cause, httpStatus: cause.httpStatus });
  });
}

/** Asks for the last byte and the one after it. */
function endsAt(client: Client, size: number): Promise<boolean> {
  return client.send({
    method: 'GET',
    range: () => `${size - 1}-${size}`,
    use: async (response) =>
      (response.status === 206 || (response.ok && size === 1)) && (await countBody(response, 1)) === 1,
  });
}

export async function probe(client: Client): Promise<RemoteFile> {
  const { size, ...validator } = await client.send({
    method: 'GET',
    range: () => '0-0',
    use: async (response) => ({
      size: await sizeIn(response),
      version: versionOf(response),
      isStrong: hasStrongTag(response),
    }),
  });
  if (size !== undefined) return { size, ...validator };
  // With a Range header fetch asks for no compression, but the server may cap the range. So each answer is checked.
  for (const range of ['0-', undefined]) {
    const claimed = await sizeByHead(client, range);
    if (claimed && (await endsAt(client, claimed))) return { size: claimed, ...validator };
  }
  throw sizeUnknown();
}
