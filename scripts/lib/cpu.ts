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

const FEATURE_BITS = { ifma: 4, aes: 16, vaes: 32, sha: 128, splitsVectors: 256 };

/** A mask over native/binding/cpu.h's features, to reach the kernels that other CPUs get. */
export function without(...features: (keyof typeof FEATURE_BITS)[]): number {
  return features.reduce((mask, name) => mask - FEATURE_BITS[name], 0xffffffff);
}
