// Downloads one range, over as many requests as it takes.
import { type Range, sourceFailed, type TakePiece } from '../seekable/source.js';
import { lengthWithin, piecesOf } from './answer.js';
import type { Client } from './client.js';
import { waitAtMost } from './wait.js';

/** A connection that waits this long for its reader is dropped. It would hold a Node process open, or one of a page's six. */
const MAX_IDLE_MS = 2000;

export interface Pouring {
  readonly client: Client;
  readonly size: number;
  /** Sees each answer before its body is read, and may refuse it. */
  inspect(response: Response): void;
  readonly take: TakePiece;
  readonly signal: AbortSignal | undefined;
}

/** Resolves early only if `take` has kept it idle. */
export async function pour({ start, end }: Range, { client, size, inspect, take, signal }: Pouring): Promise<void> {
  let position = start;
  let isIdle = false;

  async function use(response: Response, connection: AbortSignal): Promise<void> {
    const from = position;
    const most = lengthWithin(response, { start: from, end }, size);
    inspect(response);
    const next = piecesOf(response);
    // Once every byte is here, it does not matter how the connection ends.
    const nextOrEnd = (): Promise<Uint8Array | undefined> => (position < end ? next() : next().catch(() => undefined));
    for (let piece = await nextOrEnd(); piece && !connection.aborted; piece = await nextOrEnd()) {
      if (position - from + piece.length > most) {
        throw sourceFailed('the server sent more than the Range that was asked for');
      }
      position += piece.length;
      const room = take(piece);
      isIdle = room !== undefined && !(await waitAtMost(MAX_IDLE_MS, connection, room));
      if (isIdle) return;
    }
    if (position === from) throw sourceFailed(`the server sent 0 bytes of a Range of ${end - from}`);
  }

  while (position < end && !isIdle) {
    await client.send({ method: 'GET', range: () => `${position}-${end - 1}`, use, progress: () => position }, signal);
  }
}
