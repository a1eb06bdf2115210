// The steps of "Change a message", and the words that go with each.
import type { Caption } from '../../ui/caption.js';

export type Scene =
  | { readonly kind: 'sent' | 'flipped' | 'caught' }
  /** Stage 0 splits the key, each of the next three takes a block, and the last makes the tag. */
  | { readonly kind: 'poly1305'; readonly stage: number }
  /** With no `order`, the visitor's own. */
  | { readonly kind: 'chunks'; readonly order?: string };

const block = (stage: number, text: string): Scene & Caption => ({
  kind: 'poly1305',
  stage,
  title: `Poly1305: block ${stage} of 3`,
  text,
});

export const FRAMES: readonly (Scene & Caption)[] = [
  {
    kind: 'sent',
    title: 'An encrypted payment',
    text: 'Alice encrypts an order to her bank with ChaCha20. Bob, who carries it, has no key and cannot read it. But he knows where the amount stands, and can guess what it is.',
  },
  {
    kind: 'flipped',
    title: 'Flip bits, and the amount changes',
    text: 'Decrypting is only an XOR, so a bit flipped in the ciphertext flips in the message too. Bob flips the bits in which the digit that he guesses differs from the one that he wants. Press any bit.',
  },
  {
    kind: 'poly1305',
    stage: 0,
    title: 'Poly1305: a tag needs a key',
    text: 'The cure is a tag, a checksum that takes a key to make. This is the example of RFC 8439, section 2.5.2. Its one-time key is two numbers, r and s. Some bits of r are cleared, which makes the sums quicker.',
  },
  block(
    1,
    'Sixteen bytes, with a 1 after them, are read as one number, lowest byte first. It is added to the accumulator, and the sum is multiplied by the secret r, modulo the prime p = 2¹³⁰ − 5.',
  ),
  block(
    2,
    'The same again. The first block has now been multiplied by r twice, and the second once. To foresee what a changed bit does, a forger would have to know r.',
  ),
  block(
    3,
    'The last block has only two bytes. The 1 after them marks where it ends, so zeros cannot be added to a message unnoticed.',
  ),
  {
    kind: 'poly1305',
    stage: 4,
    title: 'Poly1305: add s, and that is the tag',
    text: 'The secret s hides the accumulator, from which r could be worked out. The low 16 bytes are the tag. A pair r and s serves one message, so ChaCha20 makes a new one from each nonce.',
  },
  {
    kind: 'caught',
    title: 'With a tag, a change is caught',
    text: 'Alice now sends the tag of her ciphertext too. The bank computes the tag of what arrives, and decrypts only if the two are equal. Bob can flip bits as before, but cannot make the tag that fits them.',
  },
  {
    kind: 'chunks',
    order: '0123',
    title: 'A long message goes in chunks',
    text: 'A file may be too large to hold until one tag at its end is checked. So the library seals it in chunks, each with a tag of its own. This is a real sealed stream, and the real library opens it.',
  },
  {
    kind: 'chunks',
    order: '0213',
    title: 'Swap two chunks',
    text: 'No byte inside a chunk has changed, and each still has its own tag. But a chunk’s nonce includes its number, so in another place its tag is wrong.',
  },
  {
    kind: 'chunks',
    order: '013',
    title: 'Drop a chunk',
    text: 'The chunk after the gap arrives in the wrong place, and fails in the same way. What came before it was authentic, and has already been handed over.',
  },
  {
    kind: 'chunks',
    order: '012',
    title: 'Cut the stream short',
    text: 'Every tag that arrives is right. But only the last chunk is shorter than the rest, so the reader knows that the end is missing. A program must wait for the end before it trusts that it has everything.',
  },
  {
    kind: 'chunks',
    title: 'Your turn',
    text: 'Move, drop and cut the chunks as you like. Only the stream as it was sealed opens without an error.',
  },
];
