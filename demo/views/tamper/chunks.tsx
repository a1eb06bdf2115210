import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Panel } from '../../ui/fields.js';
import { CHUNK_BYTES, CHUNK_LENGTHS, MESSAGE_BYTES, type Outcome, openInOrder } from './sealed.js';

export const AS_SEALED = '0123';

const count = (bytes: number): string => bytes.toLocaleString('en-US');

interface ChunksProps {
  /** A digit for each chunk that arrives. */
  readonly order: string;
  rearrange(order: string): void;
}

/** Nothing until the library has answered for this very order. */
function useOutcome(order: string): Outcome | undefined {
  const [answers, setAnswers] = useState<Readonly<Record<string, Outcome>>>({});
  useEffect(() => {
    void openInOrder([...order].map(Number)).then((outcome) => setAnswers((old) => ({ ...old, [order]: outcome })));
  }, [order]);
  return answers[order];
}

export function Chunks({ order, rearrange }: ChunksProps): VNode {
  const outcome = useOutcome(order);
  const accepted = outcome && Math.ceil(outcome.delivered / CHUNK_BYTES);
  function fateAt(place: number): [kind: string, text: string] {
    if (accepted === undefined) return ['', '…'];
    if (place === accepted) return ['bad', '✗ refused'];
    return place < accepted ? ['good', '✓ opened'] : ['', 'not opened'];
  }
  return (
    <>
      <Panel title="What arrives, after the header">
        <ol class="chunks">
          {[...order].map((chunk, place) => {
            const [before, after] = [order.slice(0, place), order.slice(place + 1)];
            const [kind, fate] = fateAt(place);
            const letter = 'ABCD'[Number(chunk)];
            const edits = [
              ['Swap', `Swap chunk ${letter} with the next`, after && before + after[0] + chunk + after.slice(1)],
              ['Drop', `Drop chunk ${letter}`, before + after],
              ['Cut', `Cut the stream after chunk ${letter}`, before + chunk],
            ];
            return (
              <li key={chunk} class={['constant', 'key', 'counter', 'nonce'][Number(chunk)]}>
                <span>
                  <strong>{letter}</strong>, read as chunk {place}
                </span>
                <span>{count(CHUNK_LENGTHS[Number(chunk)])} bytes + tag</span>
                <strong class={`fate ${kind}`}>{fate}</strong>
                <div class="buttons">
                  {edits.map(([verb, label, edited]) => (
                    <button
                      key={verb}
                      type="button"
                      aria-label={label}
                      title={label}
                      disabled={verb !== 'Drop' && after === ''}
                      onClick={() => rearrange(edited)}
                    >
                      {verb}
                    </button>
                  ))}
                </div>
              </li>
            );
          })}
          {outcome?.error && accepted === order.length && (
            <li class="missing">
              <span>The short chunk that marks the end</span>
              <strong class="fate bad">✗ never arrived</strong>
            </li>
          )}
        </ol>
        <button type="button" disabled={order === AS_SEALED} onClick={() => rearrange(AS_SEALED)}>
          Put them back
        </button>
      </Panel>
      <Panel title="What the library says">
        <div class="stack" role="status">
          {outcome?.error && (
            <p class="figure bad">
              ✗ {outcome.error.code}: {outcome.error.message}
            </p>
          )}
          {outcome && !outcome.error && <p class="figure good">✓ The stream is whole.</p>}
          {outcome && (
            <p>
              It handed over {count(outcome.delivered)} of {count(MESSAGE_BYTES)} bytes.
            </p>
          )}
        </div>
      </Panel>
    </>
  );
}
