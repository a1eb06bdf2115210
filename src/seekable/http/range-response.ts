// The serving side of HTTP ranges (RFC 9110, 14).
import { SnowmeltError } from '../../errors.js';
import { describe, invalid } from '../../input/describe.js';
import { asCount } from '../../input/numbers.js';
import { asOptions } from '../../input/options.js';
import { asMediaType } from '../../input/text.js';
import type { SeekableReader } from '../reader.js';
import type { Range } from '../source.js';

export interface RangeResponseOptions {
  /** The Content-Type: `application/octet-stream` by default. */
  type?: string | undefined;
}

/** The data may be a stranger's, and is served on the user's origin: it must not be stored, guessed at or run. */
const HEADERS = {
  'Accept-Ranges': 'bytes',
  'Cache-Control': 'no-store',
  'Content-Security-Policy': 'sandbox',
  'X-Content-Type-Options': 'nosniff',
};

/** The one range that a request asks for, cut at `size`: empty if it cannot be met. Nothing means the whole file. */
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

/** What a service worker or a server answers to `request` with the reader's plaintext: 200, 206 or 416. */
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
