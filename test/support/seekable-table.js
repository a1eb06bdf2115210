// Both seekable formats, in one shape.
import { openSeekable, seal } from 'snowmelt';
import * as age from 'snowmelt/age';
import { CHUNKED } from './catalogue.js';
import { ageSeal, identityFor } from './formats.js';

export const SEEKABLE = [
  ...CHUNKED.map(({ aead, keyLength, label }) => ({
    name: label,
    keyLength,
    headerBytes: 56,
    chunkBytes: 16384,
    seal: (key, data) => seal(aead, key, data),
    open: (key, source, options) => openSeekable(aead, key, source, options),
  })),
  {
    name: 'age',
    keyLength: 32,
    headerBytes: 184,
    chunkBytes: 65536,
    seal: ageSeal,
    open: (key, source, options) => age.openSeekable(source, { identities: identityFor(key), ...options }),
  },
];
