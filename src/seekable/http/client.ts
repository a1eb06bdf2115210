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

/** The rest is a `RequestInit`, which goes with every request, its signal included. */
export interface HttpSourceOptions extends RequestInit {
  /** The global one by default. */
  fetch?: ((url: string, init: RequestInit) => Promise<Response>) | undefined;
  /** How often in a row a request is sent again after a lost connection, or a 429, 500, 502, 503 or 504. 3 by default. */
  retries?: number | undefined;
}

/** One question to the server, which may take several attempts. */
export interface Exchange<Result> {
  readonly method: 'GET' | 'HEAD';
  /** The Range header after `bytes=`. It is asked for anew for each attempt. */
  range(): string | undefined;
  /**
   * The connection is dropped once this is done, so an unwanted body is not downloaded. Anything that it throws
   * but a `SnowmeltError` counts as a lost connection.
   */
  use(response: Response, signal: AbortSignal): Promise<Result>;
  /** Grows with each byte that came. An attempt that got some is no failure in a row. */
  progress?(): number;
}

/** An attempt that may be made again. */
interface Setback {
  readonly error: SnowmeltError;
  readonly retryAfter?: string | null;
}

const DEFAULT_RETRIES = 3;

/** Ours, those of the standard's `RequestInit`, and those that Node, Deno, Bun, workerd and Next.js add to it. */
const OPTIONS = `fetch retries cache credentials headers integrity keepalive mode priority redirect referrer referrerPolicy
  signal window body duplex method agent dispatcher client proxy tls unix cf next`;

const isRefusedLink = (status: number | undefined): boolean => status === 401 || status === 403;

/**
 * Google Cloud Storage says with a 400 that a link has expired. R2 says it without CORS headers,
 * which a browser reports as a network error, with no status.
 */
const mayHaveExpired = (status: number | undefined): boolean =>
  status === undefined || status === 400 || isRefusedLink(status);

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
  throw new SnowmeltError('UNSUPPORTED', 'This runtime has no fetch. Pass one, or a { size, read } of your own.');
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

  async send<Result>(exchange: Exchange<Result>, ownSignal?: AbortSignal): Promise<Result> {
    const cancellation = new Cancellation(this.#signal);
    cancellation.follow(ownSignal);
    return this.#persist(exchange, cancellation.signal).finally(() => cancellation.release());
  }

  async #persist<Result>(exchange: Exchange<Result>, signal: AbortSignal): Promise<Result> {
    let [failures, hasRenewed, isOffline] = [0, false, false];
    for (;;) {
      throwIfAborted(signal);
      const [url, before] = [this.#link.url, exchange.progress?.()];
      let address: string;
      try {
        address = await unlessAborted(signal, () => url);
      } catch (error) {
        // A call for the link that failed or hangs is not kept, so that a later read asks again.
        this.#link.expire(url);
        // After a network error, the link's function is likely to need the network too.
        if (!isOffline || ++failures > this.#retries) throw error;
        await backOff(failures, null, signal);
        continue;
      }
      const outcome = await this.#attempt(address, exchange, signal, this.#link.isRenewable && !hasRenewed);
      if ('result' in outcome) return outcome.result;
      if (exchange.progress?.() !== before) [failures, hasRenewed] = [0, false];

      const { httpStatus } = outcome.error;
      isOffline = httpStatus === undefined;
      const renews: boolean = this.#link.isRenewable && !hasRenewed && mayHaveExpired(httpStatus);
      if (renews || isRefusedLink(httpStatus)) this.#link.expire(url);
      hasRenewed ||= renews;
      if (renews) continue;
      if (isRefusedLink(httpStatus) || ++failures > this.#retries) throw outcome.error;
      await backOff(failures, outcome.retryAfter ?? null, signal);
    }
  }

  async #attempt<Result>(
    url: string,
    exchange: Exchange<Result>,
    signal: AbortSignal,
    mayRenew: boolean,
  ): Promise<{ result: Result } | Setback> {
    const connection = new Cancellation(signal);
    const run = async (): Promise<{ result: Result } | Setback> => {
      const [headers, range] = [new Headers(this.#init.headers), exchange.range()];
      if (range === undefined) headers.delete('Range');
      else headers.set('Range', `bytes=${range}`);
      const response = await this.#fetch(url, {
        ...this.#init,
        method: exchange.method,
        headers,
        signal: connection.signal,
      });
      const { status } = response;
      if ((mayRenew ? mayHaveExpired : isRefusedLink)(status) || PASSING_STATUSES.includes(status)) {
        return { error: badStatus(status), retryAfter: response.headers.get('Retry-After') };
      }
      return { result: await exchange.use(response, connection.signal) };
    };
    try {
      // The user's own fetch may ignore the signal.
      return await unlessAborted(signal, run);
    } catch (error) {
      if (error instanceof SnowmeltError || signal.aborted) throw error;
      const options = { cause: scrubbed(error, url) };
      if (/^[^/]*\/\/[^/?#]*@/.test(url) && /credentials/i.test(`${error}`)) {
        throw sourceFailed('fetch refuses a URL with a password in it. Send an Authorization header', options);
      }
      return { error: sourceFailed('the request failed, or CORS forbids it', options) };
    } finally {
      connection.cancel();
    }
  }
}
