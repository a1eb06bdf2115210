// Files and keys go both ways between us and the Go age command.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decrypt, encrypt, encryptedSize, generateIdentity, recipientOf } from 'snowmelt/age';
import { describe, expect } from 'vitest';
import { goAgeEnvironment } from '../../scripts/lib/toolchain.js';
import { onEachEngine } from '../support/backends.js';
import { seeded } from '../support/bytes.js';
import { expectBytes } from '../support/expect.js';
import { scratchFolder } from '../support/install.js';
import { oracleTest } from '../support/outside.js';

const keyFile = join(scratchFolder(), 'key.txt');
const passphrase = ' Pässword 🔑, not normalised: é ';
const MESSAGES = [0, 1, 47, 65535, 65536, 65537, 131072, 300_000].map(seeded(1).bytes);

function go([program, ...args], input) {
  const env = { ...goAgeEnvironment(), AGE_PASSPHRASE: passphrase, AGE_PASSPHRASE_WORK_FACTOR: '9' };
  return execFileSync(program, args, { input, env, stdio: 'pipe' });
}

async function exchange(ours, encryptArguments, decryptArguments) {
  for (const armor of [false, true]) {
    for (const message of MESSAGES) {
      const options = { ...ours.encrypt, armor };
      const [ourFile, theirFile] = [
        await encrypt(message, options),
        go(['age', '-e', ...(armor ? ['-a'] : []), ...encryptArguments], message),
      ];
      expectBytes(go(['age', '-d', ...decryptArguments], ourFile), message);
      expectBytes(await decrypt(theirFile, ours.decrypt), message);
      expect([ourFile.length, encryptedSize(message.length, options)]).toEqual([theirFile.length, theirFile.length]);
    }
  }
}

onEachEngine('the Go age command', () => {
  describe.each([false, true])('with postQuantum %s', (postQuantum) => {
    oracleTest('go')('exchanges files with us, under its key and one of ours', async () => {
      const theirKeyFile = go(['age-keygen', ...(postQuantum ? ['-pq'] : [])]);
      const ours = generateIdentity({ postQuantum });
      const recipients = [recipientOf(theirKeyFile), ours.recipient];
      expect([theirKeyFile, ours.identity].map((key) => `${go(['age-keygen', '-y'], key)}`.trim())).toEqual(recipients);

      for (const identities of [theirKeyFile, ours.identity]) {
        writeFileSync(keyFile, identities);
        await exchange(
          { encrypt: { recipients }, decrypt: { identities } },
          recipients.flatMap((key) => ['-r', key]),
          ['-i', keyFile],
        );
      }
    });
  });

  oracleTest('go')('exchanges files with us under a passphrase', async () => {
    const plugin = ['-j', 'batchpass'];
    await exchange({ encrypt: { passphrase, workFactor: 9 }, decrypt: { passphrase } }, plugin, plugin);
  });
});
