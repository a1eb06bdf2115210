import type { VNode } from 'preact';
import type { Difference, Verdict } from '../../work/verdict.js';
import { wordingOf } from './wording.js';

function Compared({ right, yours }: Difference): VNode {
  const differs = right.map((word, i) => !word.startsWith(yours[i] ?? ''));
  return (
    <figure>
      <figcaption class="note">The right values in hex, and under them yours</figcaption>
      <ol class="matrix compared">
        {right.map((word, i) => (
          <li key={i} class={`cell ${differs[i] ? 'wrong' : ''} ${i === differs.indexOf(true) ? 'lit' : ''}`}>
            <span class="word">{word}</span>
            <span class="word">{differs[i] ? <s>{yours[i]}</s> : yours[i] ? 'same' : '–'}</span>
          </li>
        ))}
      </ol>
    </figure>
  );
}

export function VerdictView({ verdict }: { verdict: Verdict }): VNode {
  const [headline, advice] = wordingOf(verdict);
  return (
    <>
      <p class={`figure ${verdict.kind === 'right' ? 'good' : verdict.kind === 'wrong' ? 'bad' : 'open'}`}>
        {headline}
      </p>
      {advice && (
        <p>
          <strong>{advice}</strong>
        </p>
      )}
      {'difference' in verdict && verdict.difference.right.length > 0 && <Compared {...verdict.difference} />}
    </>
  );
}
