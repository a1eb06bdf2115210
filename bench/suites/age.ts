import { DecryptStream, decrypt, EncryptStream, encrypt, encryptSeekable, generateIdentity } from 'snowmelt/age';
import { sameBytes } from '../measure.js';
import type { NodePeers } from '../peers/node.js';
import { ageEncryption } from '../peers/portable.js';
import { awaited, MiB, peer, type Suite, type Work } from '../work.js';
import { checkedBy } from './common.js';
import { oursWithThreads, piped, pipedBy, plainCopy, streamWork } from './piping.js';

const { identity: identities, recipient: recipients } = generateIdentity();
const passphrase = 'a passphrase for the benchmark';

function encrypter(): InstanceType<typeof ageEncryption.Encrypter> {
  const theirs = new ageEncryption.Encrypter();
  theirs.addRecipient(recipients);
  return theirs;
}

function decrypter(): InstanceType<typeof ageEncryption.Decrypter> {
  const theirs = new ageEncryption.Decrypter();
  theirs.addIdentity(identities);
  theirs.addPassphrase(passphrase);
  return theirs;
}

const opensThere = async (output: Uint8Array, data: Uint8Array): Promise<boolean> =>
  sameBytes(await decrypter().decrypt(output), data);

function scrypt(node: NodePeers | undefined): Work {
  const cost = { N: 2 ** 18, r: 8, p: 1, maxmem: 2 ** 29 };
  const theirs = new ageEncryption.Encrypter();
  theirs.setPassphrase(passphrase);
  return {
    name: 'A passphrase: scrypt at work factor 18',
    unit: 'ms',
    sizes: [16],
    expected: (salt) => node?.crypto.scryptSync(passphrase, salt, 32, cost) ?? salt,
    contenders: [
      ...checkedBy(opensThere, [
        ...oursWithThreads((data) => awaited(() => encrypt(data, { passphrase }))),
        peer('age-encryption', 'portable', (data) => awaited(() => theirs.encrypt(data))),
      ]),
      ...(node
        ? [
            peer('node:crypto, scrypt alone', 'native', (salt) =>
              awaited(async () => node.crypto.scryptSync(passphrase, salt, 32, cost)),
            ),
          ]
        : []),
    ],
  };
}

export const age: Suite = async (node) => {
  const fileOf = (data: Uint8Array): Promise<Uint8Array<ArrayBuffer>> => encrypt(data, { recipients });
  return [
    streamWork(node, 'age, encrypting', [
      ...checkedBy(
        opensThere,
        oursWithThreads((data) => piped(data, () => new EncryptStream({ recipients }))),
      ),
      ...checkedBy(
        async (output, data) => sameBytes(await decrypt(output, { identities }), data),
        [peer('age-encryption', 'portable', (data) => pipedBy(data, (source) => encrypter().encrypt(source)))],
      ),
      plainCopy,
    ]),
    streamWork(node, 'age, decrypting', [
      ...oursWithThreads(async (data) => piped(await fileOf(data), () => new DecryptStream({ identities }))),
      peer('age-encryption', 'portable', async (data) =>
        pipedBy(await fileOf(data), (source) => decrypter().decrypt(source)),
      ),
      plainCopy,
    ]),
    scrypt(node),
  ];
};

const PART_BYTES = 8 * MiB;

/** Both passes: the one that takes the fingerprints, and then every part in turn. */
async function inParts(data: Uint8Array, keepOutput: boolean): Promise<Uint8Array[]> {
  const [reader, parts] = [await encryptSeekable(data, { recipients }), [] as Uint8Array[]];
  for (let at = 0; at < reader.size; at += PART_BYTES) {
    const part = await reader.read(at, PART_BYTES);
    if (keepOutput) parts.push(part);
  }
  reader.destroy();
  return parts;
}

export const uploads: Suite = async () => [
  {
    name: 'age, an upload in parts of 8 MiB',
    sizes: [128 * MiB],
    expected: (data) => data,
    contenders: checkedBy(opensThere, [
      ...oursWithThreads((data) => awaited((keepOutput) => inParts(data, keepOutput))),
      peer('age-encryption, one stream', 'portable', (data) => pipedBy(data, (source) => encrypter().encrypt(source))),
    ]),
  },
];
