import { chacha20Poly1305 } from 'snowmelt/chacha';

chacha20Poly1305.seal(new Uint8Array(32), new Uint8Array(12), new Uint8Array(64));
