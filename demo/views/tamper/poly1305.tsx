import type { VNode } from 'preact';
import { RFC_POLY1305 } from '../../examples.js';
import { tracePoly1305 } from '../../trace/poly1305.js';
import { fromHex, hexBytes, utf8 } from '../../trace/words.js';
import { printable } from '../../ui/byte-rows.js';
import { Panel } from '../../ui/fields.js';
import { type Line, Sums } from '../../ui/sums.js';

const KEY = fromHex(RFC_POLY1305.key);
const TRACE = tracePoly1305(KEY, utf8(RFC_POLY1305.message));

const line = (label: string, number: bigint, isResult = false): Line => [label, number.toString(16), isResult];

function linesAt(stage: number): Line[] {
  const { unclamped, r, s, blocks, accumulator, tag } = TRACE;
  if (stage === 0) {
    return [
      ['The key’s first 16 bytes', hexBytes(KEY.slice(0, 16))],
      line('as a number', unclamped),
      line('r, with 22 bits cleared', r, true),
      ['The key’s last 16 bytes', hexBytes(KEY.slice(16))],
      line('s, as a number', s, true),
    ];
  }
  if (stage > blocks.length)
    return [
      line('The accumulator', accumulator),
      line('+ s', s),
      line('=', accumulator + s),
      ['The tag, as bytes', hexBytes(tag), true],
    ];
  const { before, number, sum, after } = blocks[stage - 1];
  return [
    line('The accumulator', before),
    line('+ the block', number),
    line('=', sum),
    line('× r', r),
    line('mod p', after, true),
  ];
}

export function Poly1305({ stage }: { stage: number }): VNode {
  return (
    <div class="columns">
      <Panel title="The working">
        <Sums lines={linesAt(stage)} />
        <p class="note">All in hex. A number has its highest digit first, so its bytes appear in reverse.</p>
      </Panel>
      <Panel title="The RFC’s message, in blocks">
        <Sums
          lines={TRACE.blocks.map(({ bytes }, i) => [
            `${i + 1}: “${printable(bytes)}”`,
            hexBytes(bytes),
            i === stage - 1,
          ])}
        />
      </Panel>
    </div>
  );
}
