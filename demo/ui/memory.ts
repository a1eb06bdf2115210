// What this tab remembers. Each setting has a slot, and the views of one cipher share the slots of its inputs.
import { type Address, goodNameOf, type Settings } from './address.js';
import { store, stored } from './storage.js';

/** By slot: each setting as it was last shown. */
type Shown = Record<string, string | undefined>;
/** By slot: the visitor's last change to each setting. One with no text went back to the default. */
type Changes = Record<string, { readonly time: number; readonly text?: string | undefined }>;

const SHARED = new Map([
  ['start', ['key', 'nonce', 'message']],
  ['chacha', ['key', 'nonce', 'counter', 'rounds', 'message']],
  ['snow-v', ['key', 'nonce']],
  ['sosemanuk', ['key', 'nonce']],
  ['check', ['key', 'nonce', 'counter', 'rounds', 'message']],
]);
/** Ciphers of one family take the same key. */
const FAMILIES = new Map([
  ['chacha', 'arx'],
  ['salsa', 'arx'],
  ['snow-v', 'snow-v'],
  ['gcm', 'snow-v'],
  ['sosemanuk', 'sosemanuk'],
]);

const read = <Memory extends Shown | Changes>(name: string): Memory => JSON.parse(stored(name) ?? '{}');
const withGoodNames = (names: readonly string[] = []): string[] => names.flatMap((name) => [name, goodNameOf(name)]);

let clock = 0;

/** Later than every time that it gave before. */
export function now(): number {
  clock = Math.max(clock + 1, Date.now());
  return clock;
}

function cipherOf({ view, settings }: Address): string {
  if (view === 'snow-v') return settings.mode === 'gcm' ? 'gcm' : view;
  if (view === 'sosemanuk') return view;
  if (view === 'check' && FAMILIES.has(`${settings.cipher}`)) return `${settings.cipher}`;
  return view === 'chacha' && settings.cipher === 'salsa' ? 'salsa' : 'chacha';
}

function slotOf(address: Address, name: string): string {
  if (!withGoodNames(SHARED.get(address.view)).includes(name)) return `${address.view}?${name}`;
  if (name.startsWith('message')) return name;
  const [cipher, family] = [cipherOf(address), FAMILIES.get(cipherOf(address))];
  // ChaCha's nonce and Salsa20's differ in length, so each has its own.
  return `${family === 'arx' && name.startsWith('nonce') ? cipher : family}/${name}`;
}

/** The address, with its settings taken from `slots` where they are there. Its own come first, as they name its cipher. */
function overlaid({ view, settings }: Address, slots: Shown): Address {
  const own = Object.keys(slots).flatMap((slot) =>
    slot.startsWith(`${view}?`) ? [[slot.slice(view.length + 1), slots[slot]]] : [],
  );
  const address = { view, settings: { ...settings, ...Object.fromEntries(own) } };
  const shared = withGoodNames(SHARED.get(view)).filter((name) => slotOf(address, name) in slots);
  return {
    view,
    settings: {
      ...address.settings,
      ...Object.fromEntries(shared.map((name) => [name, slots[slotOf(address, name)]])),
    },
  };
}

/** The inputs of a cipher, as they were last shown in any view. */
export function inputsOf(cipher: string): Settings {
  const [shown, address] = [read<Shown>('shown'), { view: 'check', settings: { cipher } }];
  return Object.fromEntries(withGoodNames(SHARED.get('check')).map((name) => [name, shown[slotOf(address, name)]]));
}

export function remember(address: Address): void {
  const { view, settings } = address;
  const others = Object.entries(read<Shown>('shown')).filter(([slot]) => !slot.startsWith(`${view}?`));
  const names = [...withGoodNames(SHARED.get(view)), ...Object.keys(settings)];
  store(
    'shown',
    JSON.stringify(Object.fromEntries([...others, ...names.map((name) => [slotOf(address, name), settings[name]])])),
  );
  if (SHARED.has(view) && view !== 'start') store('cipher', cipherOf(address));
}

export function rememberChanges(address: Address, names: readonly string[]): void {
  const changes = read<Changes>('changes');
  for (const name of names) changes[slotOf(address, name)] = { time: now(), text: address.settings[name] };
  store('changes', JSON.stringify(changes));
}

export function withChangesSince(address: Address, time: number): Address {
  const later = Object.entries(read<Changes>('changes')).filter(([, change]) => change.time > time);
  return overlaid(address, Object.fromEntries(later.map(([slot, { text }]) => [slot, text])));
}

/** A view as it was left. Until work is pasted there, "Check my work" takes the cipher that was seen last. */
export function recall(view: string): Address {
  const last = stored('cipher');
  const following = stored('pasted') ? {} : { 'check?cipher': last === 'chacha' ? undefined : last };
  return overlaid({ view, settings: {} }, { ...read<Shown>('shown'), ...following });
}
