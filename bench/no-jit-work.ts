// The script that no-jit.ts runs in each engine.
import 'snowmelt/fallback';
import { argon2id } from 'snowmelt/kdf';
import { measure, type Result } from './measure.js';
import { nobleArgon2id } from './peers/argon2.js';
import { awaited, on, patternBytes, peer, timed } from './work.js';

const [password, memoryKiB, passes] = [patternBytes(20, 2), 1024, 2];

const withNoble = (salt: Uint8Array): Uint8Array =>
  nobleArgon2id(password, salt, { m: memoryKiB, t: passes, p: 1, dkLen: 32 });

export function measureArgon2(): Promise<Result> {
  const ours = on('js', 'snowmelt js', (salt) => awaited(() => argon2id(password, salt, 32, { memoryKiB, passes })));
  const contenders = [
    { ...ours, backend: 'js' as const },
    peer('@noble/hashes', 'portable', (salt) => timed(() => withNoble(salt))),
  ];
  return measure(
    { name: 'Argon2id: 1 MiB, 2 passes, 1 lane', unit: 'ms', sizes: [16], expected: withNoble, contenders },
    false,
    () => {},
  );
}
