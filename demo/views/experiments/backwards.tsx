import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { traceArx } from '../../trace/arx.js';
import { CHACHA } from '../../trace/arx-designs.js';
import { undoRounds } from '../../trace/backwards.js';
import { hexBytes, toBytes } from '../../trace/words.js';
import type { Caption } from '../../ui/caption.js';
import { Panel, Presets, Switch } from '../../ui/fields.js';
import { useChoice } from '../../ui/settings.js';
import { Stepper, useStep } from '../../ui/stepper.js';
import { randomArxSettings, useArxInputs } from '../arx/inputs.js';
import { Matrix } from '../arx/matrix.js';

function captionFor(undone: number, rounds: number, isDropped: boolean): Caption {
  if (undone === 0) {
    return {
      title: 'One block of keystream',
      text: `Anyone who knows 64 bytes of a message gets this by XORing them with the ciphertext. ${isDropped ? 'With the feed-forward (ChaCha’s last addition) dropped, it is simply the state after the last round.' : 'In real ChaCha it is the mixed state plus the initial one, which holds the key.'}`,
    };
  }
  if (undone < rounds) {
    return {
      title: `Undo round ${rounds + 1 - undone}`,
      text: 'The operations run in reverse order: rotate right, XOR again, subtract. None of them needs the key.',
    };
  }
  return isDropped
    ? {
        title: 'Back at the start: there is the key',
        text: 'The constants have reappeared, and the two rows below them are the key. The rounds alone are only a shuffle that anyone can undo.',
      }
    : {
        title: 'Back at the start: only noise',
        text: 'To undo the rounds, one must first subtract the initial state, and that needs the key. Those sixteen additions are what make ChaCha one-way.',
      };
}

export function BackwardsView(): VNode {
  const feedForward = useChoice('feed', { dropped: 'Dropped', kept: 'Kept, as in ChaCha' });
  const { inputs, fields } = useArxInputs(CHACHA);
  const isDropped = feedForward.value === 'dropped';
  const states = useMemo(
    () => undoRounds(traceArx(CHACHA, inputs)[isDropped ? 'mixed' : 'final'], inputs.rounds),
    [inputs, isDropped],
  );
  const step = useStep(states.length);
  const candidate = hexBytes(toBytes(states[step.value].slice(4, 12)));
  const isKey = candidate === hexBytes(inputs.key);
  return (
    <>
      <Stepper step={step} captionAt={(undone) => captionFor(undone, inputs.rounds, isDropped)}>
        <Switch choice={feedForward} label="The feed-forward is" />
      </Stepper>
      <div class="columns">
        <Panel title={`The attacker’s matrix, with ${step.value} of ${inputs.rounds} rounds undone`}>
          <Matrix state={states[step.value]} roles={CHACHA.roles} />
          <p>
            Words 4 to 11, as bytes: <code>{candidate}</code>
          </p>
          <p class={`figure ${isKey ? 'bad' : ''}`}>{isKey ? 'That is the secret key.' : 'That is not the key.'}</p>
        </Panel>
        <Panel title="The victim’s inputs" kind="form">
          {fields}
          <Presets presets={{ Random: () => randomArxSettings(CHACHA) }} />
        </Panel>
      </div>
    </>
  );
}
