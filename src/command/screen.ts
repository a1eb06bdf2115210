// Input that is typed on a terminal, and output that is shown on one.
import { type Input, piecesOf, streamOf } from './input.js';
import { expectEndOfPaste } from './keyboard.js';
import { Failure, print } from './messages.js';

const ARMOR_END = '-----END AGE ENCRYPTED FILE-----';
/**
 * Output up to this size is held back until the end, so that it neither mixes with what is being typed nor is refused
 * half-way.
 */
const HELD_BYTES = 2 ** 20;

/**
 * Typed input is passed on only at its end, so that no prompt has to share the keyboard with it. Armor ends at its last
 * line, with no Ctrl-D.
 */
async function* typedPieces(input: Input, isArmor: boolean): AsyncGenerator<Buffer> {
  const held: Buffer[] = [];
  let [tail, length] = ['', 0];
  for await (const piece of piecesOf(input)) {
    length += held[held.push(piece) - 1].length;
    tail = tail.slice(-ARMOR_END.length) + piece.toString('latin1');
    if (isArmor && tail.includes(ARMOR_END)) {
      expectEndOfPaste();
      break;
    }
    if (!isArmor && length > HELD_BYTES) yield* held.splice(0);
  }
  yield* held;
}

export const typedStream = (input: Input, isArmor: boolean): ReadableStream<Uint8Array<ArrayBuffer>> =>
  streamOf(typedPieces(input, isArmor));

/**
 * A stream that prints its input and outputs nothing. With `wantsText` it refuses control characters, with which a
 * stranger could control the terminal.
 */
export function screen(wantsText: boolean, isTyped: boolean): TransformStream<Uint8Array, Uint8Array> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  const held: Uint8Array[] = [];
  let length = 0;
  function isText(chunk: Uint8Array | undefined): boolean {
    try {
      return !/[^\P{Cc}\t\r\n]/u.test(decoder.decode(chunk, { stream: chunk !== undefined }));
    } catch {
      return false;
    }
  }
  async function show(chunk?: Uint8Array): Promise<void> {
    if (wantsText && !isText(chunk))
      throw new Failure('The output is not plain text, and this is a terminal. Use -o FILE, or -o - to see it anyway.');
    if (chunk) length += held[held.push(chunk) - 1].length;
    if (!chunk || length > (wantsText || isTyped ? HELD_BYTES : 0)) await print(Buffer.concat(held.splice(0)));
  }
  return new TransformStream({ transform: (chunk) => show(chunk), flush: () => show() });
}
