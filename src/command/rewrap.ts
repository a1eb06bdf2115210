import { generateIdentity, type Rewrapped, rewrap } from 'snowmelt/age';
import { inputIn, OUTPUT, readFlags } from './flags.js';
import { peekHeader } from './header.js';
import { type DecryptionKeys, withDecryptionKeys } from './identities.js';
import { checkStandardInput, Input } from './input.js';
import { checkKeyFlags, KEY_FLAGS } from './key-files.js';
import { Failure } from './messages.js';
import { chooseOutput } from './output.js';
import { readRecipients } from './recipients.js';
import { transfer } from './transfer.js';

const FLAGS = { ...KEY_FLAGS, output: OUTPUT } as const;

const NONCE_BYTES = 16;
const BINARY_START = 'a'.charCodeAt(0);

/** By way of a key that is thrown away, so that the old key has proved right before a new passphrase is asked for. */
async function toPassphrase(start: Uint8Array, keys: DecryptionKeys): Promise<Rewrapped> {
  const { identity, recipient } = generateIdentity({ postQuantum: true });
  const { header, payloadOffset } = await rewrap(start, { ...keys, to: { recipients: recipient } });
  const passphrase = await (await import('./prompt.js')).askNewPassphrase();
  const interim = Buffer.concat([header, start.subarray(payloadOffset)]);
  return { header: (await rewrap(interim, { identities: identity, to: { passphrase } })).header, payloadOffset };
}

/**
 * Puts the new header in place of the old. A file is read anew for this, so the old header and the nonce must be
 * those that were unlocked: with another file's data, the result could never be opened.
 */
function swapHeader(
  start: Uint8Array,
  { header, payloadOffset }: Rewrapped,
  onProgress: ((bytes: number) => void) | undefined,
): TransformStream<Uint8Array, Uint8Array> {
  const expected = Buffer.from(start.subarray(0, payloadOffset + NONCE_BYTES));
  const changed = (): Failure => new Failure('The input was changed while it was read.');
  let position = 0;
  return new TransformStream({
    transform(chunk, controller) {
      const known = expected.subarray(position, position + chunk.length);
      if (!known.equals(chunk.subarray(0, known.length))) throw changed();
      if (position === 0 && chunk.length > 0) controller.enqueue(header);
      // A copy, since the writer uses its memory again.
      controller.enqueue(new Uint8Array(chunk.subarray(Math.max(0, payloadOffset - position))));
      position += chunk.length;
      onProgress?.(position);
    },
    flush() {
      if (position < expected.length) throw changed();
    },
  });
}

export async function rewrapFile(args: readonly string[]): Promise<void> {
  const options = await readFlags('snowmelt rewrap', FLAGS, args);
  if (options === undefined) return;
  const name = inputIn(options);
  const keyFiles = checkKeyFlags(options);
  const hasRecipients = options.recipients.length + options.recipientFiles.length > 0;
  if (options.passphrase === hasRecipients) {
    throw new Failure('Say who is to open the new file: either with -r and -R, or with -p.');
  }
  checkStandardInput([name, ...keyFiles]);
  const input = await Input.open(name);
  const output = chooseOutput(options.output, { input, keyFiles, mayReplaceInput: true });
  if (output.wantsText) throw new Failure('The output is binary, and this is a terminal. Use -o FILE.');

  const recipients = options.passphrase ? undefined : await readRecipients(options);
  const { start } = await peekHeader(input);
  if (start[0] !== BINARY_START)
    throw new Failure('An armored file cannot be rewrapped. Decrypt it and encrypt again.');
  const rewrapped = await withDecryptionKeys(options.identityFiles, input, (keys) =>
    recipients ? rewrap(start, { ...keys, to: { recipients } }) : toPassphrase(start, keys),
  );
  await transfer({
    input,
    output,
    writesPlaintext: false,
    makeStream: (onProgress) => swapHeader(start, rewrapped, onProgress),
  });
}
