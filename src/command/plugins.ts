// Plugins, with their messages on standard error and their questions on the terminal.
import type { CustomIdentity, CustomRecipient } from 'snowmelt/age';
import { type PluginKey, type PluginPrompts, pluginIdentity, pluginRecipient } from 'snowmelt/age/plugins';
import { type Key, refuse } from './key-files.js';
import type { Question } from './keyboard.js';
import { explain, Failure, harmless, quoted, say, warn } from './messages.js';

/** A key from a file or from -r, or the name after -j. */
export type PluginSource = Key | string;

/** A plugin that is silent for this long may be waiting for a touch. */
const NOTICE_MS = 5000;

const shown = (text: string): string => text.trimEnd().split(/\r?\n/).map(harmless).join('\n');

/** Shows one plugin's messages to the user, and asks its questions. */
class Dialogue {
  readonly #name: string;
  #notice: NodeJS.Timeout | undefined;

  constructor(name: string) {
    this.#name = name;
  }

  readonly prompts: PluginPrompts = {
    message: (text) => {
      say(`snowmelt: ${this.#name} plugin: ${shown(text)}\n`);
      this.#notice?.refresh();
    },
    requestSecret: (text) => this.#ask({ text }),
    requestPublic: (text) => this.#ask({ text, isPublic: true }),
    confirm: async (question, yes, no) => {
      const text = `${question} (press ${no ? `[1] for "${yes}" or [2] for "${no}"` : `enter for "${yes}"`})`;
      const answer = await this.#ask(no ? { text, choices: '12' } : { text });
      return answer === undefined ? undefined : !no || answer === '1';
    },
  };

  async during<Result>(work: () => Result): Promise<Awaited<Result>> {
    this.#startWaiting();
    try {
      return await work();
    } finally {
      clearTimeout(this.#notice);
    }
  }

  #startWaiting(): void {
    this.#notice = setTimeout(() => say(`snowmelt: waiting on ${this.#name} plugin...\n`), NOTICE_MS);
  }

  /** Returns undefined if the user cannot be asked. The plugin decides whether it can do without an answer. */
  async #ask(question: Question): Promise<string | undefined> {
    clearTimeout(this.#notice);
    const [{ ask }, { asUtf8 }] = await Promise.all([import('./keyboard.js'), import('./prompt.js')]);
    try {
      return asUtf8(await ask({ ...question, text: shown(question.text) }));
    } catch (error) {
      return void warn(`The ${this.#name} plugin gets no answer to its question. ${explain(error)}`);
    } finally {
      this.#startWaiting();
    }
  }
}

/** Checks the plugin's key or name, and makes its object. The plugin is not started yet. */
function prepare<Made>(source: PluginSource, make: (key: PluginKey, prompts: PluginPrompts) => Made): [Made, Dialogue] {
  const isName = typeof source === 'string';
  const name = isName ? source : `${source.key}`.replace(/^age(?:1|-plugin-)(.*?)-?1[^1]*$/i, '$1');
  const dialogue = new Dialogue(name.toLowerCase());
  try {
    return [make(isName ? { plugin: source } : source.key, dialogue.prompts), dialogue];
  } catch {
    const problem = 'has a bad plugin name. A name consists of letters, digits, +, ., _ and -';
    throw isName ? new Failure(`-j ${quoted(source)} ${problem}.`) : refuse(source, problem);
  }
}

export function recipientFor(source: PluginSource): CustomRecipient {
  const [recipient, dialogue] = prepare(source, pluginRecipient);
  return { wrapFileKey: (...args) => dialogue.during(() => recipient.wrapFileKey(...args)) };
}

export function identityFor(source: PluginSource): CustomIdentity {
  const [identity, dialogue] = prepare(source, pluginIdentity);
  return { unwrapFileKey: (...args) => dialogue.during(() => identity.unwrapFileKey(...args)) };
}
