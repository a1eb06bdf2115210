const WIDTH = 800;
const LABEL_WIDTH = 150;
const BAR_WIDTH = 330;
const ROW_HEIGHT = 24;
const TITLE_HEIGHT = 36;

export interface BarGroup {
  readonly title: string;
  /** A bar is solid up to the lowest of its ratios, and pale up to the highest. */
  readonly bars: readonly { work: string; ratios: readonly number[]; label: string }[];
}

/** Our speed as a multiple of a peer's. It paints its own background, so that it can be read on dark pages too. */
export function chart(groups: readonly BarGroup[]): string {
  const title = "snowmelt's speed, as a multiple of the fastest peer that we timed";
  const unit = BAR_WIDTH / Math.max(...groups.flatMap(({ bars }) => bars.flatMap(({ ratios }) => ratios)));
  const parts: string[] = [];
  let y = TITLE_HEIGHT;
  const bar = (ratio: number, colour: string): string =>
    `<rect x="${LABEL_WIDTH}" y="${y}" width="${Math.round(unit * ratio)}" height="18" rx="2" fill="${colour}"/>`;
  for (const { title, bars } of groups) {
    parts.push(`<text x="12" y="${y + 16}" fill="#52606d">${title}</text>`);
    y += ROW_HEIGHT;
    const top = y;
    for (const { work, ratios, label } of bars) {
      const [low, high] = [Math.min(...ratios), Math.max(...ratios)];
      const name = `<text x="${LABEL_WIDTH - 8}" y="${y + 14}" text-anchor="end">${work}</text>`;
      const figure = `<text x="${LABEL_WIDTH + Math.round(unit * Math.max(high, 1)) + 6}" y="${y + 14}">${label}</text>`;
      parts.push(name + bar(high, '#a3c9f1') + bar(low, '#0b6bcb') + figure);
      y += ROW_HEIGHT;
    }
    parts.push(`<path d="M${LABEL_WIDTH + Math.round(unit)} ${top - 2}V${y - 4}" stroke="#f0b429" stroke-width="2"/>`);
  }
  const height = y + ROW_HEIGHT;
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" width="${WIDTH}" role="img" font-family="system-ui, sans-serif" font-size="13" fill="#1f2933">
<title>${title}</title>
<rect width="${WIDTH}" height="${height}" rx="6" fill="#fff"/>
<text x="12" y="24" font-size="15" font-weight="bold">${title}</text>
${parts.join('\n')}
<text x="${LABEL_WIDTH}" y="${y + 12}" fill="#52606d">The line marks equal speed. The pale part is the range over message sizes or directions.</text>
</svg>
`;
}
