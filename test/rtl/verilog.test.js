// Yosys reads the Verilog that GHDL writes, and GHDL 2.0 can write a different circuit without a warning.
import { writeFileSync } from 'node:fs';
import { chacha20Poly1305 } from 'snowmelt/chacha';
import { expect, test } from 'vitest';
import { CORES, compile, widthOf } from '../../scripts/lib/rtl/cores.js';
import { runAead, runStream } from '../../scripts/lib/rtl/hosts.js';
import { withRegisters } from '../../scripts/lib/rtl/routing.js';
import { toLine } from '../../scripts/lib/rtl/simulation.js';
import { run } from '../../scripts/lib/shell.js';
import { seeded } from '../support/bytes.js';
import { runAll, unruly } from './support.js';

function cyclesInGhdl(name, core) {
  const random = seeded(1);
  const [key, nonce, aad, message] = [32, 12, 21, 150].map(random.bytes);
  const job = { key, nonce, message, disturb: unruly(core, random) };
  if (name !== 'aead') {
    const jobs = [7, 2 ** 32 - 1].map((counter) => ({ ...job, counter }));
    return runAll(core, (clock, each) => runStream(clock, each, name === 'four-units' ? 64 : 16), jobs);
  }
  const sealed = chacha20Poly1305.seal(key, nonce, message, { aad });
  return runAll(core, runAead, [
    { ...job, aad },
    { ...job, aad, message: sealed.slice(0, -16), tag: sealed.slice(-16) },
    { ...job, aad, tag: sealed.slice(-16) },
  ]);
}

/** The outputs for each of the inputs, after a cycle of reset, from the design that is routed. */
async function linesInIcarus(core, inputs) {
  const { folder } = core;
  const width = widthOf(core.inputs);
  const steps = [{ reset: true }, ...inputs, {}].map((values) => `step(${width}'b${toLine(core.inputs, values)});`);
  writeFileSync(
    `${folder}/testbench.v`,
    `${withRegisters(core)}
    module testbench;
      reg clock = 0;
      reg [${width - 1}:0] inputs;
      registered design_under_test (.clock(clock), .inputs(inputs), .outputs());
      task step(input [${width - 1}:0] values);
        begin
          inputs = values;
          #5 clock = 1;
          #5 clock = 0;
          $display("%b", design_under_test.outputs);
        end
      endtask
      initial begin ${steps.join('\n')} end
    endmodule`,
  );
  await run(['iverilog', '-o', `${folder}/testbench`, `${folder}/core.v`, `${folder}/testbench.v`]);
  return (await run(['vvp', `${folder}/testbench`])).trim().split('\n').slice(2);
}

test.each(Object.keys(CORES))('the %s core has the same outputs in Verilog as in VHDL', async (name) => {
  const core = await compile(`verilog-${name}`, CORES[name]);
  const cycles = (await cyclesInGhdl(name, core)).flat();
  const lines = await linesInIcarus(
    core,
    cycles.map(({ inputs }) => inputs),
  );
  expect(lines).toEqual(cycles.map(({ outputs }) => toLine(core.outputs, outputs)));
});
