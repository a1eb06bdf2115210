import type { Result } from './measure.js';
import { sizeLabel, speedLabel } from './table.js';

const WIDTH = 720;
const LABEL_WIDTH = 150;
const BAR_WIDTH = 500;
const ROW_HEIGHT = 26;
const TOP = 56;

/** A bar chart of a result's largest size. It paints its own background, so it reads on dark pages too. */
export function chart(result: Result, machine: string): string {
  const column = result.sizes.length - 1;
  const rows = result.rows
    .filter(({ league, backend }) => league !== 'ours' || (backend !== undefined && backend !== 'portable'))
    .map((row) => ({ ...row, speed: row.speeds[column] }))
    .sort((a, b) => b.speed - a.speed);
  const height = TOP + rows.length * ROW_HEIGHT + 8;
  const title = `${result.name}, ${sizeLabel(result.sizes[column])} messages, in MB/s`;
  const bars = rows.map(({ name, league, speed }, i) => {
    const y = TOP + i * ROW_HEIGHT;
    const width = Math.round((BAR_WIDTH * speed) / rows[0].speed);
    const [fill, weight] = league === 'ours' ? ['#0b6bcb', 'bold'] : ['#9aa5b1', 'normal'];
    return `<g font-weight="${weight}"><text x="${LABEL_WIDTH - 8}" y="${y + 14}" text-anchor="end">${name}</text><rect x="${LABEL_WIDTH}" y="${y}" width="${width}" height="19" rx="2" fill="${fill}"/><text x="${LABEL_WIDTH + width + 6}" y="${y + 14}">${speedLabel(speed)}</text></g>`;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" width="${WIDTH}" role="img" font-family="system-ui, sans-serif" font-size="13" fill="#1f2933">
<title>${title}</title>
<rect width="${WIDTH}" height="${height}" rx="6" fill="#fff"/>
<text x="12" y="22" font-size="15" font-weight="bold">${title}</text>
<text x="12" y="41" fill="#52606d">${machine}</text>
${bars.join('\n')}
</svg>
`;
}
