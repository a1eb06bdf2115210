const WIDTH = 720;
const LABEL_WIDTH = 170;
const BAR_WIDTH = 380;
const ROW_HEIGHT = 24;
const TITLE_HEIGHT = 36;

export interface BarGroup {
  readonly title: string;
  readonly bars: readonly { work: string; ratio: number; label: string }[];
}

/** Our speed as a multiple of a peer's. It paints its own background, so it reads on dark pages too. */
export function chart(groups: readonly BarGroup[]): string {
  const title = "snowmelt's speed, as a multiple of what you would use instead";
  const unit = BAR_WIDTH / Math.max(...groups.flatMap(({ bars }) => bars.map(({ ratio }) => ratio)));
  const parts: string[] = [];
  let y = TITLE_HEIGHT;
  for (const { title, bars } of groups) {
    parts.push(`<text x="12" y="${y + 16}" fill="#52606d">${title}</text>`);
    y += ROW_HEIGHT;
    const top = y;
    for (const { work, ratio, label } of bars) {
      const width = Math.round(unit * ratio);
      parts.push(
        `<text x="${LABEL_WIDTH - 8}" y="${y + 14}" text-anchor="end">${work}</text><rect x="${LABEL_WIDTH}" y="${y}" width="${width}" height="18" rx="2" fill="#0b6bcb"/><text x="${LABEL_WIDTH + Math.max(width, Math.round(unit)) + 6}" y="${y + 14}">${label}</text>`,
      );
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
<text x="${LABEL_WIDTH}" y="${y + 12}" fill="#52606d">The line marks equal speed.</text>
</svg>
`;
}
