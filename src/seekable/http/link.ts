import { describe, invalid, kindOf } from '../../input/describe.js';

/**
 * The address of a file for `httpSource`: a string, a `URL`, or a function that returns one or a promise of one.
 * Outside a web page the URL must be absolute. With your own `fetch` option, it can also start with `/` or `./`.
 *
 * Use a function for links that expire, such as presigned URLs. It is called before the first request. It is called
 * once more when a request gets status 400, 401 or 403, or a network error, which is how a browser reports some expired
 * links.
 */
export type HttpLocation = string | URL | (() => string | URL | Promise<string | URL>);

/** Checks a URL. A relative URL needs a base, so outside a page it is accepted only with the user's own fetch. */
function asUrl(name: string, value: unknown, hasOwnFetch: boolean): string {
  if (typeof value !== 'string' && kindOf(value) !== 'URL') throw invalid(name, 'a string or a URL', describe(value));
  const url = `${value}`;
  const base = globalThis.location?.href;
  try {
    const isWhole = /^\s*(https?|blob|data|file):/i.test(url) || (hasOwnFetch && /^(\.*\/|\w+:)/.test(url));
    if ((isWhole || base) && new URL(url, /^https?:/.test(base) ? base : 'http://localhost')) return url;
  } catch {
    // The parser's error is dropped, because its message would quote the URL.
  }
  throw invalid(name, 'a URL such as https://example.com/file', 'other text');
}

/** The address of a file. It may hold a password or a signature, so no error quotes it. */
export class Link {
  readonly #renew: (() => Promise<string>) | undefined;
  #url: Promise<string> | undefined;

  constructor(location: unknown, hasOwnFetch: boolean) {
    if (typeof location !== 'function') this.#url = Promise.resolve(asUrl('url', location, hasOwnFetch));
    else this.#renew = async () => asUrl('The result of url()', await location(), hasOwnFetch);
  }

  get url(): Promise<string> {
    this.#url ??= this.#renew?.() as Promise<string>;
    // Avoids an unhandled rejection if the caller is aborted before it awaits the URL.
    this.#url.catch(() => undefined);
    return this.#url;
  }

  get isRenewable(): boolean {
    return this.#renew !== undefined;
  }

  /**
   * Makes the next request call the URL function again, if there is one. Requests that fail together share one renewal.
   */
  expire(refused: Promise<string>): void {
    if (this.#renew && this.#url === refused) this.#url = undefined;
  }
}
