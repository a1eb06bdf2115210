import * as crypto from 'node:crypto';
import { createRequire } from 'node:module';
import { startCPeers } from '../native/client.js';

/** Every function that we call takes arrays or null, and writes into its first argument. */
type SodiumNative = Record<string, (...args: (Uint8Array | number | null)[]) => unknown>;

export const nodePeers = {
  c: await startCPeers(),
  crypto,
  sodium: createRequire(import.meta.url)('sodium-native') as SodiumNative,
};

export type NodePeers = typeof nodePeers;
