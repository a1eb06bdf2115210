import type { VNode } from 'preact';
import { SNOW_V, SOSEMANUK } from '../../examples.js';
import { CHACHA, type Design, SALSA } from '../../trace/arx-designs.js';
import { arxJson, traceJson } from '../../trace/json.js';
import { traceSnowV } from '../../trace/snow-v.js';
import { traceSosemanuk } from '../../trace/sosemanuk.js';
import { Switch } from '../../ui/fields.js';
import { inputsOf } from '../../ui/memory.js';
import { useChoice } from '../../ui/settings.js';
import { arxExercise } from '../../work/arx.js';
import { snowVExercise } from '../../work/snow-v.js';
import { sosemanukExercise } from '../../work/sosemanuk.js';
import { useArxInputs, useMessage } from '../arx/inputs.js';
import { useKeyAndNonce } from '../key-and-nonce.js';
import { Checker } from './checker.js';

function ArxChecker({ design }: { design: Design }): VNode {
  return (
    <Checker
      cipher={design.name}
      {...useArxInputs(design, useMessage().value)}
      exerciseFor={(inputs) => arxExercise(design, inputs)}
      json={(inputs, message) => arxJson(design, inputs, message)}
    />
  );
}

function SnowVChecker({ gcm }: { gcm: boolean }): VNode {
  return (
    <Checker
      cipher="SNOW-V"
      {...useKeyAndNonce(SNOW_V)}
      exerciseFor={(inputs) => snowVExercise({ ...inputs, gcm })}
      json={(inputs) => traceJson('SNOW-V', { ...inputs, gcm }, traceSnowV({ ...inputs, gcm }))}
    />
  );
}

function SosemanukChecker(): VNode {
  return (
    <Checker
      cipher="SOSEMANUK"
      {...useKeyAndNonce(SOSEMANUK, 16)}
      exerciseFor={sosemanukExercise}
      json={(inputs) => traceJson('SOSEMANUK', inputs, traceSosemanuk(inputs))}
    />
  );
}

export function CheckWorkView(): VNode {
  const cipher = useChoice('cipher', {
    chacha: 'ChaCha',
    salsa: 'Salsa20',
    'snow-v': 'SNOW-V',
    gcm: 'SNOW-V-GCM',
    sosemanuk: 'SOSEMANUK',
  });
  const checkers = {
    chacha: <ArxChecker key="chacha" design={CHACHA} />,
    salsa: <ArxChecker key="salsa" design={SALSA} />,
    'snow-v': <SnowVChecker key="snow-v" gcm={false} />,
    gcm: <SnowVChecker key="gcm" gcm />,
    sosemanuk: <SosemanukChecker />,
  };
  return (
    <>
      <div class="switches">
        <Switch choice={cipher} label="I am writing" brings={inputsOf} />
      </div>
      {checkers[cipher.value]}
    </>
  );
}
