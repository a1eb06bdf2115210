// What this tab remembers of each view. A cipher's view and "Check my work" share that cipher's inputs.
import { type Address, goodNameOf, queryOf, type Settings } from './address.js';
import { store, stored } from './storage.js';

const INPUTS = ['key', 'nonce', 'counter', 'rounds'];
/** Ciphers of one family take the same key. */
const FAMILIES = new Map([
  ['chacha', 'arx'],
  ['salsa', 'arx'],
  ['snow-v', 'snow-v'],
  ['gcm', 'snow-v'],
  ['sosemanuk', 'sosemanuk'],
]);

const read = (name: string): Settings => Object.fromEntries(new URLSearchParams(stored(name)));
const write = (name: string, settings: Settings): void => store(name, queryOf(settings));
const pick = (settings: Settings, name: string): Settings => ({
  [name]: settings[name],
  [goodNameOf(name)]: settings[goodNameOf(name)],
});

/** ChaCha's nonce and Salsa20's differ in length, so each has its own. */
function slotOf(cipher: string, input: string): string {
  const family = FAMILIES.get(cipher);
  return `${input}.${family === 'arx' && input === 'nonce' ? cipher : family}`;
}

function cipherOf({ view, settings }: Address): string | undefined {
  if (view === 'chacha') return settings.cipher === 'salsa' ? 'salsa' : view;
  if (view === 'snow-v') return settings.mode === 'gcm' ? 'gcm' : view;
  if (view === 'check') return FAMILIES.has(settings.cipher ?? '') ? settings.cipher : 'chacha';
  return view === 'sosemanuk' ? view : undefined;
}

/** As they were last typed for this cipher, in either view. */
export const inputsOf = (cipher: string): Settings =>
  Object.assign({}, ...INPUTS.map((input) => pick(read(slotOf(cipher, input)), input)));

export function remember(address: Address): void {
  write(`view.${address.view}`, address.settings);
  const cipher = cipherOf(address);
  if (cipher === undefined) return;
  store('cipher', cipher);
  for (const input of INPUTS) write(slotOf(cipher, input), pick(address.settings, input));
}

/** A view as it was left. Until work is pasted there, "Check my work" takes the cipher that was seen last. */
export function recall(view: string): Address {
  const last = stored('cipher');
  const follows = view === 'check' && !stored('pasted');
  const settings = { ...read(`view.${view}`), ...(follows && { cipher: last === 'chacha' ? undefined : last }) };
  const cipher = cipherOf({ view, settings });
  return { view, settings: { ...settings, ...(cipher && inputsOf(cipher)) } };
}
