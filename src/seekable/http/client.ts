// Sends the Range requests for one file, and sends them again when that may help.
import { SnowmeltError } from '../../errors.js';
import { describe, invalid } from '../../input/describe.js';
import { asCount } from '../../input/numbers.js';
import { asOptions } from '../../input/options.js';
import { asSignal, Cancellation, throwIfAborted, unlessAborted } from '../../input/signal.js';
import { sourceFailed } from '../source.js';
import { badStatus } from './answer.js';
import { backOff, PASSING_STATUSES } from './backoff.js';
import { Link } from './link.js';
import { scrubbed } from './scrub.js';

/**
 * The options of `httpSource`: `fetch`, `retries`, and those of the standard `RequestInit`, such as `headers` and
 * `credentials`.
 *
 * The `RequestInit` options go with every request, except that snowmelt sets `method` and the `Range` header itself. So
 * `signal` cancels all later reads too. `cache` is `'no-store'` by default, because a browser's cache returns old data
 * and queues the requests. The options that some runtimes add are passed on too: `agent`, `dispatcher`, `client`,
 * `proxy`, `tls`, `unix`, `cf` and `next`. Any other option is `INVALID_ARGUMENT`.
 */
export interface HttpSourceOptions extends RequestInit {
  /** The function that sends each request, for example to sign it. The default is the global `fetch`. */
  fetch?: ((url: string, init: RequestInit) => Promise<Response>) | undefined;
  /**
   * How many times in a row a request is retried after a lost connection, or status 429, 500, 502, 503 or 504. The
   * default is 3, and 0 turns retries off.
   *
   * The first retry waits up to 0.2 seconds, and that time doubles with each further retry. A longer `Retry-After`
   * header is obeyed. No wait is longer than 20 seconds.
   */
  retries?: number | undefined;
}

/**
 * Reads a response. The connection is dropped when this function finishes, so an unwanted body is not downloaded. Any
 * error that it throws, other than a `SnowmeltError`, counts as a lost connection.
 */
type Use<Result> = (response: Response, connection: AbortSignal) => Promise<Result>;

interface Attempt {
  readonly method: string;
  readonly range: string | undefined;
  readonly signal: AbortSignal;
}

/** A failed attempt that can be retried. */
interface Setback {
  readonly error: SnowmeltError;
  readonly retryAfter?: string | null;
}

const DEFAULT_RETRIES = 3;

/**
 * The accepted options: snowmelt's own, those of the standard `RequestInit`, and those that Node, Deno, Bun, workerd
 * and Next.js add to it.
 */
const OPTIONS = `fetch retries cache credentials headers integrity keepalive mode priority redirect referrer referrerPolicy
  signal window body duplex method agent dispatcher client proxy tls unix cf next`;

/** The statuses of a link that may have expired. Google Cloud Storage says so with a 400, and R2 in a browser with a network error, which has no status. */
const REFUSALS = [undefined, 400, 401, 403];

/** A browser's cache would give parts of an older file, and queue the requests. Older workerd throws on this setting. */
function withoutCache(): RequestInit {
  try {
    // A polyfill that lacks the property would change the URL instead, which breaks a signature.
    return new Request('http://localhost/', { cache: 'no-store' }).cache === 'no-store' ? { cache: 'no-store' } : {};
  } catch {
    return {};
  }
}

function asFetch(value: unknown): NonNullable<HttpSourceOptions['fetch']> {
  if (typeof value === 'function') return (url, init) => value(url, init);
  if (value !== undefined) throw invalid('fetch', 'a function', describe(value));
  if (typeof fetch !== 'undefined') return (url, init) => fetch(url, init);
  throw new SnowmeltError(
    'UNSUPPORTED',
    'This runtime has no fetch. Pass the fetch option, or use your own { size, read } source.',
  );
}

export class Client {
  readonly #link: Link;
  readonly #fetch: NonNullable<HttpSourceOptions['fetch']>;
  readonly #retries: number;
  readonly #init: RequestInit;
  readonly #signal: AbortSignal | undefined;

  constructor(location: unknown, options: unknown) {
    const known = OPTIONS.split(/\s+/);
    const { fetch, retries = DEFAULT_RETRIES, cache, ...init }: HttpSourceOptions = asOptions(options, known);
    this.#link = new Link(location, fetch !== undefined);
    this.#fetch = asFetch(fetch);
    this.#retries = asCount('retries', retries);
    this.#init = { ...init, ...(cache === undefined ? withoutCache() : { cache }) };
    this.#signal = asSignal(init.signal ?? undefined);
  }

  /**
   * Sends a request, with retries. `range` returns each attempt's Range header, without `bytes=`. If its value has
   * changed, the last attempt made progress, and the count of consecutive failures is reset.
   */
  send<Result>(method: string, range: () => string | undefined, use: Use<Result>, own?: AbortSignal): Promise<Result> {
    return new Cancellation(this.#signal, own).run(async (signal) => {
      let [failures, hasRenewed, isOffline] = [0, false, false];
      for (;;) {
        throwIfAborted(signal);
        const link = this.#link.url;
        const asked = range();
        const url = await unlessAborted(signal, () => link).catch((error) => {
          // If the user's URL function fails or hangs, its promise is dropped, so that a later read calls it again.
          this.#link.expire(link);
          // After a network error the URL function is retried too, since it probably needs the network as well.
          if (!isOffline || ++failures > this.#retries) throw error;
          return backOff(failures, signal);
        });
        if (url === undefined) continue;
        const outcome = await this.#attempt(url, { method, range: asked, signal }, use);
        if ('result' in outcome) return outcome.result;
        if (range() !== asked) [failures, hasRenewed] = [0, false];

        const { httpStatus } = outcome.error;
        const renews: boolean = this.#link.isRenewable && !hasRenewed && REFUSALS.includes(httpStatus);
        hasRenewed ||= renews;
        isOffline = httpStatus === undefined;
        const isRefused = !isOffline && REFUSALS.includes(httpStatus);
        if (renews || isRefused) this.#link.expire(link);
        if (renews) continue;
        if (isRefused || ++failures > this.#retries) throw outcome.error;
        await backOff(failures, signal, outcome.retryAfter);
      }
    });
  }

  async #attempt<Result>(url: string, request: Attempt, use: Use<Result>): Promise<{ result: Result } | Setback> {
    const { method, range, signal } = request;
    const connection = new Cancellation(signal);
    try {
      const headers = new Headers(this.#init.headers);
      if (range === undefined) headers.delete('Range');
      else headers.set('Range', `bytes=${range}`);
      const init = { ...this.#init, method, headers, signal: connection.signal };
      // The user's own fetch may ignore the signal.
      const response = await unlessAborted(signal, () => this.#fetch(url, init));
      const { status } = response;
      if (PASSING_STATUSES.includes(status) || REFUSALS.includes(status))
        return { error: badStatus(status), retryAfter: response.headers.get('Retry-After') };
      return { result: await unlessAborted(signal, () => use(response, connection.signal)) };
    } catch (error) {
      if (error instanceof SnowmeltError || signal.aborted) throw error;
      const options = { cause: scrubbed(error, url) };
      if (/^[^/]*\/\/[^/?#]*@/.test(url) && /credentials/i.test(`${error}`))
        throw sourceFailed('fetch refuses a URL with a password in it. Send an Authorization header', options);
      return { error: sourceFailed('the request failed, or CORS forbids it', options) };
    } finally {
      connection.cancel();
    }
  }
}
