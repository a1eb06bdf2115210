// The program of a Web Worker. The build bundles it into a string, so that users serve no extra file.
import { wipe, withSecrets } from '../../secrets.js';
import { Door } from '../door.js';
import { type Mixing, mix } from '../operations/mix.js';
import { chunksIn, convertRun, growthOf, type Run, type RunKey } from '../operations/run.js';
import { convertWithWebCrypto } from '../operations/web-crypto-run.js';
import { engineOfModule } from '../wasm.js';
import type { Answer, Broken, Cancel, Progress, Question } from './worker-protocol.js';

export interface WorkerScope {
  onmessage: ((event: { data: Question | Cancel }) => void) | null;
  postMessage(message: Answer | Progress | Broken, transfer?: ArrayBuffer[]): void;
}

const HEARTBEAT_MS = 50;

function convertInWasm(door: Door, key: RunKey, run: Run): Answer['outputs'] {
  const count = chunksIn(run.input.length, key.chunkBytes);
  const output = new Uint8Array(run.input.length + count * growthOf(key));
  if (convertRun(door, key, run, output) === count) return [output];
  wipe(output);
  return undefined;
}

export function serve(scope: WorkerScope): void {
  const doors: Door[] = [];
  const controller = new AbortController();

  async function answerMixing(door: Door, mixing: Mixing): Promise<Answer> {
    let done = 0;
    const report = (share: number): void => {
      done = share;
    };
    const heartbeat = setInterval(() => scope.postMessage(done), HEARTBEAT_MS);
    try {
      await mix(door, mixing, { signal: controller.signal, report });
      return { outputs: [mixing.parts as Uint8Array<ArrayBuffer>] };
    } catch {
      wipe(mixing.parts);
      return {};
    } finally {
      clearInterval(heartbeat);
    }
  }

  async function answerTo(question: Question): Promise<Answer> {
    if (question.kind === 'module') {
      doors[question.family] = new Door(engineOfModule(question.module));
      return {};
    }
    const door = doors[question.family];
    if (question.kind === 'mix') return answerMixing(door, question.mixing);
    const { key, run, cryptoKey } = question;
    const outputs = withSecrets((secrets) => {
      secrets.hold(key.state);
      secrets.hold(key.nonce);
      return cryptoKey ? convertWithWebCrypto(cryptoKey, key, run) : convertInWasm(door, key, run);
    });
    return { input: run.input as Uint8Array<ArrayBuffer>, outputs: await outputs };
  }

  let lastAnswer = Promise.resolve();
  scope.onmessage = ({ data }) => {
    if (data === null) {
      controller.abort();
      return;
    }
    lastAnswer = lastAnswer
      .then(async () => {
        const answer = await answerTo(data);
        const moved = [...(answer.outputs ?? []), ...(answer.input ? [answer.input] : [])];
        scope.postMessage(
          answer,
          moved.map(({ buffer }) => buffer),
        );
      })
      .catch(() => scope.postMessage('broken'));
  };
}
