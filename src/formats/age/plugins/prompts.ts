// A plugin's questions for the user.
import { fromBase64 } from '../../../encoding/base64.js';
import { describe, invalid } from '../../../input/describe.js';
import { asOptions } from '../../../input/options.js';
import { asUtf8 } from '../../../input/text.js';
import type { Stanza } from '../header.js';

/**
 * What a function of `PluginPrompts` returns or promises: the user's answer, or `null` or `undefined` if nobody can be
 * asked.
 */
export type PromptAnswer<Value> = Value | null | undefined | PromiseLike<Value | null | undefined>;

/**
 * The functions through which an age plugin talks to the user. If a function is missing, or answers a question with
 * `null` or `undefined`, the plugin is told that nobody could be asked. If a function throws, the plugin is stopped,
 * and the encryption or decryption fails with that error.
 *
 * The text comes from the plugin, so escape it before you show it.
 */
export interface PluginPrompts {
  /**
   * Shows the plugin's notice, such as "Touch your security key". If it returns a promise, the plugin waits for that.
   */
  message?: ((text: string) => unknown) | undefined;
  /** Asks the user for a secret, such as a PIN, and returns it. Do not show the answer as it is typed. */
  requestSecret?: ((text: string) => PromptAnswer<string>) | undefined;
  /** Asks the user for text that is not secret, and returns it. */
  requestPublic?: ((text: string) => PromptAnswer<string>) | undefined;
  /**
   * Asks the user to choose. `yes` and `no` are the labels of the choices, and `no` is undefined if the plugin offers
   * only one. Return true for `yes`, and false for `no`.
   */
  confirm?: ((text: string, yes: string, no: string | undefined) => PromptAnswer<boolean>) | undefined;
}

const NAMES = ['message', 'requestSecret', 'requestPublic', 'confirm'] as const;

/** Checks and copies the prompts. The functions are still called as methods of the original object. */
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
  // Only a boolean is accepted, since a truthy value such as the string "no" could be mistaken for consent.
  if (typeof value === 'boolean') return ['ok', [value ? 'yes' : 'no']];
  throw invalid('The answer of confirm', 'true or false', describe(value));
}

/** Returns the reply to a prompt, or to a message of an unknown type. Returns undefined if the message is malformed. */
export async function replyTo({ type, args, body }: Stanza, prompts: PluginPrompts): Promise<Reply | undefined> {
  const text = textIn(body);
  if (type === 'request-secret') return request(prompts, 'requestSecret', text);
  if (type === 'request-public') return request(prompts, 'requestPublic', text);
  if (type === 'confirm') return confirm(prompts, text, args);
  if (type !== 'msg') return ['unsupported'];
  await prompts.message?.(text);
  return prompts.message ? ['ok'] : FAIL;
}
