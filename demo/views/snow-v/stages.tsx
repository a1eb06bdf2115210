// The insides of the FSM's update: two AES rounds, and sigma.
import type { ComponentChildren, VNode } from 'preact';
import type { SnowVStep } from '../../trace/snow-v.js';
import { hexWord, range, type Words } from '../../trace/words.js';
import { type Setting, useSetting } from '../../ui/settings.js';

export type Stage = 'aes1' | 'aes2' | 'sigma';

/** The stages that are open. */
export const useOpenStages = (): Setting<readonly string[]> =>
  useSetting('open', '', (text) => text.split('.').filter(Boolean));

export function setOpen(open: Setting<readonly string[]>, stage: Stage, isOpen: boolean): void {
  open.set([...open.value.filter((other) => other !== stage), ...(isOpen ? [stage] : [])].join('.'));
}

/** Sixteen bytes as AES sets them out, column by column. */
function Square({ title, bytes }: { title: string; bytes: Words }): VNode {
  const row = (y: number): string =>
    range(4)
      .map((x) => hexWord(bytes[4 * x + y], 2))
      .join(' ');
  return (
    <figure>
      <figcaption>{title}</figcaption>
      <pre>{range(4).map(row).join('\n')}</pre>
    </figure>
  );
}

function Fold({ stage, title, children }: { stage: Stage; title: string; children: ComponentChildren }): VNode {
  const open = useOpenStages();
  const isOpen = open.value.includes(stage);
  return (
    <details
      id={stage}
      open={isOpen}
      onToggle={({ currentTarget }) => currentTarget.open !== isOpen && setOpen(open, stage, currentTarget.open)}
    >
      <summary>{title}</summary>
      {children}
    </details>
  );
}

export function Stages({ steps, current }: { steps: readonly SnowVStep[]; current: number }): VNode {
  const step = steps[current];
  // R1 first holds something to mix in step 2, and R2 in step 3.
  const shown = [0, 1].map((i) => Math.max(current, i + 1));
  return (
    <>
      {shown
        .map((at, i) => steps[at].aes[i])
        .map((round, i) => (
          <Fold key={i} stage={i === 0 ? 'aes1' : 'aes2'} title={`AES round ${i + 1}: R${i + 1} to R${i + 2}`}>
            <p>
              {shown[i] > current &&
                `In step ${current + 1}, every byte of R${i + 1} is ${hexWord(step.aes[i].input[0], 2)} and becomes ${hexWord(step.aes[i].mixColumns[0], 2)}, which shows no mixing. `}
              This is step {shown[i] + 1}.
            </p>
            <div class="squares">
              <Square title={`Old R${i + 1}`} bytes={round.input} />
              <Square title="SubBytes" bytes={round.subBytes} />
              <Square title="ShiftRows" bytes={round.shiftRows} />
              <Square title="MixColumns" bytes={round.mixColumns} />
            </div>
            <p class="note">
              Each byte goes through the S-box, row n turns left by n, and each column is mixed. The round key is zero.
            </p>
          </Fold>
        ))}
      <Fold stage="sigma" title="Sigma: a transposition">
        <p>This is step {current + 1}.</p>
        <div class="squares">
          <Square title="Before" bytes={step.beforeSigma} />
          <Square title="After" bytes={step.afterFsm.r1} />
        </div>
      </Fold>
    </>
  );
}
