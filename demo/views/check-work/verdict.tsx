import type { VNode } from 'preact';
import type { Cell } from '../../work/difference.js';
import type { Verdict } from '../../work/verdict.js';

function Headline({ verdict: { kind, matching, name, cells, choices } }: { verdict: Verdict }): VNode {
  const first = cells.find(({ differs }) => differs);
  const reached = `${cells.some(({ yours, right }) => yours.length < right.length) ? 'up to part of' : 'through'} ${name}`;
  const count = `${matching} ${matching === 1 ? 'value matches' : 'values match'}`;
  if (kind === 'right')
    return (
      <p class="figure good">
        ✓ All {count}, {reached}.
      </p>
    );
  if (kind === 'unfinished')
    return (
      <p class="figure open">
        ! {count}, {reached}, but that is not all.
      </p>
    );
  if (first === undefined) return <p class="figure bad">✗ Your program goes on after {name}.</p>;
  return (
    <p class="figure bad">
      ✗ The first difference {choices ? 'seems to be' : 'is'} in {name}, at {first.label}: you have {first.yours}, and
      it should be {first.right} (in hex).
    </p>
  );
}

function Compared({ cell: { label, right, yours, differs }, isFirst }: { cell: Cell; isFirst: boolean }): VNode {
  return (
    <li class={`cell ${differs ? 'wrong' : ''} ${isFirst ? 'lit' : ''}`}>
      <span class="role">{label}</span>
      <span class="word">{right}</span>
      {differs ? (
        <span class="word">
          ✗<s>{yours}</s>
        </span>
      ) : (
        <span class="word">{yours ? '✓' : '–'}</span>
      )}
    </li>
  );
}

/** `choose` takes the checkpoint that the student says the values are meant to be. */
export function VerdictView({ verdict, choose }: { verdict: Verdict; choose(name: string): void }): VNode {
  const { kind, matching, name, cells, advice, choices } = verdict;
  return (
    <>
      <Headline verdict={verdict} />
      {advice && (
        <p>
          <strong>{advice}</strong>
        </p>
      )}
      {kind === 'wrong' && matching > 0 && <p>Values that match before it: {matching}.</p>}
      {kind === 'wrong' && !advice && (
        <p>None of the usual mistakes explains it. Print more often, to narrow it down.</p>
      )}
      {choices && (
        <div class="field">
          <label for="meant">Compare these values with</label>
          <select id="meant" value={name} onChange={(event) => choose(event.currentTarget.value)}>
            {choices.map((choice) => (
              <option key={choice}>{choice}</option>
            ))}
          </select>
        </div>
      )}
      <ol class="matrix compared">
        {cells.map((cell) => (
          <Compared key={cell.label} cell={cell} isFirst={cell === cells.find(({ differs }) => differs)} />
        ))}
      </ol>
    </>
  );
}
