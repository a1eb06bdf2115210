import { vectorText } from './outside.js';

/** The cases of a NIST .rsp file. Each also has the fields of the bracketed lines above it; a bare word is `true`. */
export async function rspCases(path) {
  const cases = [];
  const section = {};
  for (const paragraph of (await vectorText(path)).split(/\r?\n\s*\n/)) {
    const fields = {};
    for (const line of paragraph.split(/\r?\n/).filter((line) => /^[^#\s]/.test(line))) {
      const [name, value = true] = line
        .replace(/[[\]]/g, '')
        .split('=')
        .map((part) => part.trim());
      (line.startsWith('[') ? section : fields)[name] = value;
    }
    if (Object.keys(fields).length > 0) cases.push({ ...section, ...fields });
  }
  return cases;
}
