import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { forgeryChecks } from '../../checks/lessons.js';
import { Problem } from '../../trace/hex-text.js';
import { forge, raisingFlips } from '../../trace/payment.js';
import { hexBytes, utf8, type Words } from '../../trace/words.js';
import { usePlace } from '../../ui/address.js';
import { ProblemNote } from '../../ui/fields.js';
import { LiveCheck } from '../../ui/live-check.js';
import { areValid, hexOf, useSetting } from '../../ui/settings.js';
import { Stepper, useStep } from '../../ui/stepper.js';
import { AS_SEALED, Chunks } from './chunks.js';
import { FRAMES } from './frames.js';
import { Payment } from './payment.js';
import { Poly1305 } from './poly1305.js';

function parseAmount(text: string): Words {
  if (/^\d{1,4}$/.test(text.trim())) return utf8(text.trim().padStart(4, '0'));
  throw new Problem('This needs one to four digits.');
}

function parseOrder(text: string): string {
  if (/^[0-3]*$/.test(text) && new Set(text).size === text.length) return text;
  throw new Problem('The order of chunks in the address is not valid. Move any chunk.');
}

export function TamperView(): VNode {
  const { change } = usePlace();
  const amount = useSetting('amount', '0100', parseAmount);
  const flips = useSetting('flips', hexBytes(raisingFlips(amount.value)), hexOf(4));
  const order = useSetting('order', AS_SEALED, parseOrder);
  const step = useStep(FRAMES.length);
  const frame = FRAMES[step.value];
  const forgery = useMemo(() => forge(amount.value, flips.value), [amount.value, flips.value]);

  /** Flips that were chosen for one amount make nonsense of another. */
  function setAmount(text: string): void {
    amount.set(text);
    change({ flips: undefined });
  }

  /** The other steps' captions describe their own order, so an edit goes on to the visitor's turn. */
  function rearrange(next: string): void {
    order.set(next);
    step.set(`${FRAMES.length - 1}`);
  }

  return (
    <>
      <Stepper step={step} captionAt={(index) => FRAMES[index]} />
      <ProblemNote id="flips">
        {flips.problem && 'The flipped bits in the address are not valid. Press any bit.'}
      </ProblemNote>
      <ProblemNote id="order">{order.problem}</ProblemNote>
      {frame.kind === 'poly1305' && <Poly1305 stage={frame.stage} />}
      {frame.kind === 'chunks' && <Chunks order={frame.order ?? order.value} rearrange={rearrange} />}
      {frame.kind !== 'poly1305' && frame.kind !== 'chunks' && (
        <Payment kind={frame.kind} forgery={forgery} amount={{ ...amount, set: setAmount }} flips={flips} />
      )}
      {frame.kind !== 'chunks' && (
        <LiveCheck trace={forgery} isValid={areValid(amount, flips)} checks={() => forgeryChecks(forgery)} />
      )}
    </>
  );
}
