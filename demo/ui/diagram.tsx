// The vocabulary of the circuit diagrams. What is active is drawn thicker, as well as in colour.
import type { ComponentChildren, VNode } from 'preact';

export type Point = readonly [x: number, y: number];

/** Narrow enough for a phone; wider screens set several side by side. */
export const DIAGRAM_WIDTH = 380;

export function Diagram({
  label,
  height,
  children,
}: {
  label: string;
  height: number;
  children: ComponentChildren;
}): VNode {
  return (
    <svg class="diagram" viewBox={`0 0 ${DIAGRAM_WIDTH} ${height}`} aria-label={label}>
      {children}
    </svg>
  );
}

const classes = (base: string, active: boolean | undefined): string => (active ? `${base} active` : base);

interface WireProps {
  /** x and y of each corner. */
  readonly through: readonly number[];
  readonly active?: boolean;
  /** Travels along the wire while it is active. */
  readonly carries?: string | undefined;
  /** It starts on another wire. */
  readonly branch?: boolean;
  /** It only leaves the diagram, or joins another wire. */
  readonly plain?: boolean;
  readonly dashed?: boolean;
}

export function Wire({ through, active, carries, branch, plain, dashed }: WireProps): VNode {
  const path = `M${through.join(' ')}`;
  const [fromX, fromY, x, y] = through.slice(-4);
  const angle = (Math.atan2(y - fromY, x - fromX) * 180) / Math.PI;
  return (
    <g class={classes('wire', active)}>
      <path d={path} stroke-dasharray={dashed ? '4 3' : undefined} />
      {branch && <circle cx={through[0]} cy={through[1]} r={3} />}
      {!plain && <polygon points="1,0 -7,-4 -7,4" transform={`translate(${x} ${y}) rotate(${angle})`} />}
      {active && carries && (
        <g class="parcel" style={{ offsetPath: `path('${path}')` }}>
          <rect x={-4 * carries.length - 3} y={-9} width={8 * carries.length + 6} height={18} rx={9} />
          <text>{carries}</text>
        </g>
      )}
    </g>
  );
}

export const GATE_RADIUS = 9;

/** XOR is a circled plus, and addition a boxed one. */
export function Gate({ at: [x, y], kind, active }: { at: Point; kind: 'xor' | 'add'; active?: boolean }): VNode {
  const r = GATE_RADIUS;
  return (
    <g class={classes('gate', active)}>
      <rect x={x - r} y={y - r} width={2 * r} height={2 * r} rx={kind === 'xor' ? r : 0} />
      <path d={`M${x - r} ${y}h${2 * r}M${x} ${y - r}v${2 * r}`} />
    </g>
  );
}

interface BoxProps {
  /** Its centre. */
  readonly at: Point;
  readonly size: Point;
  readonly title?: string;
  readonly lines?: readonly string[];
  /** Sets the title beside the first line, and not above it. */
  readonly inline?: boolean;
  readonly active?: boolean;
  /** A role, for its colour. */
  readonly tint?: string | undefined;
}

export function Box({
  at: [x, y],
  size: [width, height],
  title,
  lines = [],
  inline,
  active,
  tint = '',
}: BoxProps): VNode {
  const rows = [...(title === undefined || inline ? [] : [title]), ...lines];
  return (
    <g class={classes(`box ${tint}`, active)}>
      <rect x={x - width / 2} y={y - height / 2} width={width} height={height} rx={4} />
      {inline && (
        <text class="name start" x={x - width / 2 + 5} y={y}>
          {title}
        </text>
      )}
      {rows.map((text, i) => (
        <text
          key={i}
          class={inline ? 'end' : i < rows.length - lines.length ? 'name' : ''}
          x={inline ? x + width / 2 - 5 : x}
          y={y + 16 * (i - (rows.length - 1) / 2)}
        >
          {text}
        </text>
      ))}
    </g>
  );
}

export function Label({
  at: [x, y],
  align = '',
  children,
}: {
  at: Point;
  align?: 'start' | 'end' | '';
  children: ComponentChildren;
}): VNode {
  return (
    <text class={`label ${align}`} x={x} y={y}>
      {children}
    </text>
  );
}

export function GateKey({ wordBits = 32, children }: { wordBits?: number; children?: ComponentChildren }): VNode {
  const icon = (kind: 'xor' | 'add'): VNode => (
    <svg class="icon" viewBox="0 0 22 22" aria-hidden="true">
      <Gate at={[11, 11]} kind={kind} />
    </svg>
  );
  return (
    <p class="note">
      {icon('add')} adds {wordBits}-bit words, dropping the carry. {icon('xor')} is XOR. {children}
    </p>
  );
}
