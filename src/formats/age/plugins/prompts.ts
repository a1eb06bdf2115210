// A plugin's questions for the user.
import { fromBase64 } from '../../../encoding/base64.js';
import { describe, invalid } from '../../../input/describe.js';
import { asOptions } from '../../../input/options.js';
import { asUtf8 } from '../../../input/text.js';
import type { Stanza } from '../header.js';

/** What a prompt gives or promises: the user's answer, or `null` or `undefined` if nobody can be asked. */
export type PromptAnswer<Value> = Value | null | undefined | PromiseLike<Value | null | undefined>;

/**
 * How a plugin reaches the user. If a function is missing, or a question gets `null` or `undefined`, the plugin is told
 * that nobody could be asked. What a function throws ends the plugin and fails the call.
 * The text comes from the plugin, so escape it before you show it.
 */
export interface PluginPrompts {
  /** Shows a notice, such as "Touch your security key". */
  message?: ((text: string) => unknown) | undefined;
  /** Asks for a secret, such as a PIN, which should not be shown as it is typed. */
  requestSecret?: ((text: string) => PromptAnswer<string>) | undefined;
  /** Asks for text that is not secret. */
  requestPublic?: ((text: string) => PromptAnswer<string>) | undefined;
  /** Offers the choice `yes`, and also `no` if that is given. Answers true for `yes`. */
  confirm?: ((text: string, yes: string, no: string | undefined) => PromptAnswer<boolean>) | undefined;
}

const NAMES = ['message', 'requestSecret', 'requestPublic', 'confirm'] as const;

/** A copy, whose functions are still called as methods of the original. */
export function asPrompts(prompts: unknown): PluginPrompts {
  const given = asOptions(prompts, NAMES, 'prompts');
  const entries = NAMES.map((name) => {
    const prompt = given[name];
    if (prompt === undefined || typeof prompt === 'function') return [name, prompt?.bind(prompts)];
    throw invalid(`prompts.${name}`, 'a function', describe(prompt));
  });
  return Object.fromEntries(entries);
}

export const textIn = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

export type Reply = [type: string, args?: string[], body?: Uint8Array];

const FAIL: Reply = ['fail'];

async function request(prompts: PluginPrompts, name: 'requestSecret' | 'requestPublic', text: string): Promise<Reply> {
  const value: unknown = await prompts[name]?.(text);
  if (value === undefined || value === null) return FAIL;
  if (typeof value === 'string') return ['ok', [], asUtf8(`The answer of ${name}`, value)];
  throw invalid(`The answer of ${name}`, 'a string', describe(value));
}

async function confirm(prompts: PluginPrompts, text: string, args: readonly string[]): Promise<Reply | undefined> {
  const choices = args.flatMap((arg) => fromBase64(arg) ?? []).map(textIn);
  if (choices.length !== args.length || ![1, 2].includes(args.length)) return undefined;
  const value: unknown = await prompts.confirm?.(text, choices[0], choices[1]);
  if (value === undefined || value === null) return FAIL;
  // Any other value could be taken for consent, as the text "no" would.
  if (typeof value === 'boolean') return ['ok', [value ? 'yes' : 'no']];
  throw invalid('The answer of confirm', 'true or false', describe(value));
}

/** The reply to a prompt, or to a message of an unknown type. Nothing if the message is malformed. */
export async function replyTo({ type, args, body }: Stanza, prompts: PluginPrompts): Promise<Reply | undefined> {
  const text = textIn(body);
  if (type === 'request-secret') return request(prompts, 'requestSecret', text);
  if (type === 'request-public') return request(prompts, 'requestPublic', text);
  if (type === 'confirm') return confirm(prompts, text, args);
  if (type !== 'msg') return ['unsupported'];
  await prompts.message?.(text);
  return prompts.message ? ['ok'] : FAIL;
}
