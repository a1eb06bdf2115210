import { describe, invalid, kindOf } from '../../input/describe.js';

/** A function is for links that expire. It is called at first, and once more after a 400, 401, 403 or network error. */
export type HttpLocation = string | URL | (() => string | URL | Promise<string | URL>);

function asUrl(name: string, value: unknown): string {
  if (typeof value === 'string' || kindOf(value) === 'URL') return `${value}`;
  throw invalid(name, 'a string or a URL', describe(value));
}

/** The address of a file. It may hold a password or a signature, so no error quotes it. */
export class Link {
  readonly #renew: (() => unknown) | undefined;
  #url: Promise<string> | undefined;

  constructor(location: unknown) {
    if (typeof location === 'function') this.#renew = () => location();
    else this.#url = Promise.resolve(asUrl('url', location));
  }

  get url(): Promise<string> {
    this.#url ??= (async () => asUrl('The result of url()', await this.#renew?.()))();
    // Whoever asked may be aborted before it looks.
    this.#url.catch(() => undefined);
    return this.#url;
  }

  get isRenewable(): boolean {
    return this.#renew !== undefined;
  }

  /** Has the next request ask for another address, if it can. Requests that fail together share one renewal. */
  expire(refused: Promise<string>): void {
    if (this.#renew && this.#url === refused) this.#url = undefined;
  }
}
