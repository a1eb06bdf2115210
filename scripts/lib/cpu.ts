import { readFileSync } from 'node:fs';

/** The addon's backends that this CPU should have, going by the Linux kernel instead of our own detection. */
export function backendsByCpuInfo(): string[] {
  const flags = /^(?:flags|Features)\s*:(.*)/m.exec(readFileSync('/proc/cpuinfo', 'utf8'))?.[1].split(' ') ?? [];
  const has = (...names: string[]): boolean => names.every((name) => flags.includes(name));
  return [
    ...(has('avx512f', 'avx512vl', 'avx512bw', 'avx512dq') ? ['avx512'] : []),
    ...(has('avx2') ? ['avx2'] : []),
    ...(has('asimd') || has('neon') ? ['neon'] : []),
    'portable',
  ];
}
