import type { VNode } from 'preact';
import { cores } from '../../../native/rtl/routed.json';
import { Bars } from '../../ui/bars.js';
import { Panel } from '../../ui/fields.js';

const SPEEDS = cores.map(({ title, megahertz, cyclesPerBlock, luts }) => ({
  name: title,
  megabytesPerSecond: (64 * megahertz) / cyclesPerBlock,
  detail: `${Math.round(megahertz)} MHz, ${cyclesPerBlock} cycles a block, ${luts.toLocaleString('en-US')} LUTs`,
}));

export function RoutedSpeeds(): VNode {
  const most = Math.max(...SPEEDS.map(({ megabytesPerSecond }) => megabytesPerSecond));
  return (
    <Panel title="How fast is it on a chip?">
      <div class="columns">
        <div class="stack">
          <p>
            A cycle must last as long as the slowest path between two registers. In the two cores above, that path is a
            whole quarter-round, with four adders in a row. So their clocks are slow.
          </p>
          <p>
            The pipelined core has a register after every adder, so its clock is over three times as fast. It works on
            nine blocks at once, and finishes one in every ten cycles. The last core adds a Poly1305 tag, and waits for
            that tag’s multiplications.
          </p>
        </div>
        <div class="stack">
          <Bars title="Long messages, on a Lattice ECP5 FPGA" speeds={SPEEDS} most={most} />
          <p class="note">
            The speed is 64 bytes × the clock ÷ the cycles a block. The clocks come from a tool that placed and routed
            each circuit, and timed its wires. The cores have not run on a board.
          </p>
        </div>
      </div>
    </Panel>
  );
}
