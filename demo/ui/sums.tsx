import type { VNode } from 'preact';

/** A value and how it is made. A result is set in bold. */
export type Line = readonly [label: string, value: string, isResult?: boolean];

/** Working that can be checked by hand. A long value drops below its label. */
export function Sums({ lines }: { lines: readonly Line[] }): VNode {
  return (
    <dl class="sums">
      {lines.map(([label, value, isResult], i) => (
        <div key={i} class={isResult ? 'strong' : ''}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
