// Runs a design in GHDL, one clock cycle at a time.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { ROOT, run } from '../shell.js';
import { type Compiled, ghdl, type Port, packed, widthOf } from './cores.js';

/** By the names of the ports. An input that is left out is zero. */
export type Inputs = Readonly<Record<string, bigint | number | boolean>>;
export type Outputs = Readonly<Record<string, bigint>>;

/** Drives the inputs for one cycle, and gives the outputs from just before the clock rises. */
export type Clock = (inputs: Inputs) => Promise<Outputs>;

/** In each cycle of 10 ns, it reads the inputs as a line of bits, writes the outputs likewise, and raises the clock. */
function testbench({ entity, generics, inputs, outputs }: Compiled): string {
  const wires = (ports: readonly Port[], vector: string): string[] =>
    packed(ports).map(({ name, high, low }) => `${name} => ${vector}(${high > low ? `${high} downto ${low}` : low})`);
  const values = Object.values(generics);
  return `library ieee;
use ieee.std_logic_1164.all;
use std.textio.all;

entity testbench is
end entity;

architecture generated of testbench is
  signal clock   : std_ulogic := '0';
  signal inputs  : std_ulogic_vector(${widthOf(inputs) - 1} downto 0);
  signal outputs : std_ulogic_vector(${widthOf(outputs) - 1} downto 0);
begin
  core : entity work.${entity} ${values.length > 0 ? `generic map (${values})` : ''}
    port map (clock => clock, ${[...wires(inputs, 'inputs'), ...wires(outputs, 'outputs')].join(', ')});

  process
    variable text : line;
    variable bits : std_ulogic_vector(inputs'range);
  begin
    while not endfile(input) loop
      readline(input, text);
      read(text, bits);
      inputs <= bits;
      clock  <= '0';
      wait for 5 ns;
      write(output, to_string(outputs) & LF);
      flush(output);
      clock <= '1';
      wait for 5 ns;
    end loop;
    wait;
  end process;
end architecture;
`;
}

/** The values as one string of bits, in the order of `packed`. */
export function toLine(ports: readonly Port[], inputs: Inputs): string {
  const stranger = Object.keys(inputs).find((name) => !ports.some((port) => port.name === name));
  if (stranger) throw new Error(`The design has no input "${stranger}".`);
  return ports
    .map(({ name, width }) => {
      const bits = BigInt(inputs[name] ?? 0).toString(2);
      if (bits.length > width) throw new Error(`${inputs[name]} does not fit in "${name}".`);
      return bits.padStart(width, '0');
    })
    .join('');
}

function fromLine(ports: readonly Port[], line: string): Outputs {
  return Object.fromEntries(
    packed(ports).map(({ name, high, low }) => {
      const bits = line.slice(line.length - 1 - high, line.length - low);
      if (!/^[01]+$/.test(bits)) throw new Error(`The output "${name}" is undefined: ${bits}`);
      return [name, BigInt(`0b${bits}`)];
    }),
  );
}

/** Powers the design up, raises `resetPort` for one cycle, and hands it to `host`. `options` are GHDL's, as for a waveform. */
export async function simulate<Result>(
  core: Compiled,
  host: (clock: Clock) => Promise<Result>,
  { resetPort = 'reset', options = [] as readonly string[] } = {},
): Promise<Result> {
  writeFileSync(join(ROOT, core.folder, 'testbench.vhd'), testbench(core));
  await run(ghdl('-a', core.folder, `${core.folder}/testbench.vhd`));
  // Before the reset, every adder would warn of its undefined operands.
  const [program, ...args] = ghdl('--elab-run', core.folder, 'testbench', '--ieee-asserts=disable', ...options);
  const child = spawn(program, args, { cwd: ROOT });
  const [closed, errors] = [once(child, 'close'), text(child.stderr)];
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();

  async function exchange(inputs: Inputs): Promise<string> {
    child.stdin.write(`${toLine(core.inputs, inputs)}\n`);
    const { value = '' } = await lines.next();
    if (value.length === widthOf(core.outputs)) return value;
    child.stdin.end();
    throw new Error(`GHDL stopped: ${value}${await errors}`);
  }

  try {
    await exchange({ [resetPort]: true });
    return await host(async (inputs) => fromLine(core.outputs, await exchange(inputs)));
  } finally {
    child.stdin.end();
    await closed;
  }
}
