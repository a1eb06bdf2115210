import { SnowmeltError } from '../../errors.js';
import { describe, invalid, kindOf } from '../../input/describe.js';
import { allocate } from '../../input/output.js';
import { asSignal, throwIfAborted, whenAborted } from '../../input/signal.js';
import { asRange, type SeekableSource, signalIn, sourceFailed } from './source.js';

const CHANGED = 'the file changed between reads';

/** Sends one request. Its connection is dropped as soon as `use` is done, so an unwanted body is not downloaded. */
type Exchange = <Result>(
  method: string,
  range: string,
  signal: AbortSignal | undefined,
  use: (response: Response) => Result | Promise<Result>,
) => Promise<Result>;

function exchangeWith(url: string, init: RequestInit): Exchange {
  const sharedSignal = asSignal(init.signal ?? undefined);
  return async (method, range, ownSignal, use) => {
    const controller = new AbortController();
    const listeners = [sharedSignal, ownSignal].map((signal) =>
      whenAborted(signal, (reason) => controller.abort(reason)),
    );
    try {
      const headers = new Headers(init.headers);
      headers.set('Range', `bytes=${range}`);
      return await use(await fetch(url, { ...init, method, headers, signal: controller.signal }));
    } catch (cause) {
      throwIfAborted(controller.signal);
      // The message leaves the URL out, since it may hold a token.
      throw cause instanceof SnowmeltError ? cause : sourceFailed('the request failed, or CORS forbids it', { cause });
    } finally {
      for (const stopListening of listeners) stopListening();
      controller.abort();
    }
  };
}

function checkPartial({ status, headers }: Response): void {
  if (status >= 300) throw sourceFailed(`the server answered with status ${status}`);
  if ((headers.get('Content-Encoding') ?? 'identity') !== 'identity') {
    throw sourceFailed('the server compresses it (Content-Encoding), so its ranges are not those of the file');
  }
  if (status !== 206) throw sourceFailed('the server ignores the Range header');
}

/** Compared here, since sending If-Range would cost a CORS preflight. Last-Modified is visible from any origin. */
const versionOf = ({ headers }: Response): string | null => headers.get('ETag') ?? headers.get('Last-Modified');

function countIn(text: string | null | undefined): number | undefined {
  return /^\d{1,15}$/.test(text ?? '') ? Number(text) : undefined;
}

function contentRange({ headers }: Response): { span: string | undefined; size: number | undefined } {
  const [, span, size] = /^bytes (\S+)\/(\S+)$/i.exec(headers.get('Content-Range') ?? '') ?? [];
  return { span, size: countIn(size) };
}

async function bodyOf(response: Response, length: number): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = allocate(length);
  const reader = response.body?.getReader();
  let at = 0;
  for (let next = await reader?.read(); next?.value; next = await reader?.read()) {
    if (at + next.value.length > length) throw sourceFailed('the server sent more than the Range that was asked for');
    bytes.set(next.value, at);
    at += next.value.length;
  }
  if (at < length) throw sourceFailed(`the server sent ${at} bytes of a Range of ${length}`);
  return bytes;
}

async function probe(exchange: Exchange): Promise<{ size: number; version: string | null }> {
  const { size, version } = await exchange('GET', '0-0', undefined, async (response) => {
    const isEmpty =
      response.status === 416 || (response.status === 200 && response.headers.get('Content-Length') === '0');
    if (isEmpty) return { size: 0, version: null };
    checkPartial(response);
    await bodyOf(response, 1);
    return { size: contentRange(response).size, version: versionOf(response) };
  });
  // With a Range header, fetch asks for no compression.
  const known =
    size ??
    (await exchange('HEAD', '0-', undefined, ({ ok, headers }) =>
      ok ? countIn(headers.get('Content-Length')) : undefined,
    ));
  if (known !== undefined) return { size: known, version };
  throw sourceFailed(
    'its size is unknown. The server must name Content-Range in Access-Control-Expose-Headers, or answer HEAD',
  );
}

/** Reads a file by HTTP Range requests. `requestInit`, with its signal, goes with every one of them. */
export async function httpSource(url: string | URL, requestInit?: RequestInit): Promise<SeekableSource> {
  if (typeof url !== 'string' && kindOf(url) !== 'URL') throw invalid('url', 'a string or a URL', describe(url));
  if (requestInit !== undefined && kindOf(requestInit) !== 'Object')
    throw invalid('requestInit', 'an object', describe(requestInit));
  if (typeof fetch === 'undefined')
    throw new SnowmeltError(
      'UNSUPPORTED',
      'This runtime has no fetch. Load a polyfill, or pass a { size, read } of your own.',
    );
  const exchange = exchangeWith(`${url}`, { ...requestInit });
  const { size, version } = await probe(exchange);

  async function read(offset: number, length: number, options?: unknown): Promise<Uint8Array> {
    const { start, end } = asRange(offset, length, size);
    const signal = signalIn(options);
    throwIfAborted(signal);
    if (start === end) return new Uint8Array(0);
    const span = `${start}-${end - 1}`;
    return exchange('GET', span, signal, (response) => {
      if (response.status === 416) throw sourceFailed(CHANGED);
      checkPartial(response);
      const answered = contentRange(response);
      if (versionOf(response) !== version || (answered.size ?? size) !== size) throw sourceFailed(CHANGED);
      if ((answered.span ?? span) !== span) throw sourceFailed('the server sent another Range than was asked for');
      return bodyOf(response, end - start);
    });
  }
  return { size, read };
}
