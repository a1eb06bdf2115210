// Turns cycles and routed clocks into the speeds that the manual and the demo give.
import { markdown } from '../../../bench/table.js';
import { filled } from '../pages.js';
import { CORES, type CoreName } from './cores.js';
import type { Routed } from './routing.js';
import { PACKET_BYTES, type Pace } from './speed.js';

/** `megahertz` is the median of the seeds. */
export interface CoreFigures extends Pace, Routed {
  readonly name: CoreName;
  readonly title: string;
  readonly slowestMegahertz: number;
  readonly fastestMegahertz: number;
}

export interface Figures {
  readonly tools: string;
  readonly seeds: readonly number[];
  readonly cores: readonly CoreFigures[];
}

export const FIGURES_PATH = 'native/rtl/routed.json';
const MANUAL_PATH = 'docs/hardware.md';

export function figuresOf(name: CoreName, pace: Pace, routed: readonly Routed[]): CoreFigures {
  const clocks = routed.map(({ megahertz }) => Number(megahertz.toFixed(1))).sort((a, b) => a - b);
  return {
    name,
    title: CORES[name].title,
    ...pace,
    // The seed changes where the cells go, and not how many there are.
    ...routed[0],
    megahertz: clocks[clocks.length >> 1],
    slowestMegahertz: clocks[0],
    fastestMegahertz: clocks[clocks.length - 1],
  };
}

const megabytesPerSecond = ({ cyclesPerBlock }: Pace, megahertz: number): number => (64 * megahertz) / cyclesPerBlock;

const packetGigabits = ({ cyclesPerPacket }: Pace, megahertz: number): number =>
  (8 * PACKET_BYTES * megahertz) / cyclesPerPacket / 1000;

/** The floors hold for every seed. */
export function shortfallsOf({ cores }: Figures): string[] {
  return cores.flatMap((core) => {
    const clock = core.slowestMegahertz;
    const floors: Partial<Record<CoreName, [unit: string, floor: number, figure: number][]>> = {
      pipelined: [
        ['MHz', 100, clock],
        ['MB/s', 250, megabytesPerSecond(core, clock)],
      ],
      aead: [['Gbit/s', 1, packetGigabits(core, clock)]],
    };
    return (floors[core.name] ?? [])
      .filter(([, floor, figure]) => !(figure >= floor))
      .map(([unit, floor, figure]) => `${core.title} reaches ${figure.toFixed(2)} ${unit}, and its floor is ${floor}.`);
  });
}

const HEADINGS = [
  'Core',
  'LUTs',
  'Flip-flops',
  'Multipliers',
  'Fmax, MHz',
  'Cycles for 64 bytes',
  'MB/s',
  'Cycles a packet',
  'Gbit/s in packets',
];

export function tableOf({ tools, seeds, cores }: Figures): string {
  const whole = (number: number): string => Math.round(number).toLocaleString('en-US');
  const rows = cores.map((core) => [
    core.title,
    ...[core.luts, core.flipFlops, core.multipliers].map(whole),
    `${whole(core.megahertz)} (${whole(core.slowestMegahertz)} to ${whole(core.fastestMegahertz)})`,
    whole(core.cyclesPerBlock),
    whole(megabytesPerSecond(core, core.megahertz)),
    whole(core.cyclesPerPacket),
    packetGigabits(core, core.megahertz).toFixed(2),
  ]);
  return `${markdown([HEADINGS, ...rows])}

The tools were ${tools}. Fmax is the median of the seeds ${seeds.join(', ')}, with their range.`;
}

/** The content that each of these files should have, by path. */
export function filesFor(figures: Figures): Record<string, string> {
  return {
    [FIGURES_PATH]: `${JSON.stringify(figures, null, 2)}\n`,
    [MANUAL_PATH]: filled(MANUAL_PATH, { routed: tableOf(figures) }),
  };
}
