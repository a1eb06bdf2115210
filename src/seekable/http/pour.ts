// Downloads one range, over as many requests as it takes.
import { type Range, sourceFailed } from '../source.js';
import { CANNOT_JOIN, lengthWithin, piecesOf } from './answer.js';
import { waitAtMost } from './backoff.js';
import type { Client } from './client.js';

/** A connection that waits this long for its reader is dropped. It would hold a Node process open, or one of a page's six. */
const MAX_IDLE_MS = 2000;

export interface Pouring {
  readonly client: Client;
  readonly size: number;
  /** Sees each answer before its body is read, and may refuse it. */
  inspect(response: Response): void;
  /** Whether the range may be put together from several answers. If not, each attempt starts it again. */
  readonly mayJoin: boolean;
  /** Gets the pieces in order, each with its offset in the file. It gives a promise to wait for while it is full. */
  take(piece: Uint8Array, offset: number): Promise<void> | undefined;
  readonly signal: AbortSignal | undefined;
}

/** Resolves early only if `take` has kept it idle. */
export async function pour(
  { start, end }: Range,
  { client, size, inspect, mayJoin, take, signal }: Pouring,
): Promise<void> {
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
      const room = take(piece, position);
      position += piece.length;
      isIdle = room !== undefined && !(await waitAtMost(MAX_IDLE_MS, connection, room));
      if (isIdle) return;
    }
    if (position === from) throw sourceFailed(`the server sent 0 bytes of a Range of ${end - from}`);
  }

  function range(): string {
    if (!mayJoin) position = start;
    return `${position}-${end - 1}`;
  }

  while (position < end && !isIdle) {
    await client.send({ method: 'GET', range, use, progress: () => (mayJoin ? position : start) }, signal);
    if (position < end && !mayJoin) throw sourceFailed(CANNOT_JOIN);
  }
}
