// Input that is typed on a terminal, and output that is shown on one.
import type { Input } from './input.js';
import { Failure } from './messages.js';
import type { Write } from './writing.js';

const ARMOR_END = '-----END AGE ENCRYPTED FILE-----';
/** So much is shown only at the end, so that it neither mixes with what is being typed nor is refused half-way. */
const HELD_BYTES = 2 ** 20;

/** Reads up to the armor's last line, so that no Ctrl-D is needed and a prompt can follow. */
export async function takeTypedArmor(input: Input): Promise<void> {
  let tail = '';
  for await (const piece of input.lookAhead()) {
    tail = tail.slice(-ARMOR_END.length) + Buffer.from(piece).toString('latin1');
    if (tail.includes(ARMOR_END)) break;
  }
  await input.end();
}

/** Gives a check for each chunk in turn, and for the end. A stranger's control characters could steer the terminal. */
function textCheck(): (chunk?: Uint8Array) => void {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  function isText(chunk: Uint8Array | undefined): boolean {
    try {
      return !/[^\P{Cc}\t\r\n]/u.test(decoder.decode(chunk, { stream: chunk !== undefined }));
    } catch {
      return false;
    }
  }
  return (chunk) => {
    if (isText(chunk)) return;
    throw new Failure('The output is not plain text, and this is a terminal. Use -o FILE, or -o - to see it anyway.');
  };
}

export async function show(chunks: ReadableStream<Uint8Array>, write: Write, wantsText: boolean): Promise<void> {
  const check = wantsText ? textCheck() : undefined;
  const held: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of chunks) {
    check?.(chunk);
    held.push(chunk);
    length += chunk.length;
    if (length > HELD_BYTES) await write(Buffer.concat(held.splice(0)));
  }
  check?.();
  await write(Buffer.concat(held));
}
