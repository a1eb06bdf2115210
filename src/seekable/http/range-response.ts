// The serving side of HTTP ranges (RFC 9110, 14).
import { SnowmeltError } from '../../errors.js';
import { describe, invalid } from '../../input/describe.js';
import { asCount } from '../../input/numbers.js';
import { asOptions } from '../../input/options.js';
import { asMediaType } from '../../input/text.js';
import type { SeekableReader } from '../reader.js';
import type { Range } from '../source.js';

/** The options of `rangeResponse`. */
export interface RangeResponseOptions {
  /**
   * The response's `Content-Type`, such as `'video/mp4'`, in printable ASCII. The default is
   * `'application/octet-stream'`. **Never give an untrusted file a script's type**, because it is served from your
   * origin.
   */
  type?: string | undefined;
}

/**
 * The data may be untrusted, and is served from the user's origin. So the browser must not cache it, sniff its type or
 * run it.
 */
const HEADERS = {
  'Accept-Ranges': 'bytes',
  'Cache-Control': 'no-store',
  'Content-Security-Policy': 'sandbox',
  'X-Content-Type-Options': 'nosniff',
};

/**
 * The single range that a request asks for, cut at `size`. An empty range means that it is unsatisfiable, and undefined
 * means the whole file.
 */
function rangeIn({ method, headers }: Request, size: number): Range | undefined {
  // No ETag is ever sent, so no If-Range can match.
  if ((method !== 'GET' && method !== 'HEAD') || headers.has('If-Range')) return undefined;
  const [, first, last] = /^bytes=[ \t]*(\d*)-(\d*)$/i.exec(headers.get('Range') ?? '') ?? [];
  if (!first && !last) return undefined;
  if (!first)
    return size === 0 && Number(last) > 0 ? undefined : { start: Math.max(0, size - Number(last)), end: size };
  if (last && Number(last) < Number(first)) return undefined;
  return { start: Math.min(Number(first), size), end: last ? Math.min(Number(last) + 1, size) : size };
}

/**
 * Answers an HTTP request with a reader's plaintext, and honours the `Range` header. Use it in a server or a service
 * worker, for example so that a `<video>` element can seek in an encrypted file.
 *
 * The data may be untrusted, and is served from your origin. So the response has `Cache-Control: no-store`,
 * `X-Content-Type-Options: nosniff` and `Content-Security-Policy: sandbox`.
 *
 * @param reader A reader from `openSeekable`. Do not destroy it until the response's body has been read.
 * @param request A Fetch API `Request`. With `node:http`, make one with `new Request(url, { method, headers })`.
 * @param options `type` is the `Content-Type`, which is `'application/octet-stream'` by default.
 * @returns A response with status 206 for one range, or 416 for a range past the end. Any other request, including one
 * with several ranges or `If-Range`, gets status 200 and the whole file. A `HEAD` request gets the same status and
 * headers as `GET`, with no body.
 * @throws `INVALID_ARGUMENT` for a bad reader, request or option. `DESTROYED` if a body is needed and the reader was
 * destroyed. `UNSUPPORTED` if the runtime has no `Response`. The body fails with `AUTH_FAILED` when it reaches damaged
 * data, and with `SOURCE_FAILED` if the source cannot be read.
 * @example
 * ```js
 * import { openSeekable, randomBytes, rangeResponse, seal } from 'snowmelt';
 * import { chacha20Poly1305 } from 'snowmelt/chacha';
 *
 * const key = randomBytes(32);
 * const sealed = seal(chacha20Poly1305, key, new TextEncoder().encode('only the middle part'));
 * const reader = await openSeekable(chacha20Poly1305, key, sealed);
 *
 * const request = new Request('https://example.com/note.txt', { headers: { Range: 'bytes=9-14' } });
 * const response = rangeResponse(reader, request, { type: 'text/plain' });
 * console.log(response.status, await response.text()); // 206 middle
 * reader.destroy();
 * ```
 */
export function rangeResponse(reader: SeekableReader, request: Request, options?: RangeResponseOptions): Response {
  const type = asMediaType(asOptions(options, ['type']).type) || 'application/octet-stream';
  if (typeof reader?.stream !== 'function' || typeof reader.read !== 'function') {
    throw invalid('reader', 'the result of await openSeekable()', describe(reader));
  }
  if (typeof request?.headers?.get !== 'function') {
    const hint = "In Node's http, use new Request(url, { method, headers }).";
    throw invalid('request', 'a Request', describe(request), hint);
  }
  if (typeof Response === 'undefined') throw new SnowmeltError('UNSUPPORTED', 'This runtime has no Response.');

  const size = asCount('reader.size', reader.size);
  const range = rangeIn(request, size);
  const { start, end } = range ?? { start: 0, end: size };
  const headers = new Headers({ ...HEADERS, 'Content-Type': type, 'Content-Length': `${end - start}` });
  if (range && start === end) {
    headers.set('Content-Range', `bytes */${size}`);
    return new Response(null, { status: 416, headers });
  }
  if (range) headers.set('Content-Range', `bytes ${start}-${end - 1}/${size}`);
  const body = request.method === 'HEAD' ? null : reader.stream(start, end - start);
  return new Response(body, { status: range ? 206 : 200, headers });
}
