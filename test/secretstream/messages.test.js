import { expect } from 'vitest';
import { currentBackend } from '../../src/engine/backends.js';
import { MessageChain } from '../../src/engine/operations/secretstream.js';
import { onEachBackend } from '../support/backends.js';
import { concat, range, seeded } from '../support/bytes.js';
import { LENGTHS } from '../support/catalogue.js';
import { expectBytes } from '../support/expect.js';
import { answered, oracleTest } from '../support/outside.js';

function chainOf(lengths, counter, random = seeded(counter)) {
  // Tags 2 and 3 rekey, so the chain that must reach the counter's end does without them.
  const messages = lengths.map((length) => ({ tag: random.below(counter === 1 ? 4 : 2), data: random.bytes(length) }));
  return { key: random.bytes(32), header: random.bytes(24), counter, messages };
}

const chains = answered(
  'sodium.secretstreamPush',
  () => [chainOf(LENGTHS, 1), chainOf(range(6), 2 ** 32 - 3)],
  ({ key, header, counter, messages }) => [key, header, counter, ...messages.flatMap(({ tag, data }) => [tag, data])],
);

function begin({ key, header, counter }) {
  const chain = new MessageChain(currentBackend(), key, header);
  new DataView(chain.state.bytes.buffer).setUint32(52, counter, true);
  return chain;
}

onEachBackend('secretstream messages', () => {
  oracleTest('sodium.secretstreamPush')(
    'equal those of libsodium at every length, with every tag, and where the counter wraps',
    async () => {
      for (const entry of await chains()) {
        const [sealing, opening] = [begin(entry), begin(entry)];
        const written = entry.messages.map(({ tag, data }) => {
          const [message, opened] = [new Uint8Array(data.length + 17), new Uint8Array(data.length)];
          sealing.seal(tag, data, message);
          expect(opening.open(message, opened)).toBe(tag);
          expectBytes(opened, data);
          return message;
        });
        expectBytes(concat(written), entry.expected);
      }
    },
  );
});
