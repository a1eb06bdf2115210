import { type Aead, backend, type StreamCipher } from 'snowmelt';
import { aegis128L, aegis256 } from 'snowmelt/aegis';
import { aesCtr, aesGcm } from 'snowmelt/aes';
import { chacha8, chacha20, chacha20Poly1305 } from 'snowmelt/chacha';
import { salsa20 } from 'snowmelt/salsa';
import { snowV, snowVGcm } from 'snowmelt/snow-v';
import { sosemanuk } from 'snowmelt/sosemanuk';

export interface Speed {
  readonly name: string;
  readonly authenticates: boolean;
  readonly megabytesPerSecond: number;
}

/** Posted after each lap. */
export interface Standings {
  readonly speeds: readonly Speed[];
  readonly backend: string;
  readonly isFinal: boolean;
}

const RUNNERS: Record<string, Aead | StreamCipher> = {
  'ChaCha20-Poly1305': chacha20Poly1305,
  'AEGIS-128L': aegis128L,
  'AEGIS-256': aegis256,
  'SNOW-V-GCM': snowVGcm,
  'AES-256-GCM': aesGcm,
  ChaCha20: chacha20,
  ChaCha8: chacha8,
  Salsa20: salsa20,
  'SNOW-V': snowV,
  SOSEMANUK: sosemanuk,
  'AES-256-CTR': aesCtr,
};
const [LAPS, LAP_MS] = [10, 20];

/** The ciphers take turns on 256 KiB, and each keeps its best lap. */
function race(): void {
  const [data, out] = [new Uint8Array(2 ** 18), new Uint8Array(2 ** 18 + 16)];
  const best = new Map<string, number>();
  for (let lap = 1; lap <= LAPS; lap++) {
    const speeds = Object.entries(RUNNERS).map(([name, cipher]) => {
      const [key, nonce] = [new Uint8Array(Math.max(...cipher.keyLengths)), new Uint8Array(cipher.nonceLength)];
      const start = performance.now();
      let bytes = 0;
      for (; performance.now() - start < LAP_MS; bytes += data.length)
        ('seal' in cipher ? cipher.seal : cipher.xor)(key, nonce, data, { out });
      best.set(name, Math.max(best.get(name) ?? 0, bytes / (performance.now() - start) / 1000));
      return { name, authenticates: 'seal' in cipher, megabytesPerSecond: best.get(name) as number };
    });
    postMessage({ speeds, backend: backend(), isFinal: lap === LAPS } satisfies Standings);
  }
}

race();
