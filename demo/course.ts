// The views, in the order in which a student should take them.
import type { VNode } from 'preact';
import type { Term } from './terms.js';
import { ArxView } from './views/arx/view.js';
import { CheckWorkView } from './views/check-work/view.js';
import { AvalancheView } from './views/experiments/avalanche.js';
import { BackwardsView } from './views/experiments/backwards.js';
import { NonceReuseView } from './views/experiments/nonce-reuse.js';
import { HardwareView } from './views/hardware/view.js';
import { LeakView } from './views/leak/view.js';
import { LibraryView } from './views/library/view.js';
import { SnowVView } from './views/snow-v/view.js';
import { SosemanukView } from './views/sosemanuk/view.js';
import { StartView } from './views/start/view.js';
import { TamperView } from './views/tamper/view.js';

export interface Lesson {
  /** Its name in the address. Links to it exist, so it never changes. */
  readonly id: string;
  readonly title: string;
  /** What it answers. */
  readonly question: string;
  readonly terms: readonly Term[];
  readonly View: () => VNode;
  /** Once opened it is only ever hidden, so that its work goes on. */
  readonly staysOpen?: true;
}

export const COURSE: readonly Lesson[] = [
  {
    id: 'start',
    title: 'Start',
    question: 'What does a stream cipher do?',
    terms: ['Byte and hex', 'Key', 'Nonce', 'Keystream', 'XOR', 'Ciphertext'],
    View: StartView,
  },
  {
    id: 'chacha',
    title: 'ChaCha',
    question: 'Where does the keystream come from?',
    terms: ['Word', 'State', 'Nonce', 'Counter', 'Quarter-round', 'Feed-forward', 'XOR', 'SIMD'],
    View: ArxView,
  },
  {
    id: 'avalanche',
    title: 'Flip a bit',
    question: 'Why so many rounds?',
    terms: ['State', 'Round', 'Nonce', 'Counter', 'LFSR', 'FSM'],
    View: AvalancheView,
  },
  {
    id: 'backwards',
    title: 'Run backwards',
    question: 'What is the last addition for?',
    terms: ['Feed-forward', 'Round', 'State', 'Keystream'],
    View: BackwardsView,
  },
  {
    id: 'nonce-reuse',
    title: 'Reuse a nonce',
    question: 'Why must a nonce serve only once?',
    terms: ['Nonce', 'Keystream', 'Ciphertext', 'XOR'],
    View: NonceReuseView,
  },
  {
    id: 'tamper',
    title: 'Change a message',
    question: 'Why does a ciphertext need a tag?',
    terms: ['Ciphertext', 'Tag', 'Poly1305', 'mod p', 'Chunk', 'XOR'],
    View: TamperView,
  },
  {
    id: 'snow-v',
    title: 'SNOW-V',
    question: 'How do shift registers make keystream?',
    terms: ['LFSR', 'FSM', 'α and β', 'IV', 'AES round', 'S-box', 'GCM', 'SIMD'],
    View: SnowVView,
  },
  {
    id: 'sosemanuk',
    title: 'SOSEMANUK',
    question: 'How does a block cipher help a shift register?',
    terms: ['LFSR', 'FSM', 'α', 'IV', 'S-box', 'Word'],
    View: SosemanukView,
  },
  {
    id: 'leak',
    title: 'Leak by table',
    question: 'Why must code take constant time?',
    terms: ['Cache line', 'Constant time', 'LFSR', 'α', 'Mask'],
    View: LeakView,
  },
  {
    id: 'hardware',
    title: 'Hardware',
    question: 'What is ChaCha20 as a circuit?',
    terms: [
      'Cycle',
      'Register',
      'Multiplexer',
      'Handshake',
      'Quarter-round',
      'Feed-forward',
      'FPGA',
      'LUT',
      'Pipeline',
    ],
    View: HardwareView,
  },
  {
    id: 'check',
    title: 'Check my work',
    question: 'Is your own program right?',
    terms: ['State', 'Word', 'Little-endian', 'Counter', 'Feed-forward', 'IV', 'LFSR'],
    View: CheckWorkView,
  },
  {
    id: 'library',
    title: 'Real files',
    question: 'How does it all fit together, and how fast?',
    terms: ['age', 'scrypt', 'Tag', 'Chunk'],
    View: LibraryView,
    staysOpen: true,
  },
];
