// What a server's answer to a Range request says, and whether it can be used.
import type { SnowmeltError } from '../../errors.js';
import { asBytes } from '../../input/bytes.js';
import { type Range, sourceFailed } from '../source.js';

export const CHANGED = 'the file changed between reads';
export const CANNOT_JOIN = 'the server sent only part of a Range, and no strong ETag to show that the rest would match';
export const TOO_LONG = 'the server sent more than the Range that was asked for';
export const IGNORES_RANGE = 'the server ignores the Range header';

/** The encodings that fetch undoes. It passes any other through untouched, such as `aws-chunked`. */
const COMPRESSED = /(^|,)\s*(x-)?(gzip|compress|deflate|br|zstd|dcb|dcz)\s*(,|$)/i;

/**
 * The file's version. The client compares versions itself, since sending If-Range would cost a CORS preflight.
 * Last-Modified is the fallback, because it is visible from any origin.
 */
export const versionOf = ({ headers }: Response): string | null => headers.get('ETag') ?? headers.get('Last-Modified');

const countIn = (text?: string | null): number | undefined =>
  /^\d{1,15}$/.test(text ?? '') ? Number(text) : undefined;

export const contentLength = ({ headers }: Response): number | undefined => countIn(headers.get('Content-Length'));

/** Parses Content-Range. A field is undefined if the server leaves it out, or hides the header from other origins. */
export function contentRange({ headers }: Response): Record<'first' | 'last' | 'size', number | undefined> {
  const [, first, last, size] = /^bytes[ =](?:(\d+)-(\d+)|\*)\/(\S+)$/i.exec(headers.get('Content-Range') ?? '') ?? [];
  return { first: countIn(first), last: countIn(last), size: countIn(size) };
}

export function badStatus(httpStatus: number): SnowmeltError {
  return sourceFailed(`the server answered with status ${httpStatus}`, { httpStatus });
}

/** Refuses all but a 200 or a 206 that holds the file's own bytes. */
export function checkUsable({ status, headers }: Response): void {
  if (status !== 200 && status !== 206) throw badStatus(status);
  if (COMPRESSED.test(headers.get('Content-Encoding') ?? '')) {
    throw sourceFailed('the server compresses it (Content-Encoding), so its ranges are not those of the file');
  }
}

/** The most bytes of `asked` that this answer holds. A server may send only the start (RFC 9110, 15.3.7). */
export function lengthWithin(response: Response, asked: Range, size: number): number {
  if (response.status === 416) throw sourceFailed(CHANGED, { httpStatus: 416 });
  checkUsable(response);
  if (response.status === 200) {
    if (asked.start > 0 || asked.end < size) throw sourceFailed(IGNORES_RANGE);
    if ((contentLength(response) ?? size) !== size) throw sourceFailed(CHANGED);
    return size;
  }
  const { first = asked.start, last = asked.end - 1, size: sizeNow = size } = contentRange(response);
  if (sizeNow !== size) throw sourceFailed(CHANGED);
  if (first !== asked.start || last < first || last >= asked.end) {
    throw sourceFailed('the server sent a different Range from the one that was asked for');
  }
  return last + 1 - first;
}

/**
 * Returns a function that reads the body's next piece, or undefined at its end. A fetch polyfill may only offer the
 * body as a whole.
 */
export function piecesOf(response: Response): () => Promise<Uint8Array | undefined> {
  if (typeof response.body?.getReader === 'function') {
    const reader = response.body.getReader();
    return async () => (await reader.read()).value;
  }
  const unread = [response];
  return async () => unread.pop() && asBytes('The response', await response.arrayBuffer());
}
