/** Says what this run leaves out. With SNOWMELT_STRICT, as in CI, nothing may be left out. */
export default function setup() {
  const gaps = [
    !process.env.SNOWMELT_VECTORS && 'the published vector sets (SNOWMELT_VECTORS does not name their folder)',
    !process.env.SNOWMELT_ORACLE &&
      'the comparisons with libraries other than OpenSSL (SNOWMELT_ORACLE does not name the oracle)',
  ].filter(Boolean);
  if (gaps.length > 0 && process.env.SNOWMELT_STRICT) throw new Error(`Cannot run ${gaps.join(' or ')}`);
  for (const gap of gaps) console.warn(`Skipped: ${gap}.`);
}
