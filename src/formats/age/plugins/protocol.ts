// The client's side of the age plugin protocol (https://c2sp.org/age-plugin), for one key and one file.
import { throwIfAborted, unlessAborted, whenAborted } from '../../../input/signal.js';
import type { Stanza } from '../header.js';
import type { CustomStanza, LabelledStanzas } from '../stanzas/custom.js';
import { FILE_KEY_BYTES } from '../stanzas/wrapping.js';
import type { ParsedKey } from './key.js';
import { PluginProcess, pluginFailed } from './process.js';
import { type PluginPrompts, type Reply, replyTo, textIn } from './prompts.js';

const MAX_QUOTED_LENGTH = 500;

export interface Session {
  readonly key: ParsedKey;
  readonly prompts: PluginPrompts;
  readonly signal: AbortSignal | undefined;
}

/** Handlers for the messages that carry results, by message type. Each returns whether its message was well formed. */
type Takers = ReadonlyMap<string, (message: Stanza) => boolean>;

/** The plugin's error text. Error messages end up in logs, so control characters and the secret key are removed. */
function quoteError({ kind, text: key }: ParsedKey, { body }: Stanza): string {
  const text = textIn(body).replace(/\p{Cc}+/gu, ' ');
  const safe = kind === 'identity' ? text.replaceAll(key, 'the key').replaceAll(key.toLowerCase(), 'the key') : text;
  return safe.slice(0, MAX_QUOTED_LENGTH).replace(/[ .]+$/, '');
}

/** Sends `request`, and answers the plugin until it is done. The plugin has ended when this settles. */
async function converse(
  { key, prompts, signal }: Session,
  protocol: 'recipient-v1' | 'identity-v1',
  request: readonly Reply[],
  takers: Takers,
): Promise<void> {
  throwIfAborted(signal);
  const plugin = new PluginProcess(key.program, protocol);
  const stopListening = whenAborted(signal, () => plugin.end());
  try {
    plugin.send(`add-${key.kind}`, [key.text]);
    for (const message of request) plugin.send(...message);
    plugin.send('done');
    for await (const message of plugin.messages()) {
      if (message.type === 'error') {
        plugin.send('ok');
        throw pluginFailed(key.program, `failed: ${quoteError(key, message)}`);
      }
      const take = takers.get(message.type);
      const reply = take
        ? take(message) && (['ok'] as Reply)
        : await unlessAborted(signal, () => replyTo(message, prompts));
      if (!reply) throw pluginFailed(key.program, `sent a ${message.type} message that is malformed or repeated`);
      plugin.send(...reply);
    }
  } finally {
    stopListening();
    await plugin.end();
    throwIfAborted(signal);
  }
}

export async function wrapWithPlugin(session: Session, fileKey: Uint8Array): Promise<LabelledStanzas> {
  const stanzas: CustomStanza[] = [];
  let labels: readonly string[] | undefined;
  function takeStanza({ args: [file, ...args], body }: Stanza): boolean {
    stanzas.push({ args, body });
    return file === '0' && args.length > 0;
  }
  function takeLabels({ args }: Stanza): boolean {
    const isFirst = labels === undefined;
    labels = args;
    return isFirst;
  }
  const takers = new Map([
    ['recipient-stanza', takeStanza],
    ['labels', takeLabels],
  ]);
  await converse(session, 'recipient-v1', [['wrap-file-key', [], fileKey], ['extension-labels']], takers);
  if (stanzas.length === 0) throw pluginFailed(session.key.program, 'gave no stanza');
  return { stanzas, labels: labels ?? [] };
}

export async function unwrapWithPlugin(session: Session, stanzas: readonly CustomStanza[]): Promise<Uint8Array | null> {
  const fileKeys: Uint8Array[] = [];
  const takeKey = ({ args, body }: Stanza): boolean =>
    fileKeys.push(body) === 1 && args.join() === '0' && body.length === FILE_KEY_BYTES;
  const request = stanzas.map(({ args, body }): Reply => ['recipient-stanza', ['0', ...args], body]);
  await converse(session, 'identity-v1', request, new Map([['file-key', takeKey]]));
  return fileKeys[0] ?? null;
}
