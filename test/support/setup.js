/** Says what this run leaves out. With SNOWMELT_STRICT, as in CI, only what was left out by name may be. */
export default function setup() {
  const { SNOWMELT_VECTORS, SNOWMELT_ORACLE, SNOWMELT_STRICT } = process.env;
  const gaps = [
    !SNOWMELT_VECTORS && 'the published vector sets (SNOWMELT_VECTORS does not name their folder)',
    !SNOWMELT_ORACLE &&
      'the comparisons with libraries other than OpenSSL, and nginx (SNOWMELT_ORACLE does not name the oracle)',
  ].filter(Boolean);
  if (gaps.length > 0 && SNOWMELT_STRICT) throw new Error(`Cannot run ${gaps.join(' or ')}`);
  if (SNOWMELT_VECTORS === 'none') gaps.push('the published vector sets (SNOWMELT_VECTORS is none)');
  for (const gap of gaps) console.warn(`Skipped: ${gap}.`);
}
