// The designs in native/rtl, and how GHDL reads them.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { filesIn, outputOf, ROOT, run } from '../shell.js';

export interface Design {
  /** Its name in the manual. */
  readonly title: string;
  readonly entity: string;
  readonly generics: Readonly<Record<string, number>>;
}

export const CORES = {
  'one-unit': { title: 'One unit', entity: 'chacha20', generics: { UNIT_COUNT: 1 } },
  'four-units': { title: 'Four units', entity: 'chacha20', generics: { UNIT_COUNT: 4 } },
  pipelined: { title: 'Pipelined', entity: 'chacha20_pipelined', generics: {} },
  aead: { title: 'ChaCha20-Poly1305', entity: 'chacha20_poly1305', generics: {} },
} as const satisfies Record<string, Design>;

export type CoreName = keyof typeof CORES;

export interface Port {
  readonly name: string;
  readonly width: number;
}

/** A design that GHDL has analysed, and has translated into `core.v` for Yosys. */
export interface Compiled extends Design {
  /** From the project's root. It holds all that the tools write for this design. */
  readonly folder: string;
  /** All but the clock. */
  readonly inputs: readonly Port[];
  readonly outputs: readonly Port[];
}

export const ghdl = (action: string, folder: string, ...args: string[]): string[] => [
  'ghdl',
  action,
  '--std=08',
  `--workdir=${folder}`,
  ...args,
];

/** Empties `build/rtl/<name>` first, so work that runs at the same time needs different names. */
export async function compile(name: string, design: Design): Promise<Compiled> {
  for (const [tool, flag] of [
    ['ghdl', '--version'],
    ['yosys', '-V'],
  ]) {
    if (outputOf([tool, flag]) === undefined) throw new Error(`${tool} is not on PATH. Debian has it as a package.`);
  }
  const folder = `build/rtl/${name}`;
  rmSync(join(ROOT, folder), { recursive: true, force: true });
  mkdirSync(join(ROOT, folder), { recursive: true });
  await run(ghdl('-i', folder, ...filesIn('native/rtl', /\.vhd$/)));
  // `ghdl -m` would find the order by itself, but it does not fail on a warning.
  const sources = (await run(ghdl('--elab-order', folder, design.entity))).trim().split('\n');
  await run(ghdl('-a', folder, '-Wunused', '--warn-error', ...sources));

  const generics = Object.entries(design.generics).map(([generic, value]) => `-g${generic}=${value}`);
  const verilog = await run(ghdl('--synth', folder, ...generics, '--out=verilog', design.entity));
  writeFileSync(join(ROOT, folder, 'core.v'), verilog);

  const header = verilog.split(`module ${design.entity}\n`)[1].split(');')[0];
  const ports = (direction: string): Port[] =>
    [...header.matchAll(new RegExp(`${direction} +(?:\\[(\\d+):0\\] )?(\\w+)`, 'g'))]
      .map(([, top = 0, port]) => ({ name: port, width: Number(top) + 1 }))
      .filter((port) => port.name !== 'clock');
  return { ...design, folder, inputs: ports('input'), outputs: ports('output') };
}

export const widthOf = (ports: readonly Port[]): number => ports.reduce((sum, { width }) => sum + width, 0);

/** Where each port lies when they are packed into one vector, with the first port in its highest bits. */
export function packed(ports: readonly Port[]): (Port & { readonly high: number; readonly low: number })[] {
  return ports.map((port, i) => ({ ...port, high: widthOf(ports.slice(i)) - 1, low: widthOf(ports.slice(i + 1)) }));
}
