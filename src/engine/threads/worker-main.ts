// The program of a Web Worker. The build bundles it into a string, so that users serve no extra file.
import { wipe, withSecrets } from '../../secrets.js';
import { Halt } from '../../turns.js';
import { Door } from '../door.js';
import { type Mixing, roMix } from '../operations/ro-mix.js';
import { chunksIn, convertRun, growthOf, type Run, type RunKey } from '../operations/run.js';
import { engineOfModule } from '../wasm.js';
import type { Answer, Nudge, Question } from './worker-protocol.js';

export interface WorkerScope {
  onmessage: ((event: { data: Question | Nudge }) => void) | null;
  postMessage(message: Answer | Nudge, transfer?: ArrayBuffer[]): void;
}

const HEARTBEAT_MS = 500;

function convert(door: Door, key: RunKey, run: Run): Answer {
  const input = run.input as Uint8Array<ArrayBuffer>;
  const count = chunksIn(input.length, key.chunkBytes);
  return withSecrets((secrets) => {
    secrets.hold(key.state);
    secrets.hold(key.nonce);
    const output = new Uint8Array(input.length + count * growthOf(key));
    if (convertRun(door, key, run, output) === count) return { input, output };
    wipe(output);
    return { input };
  });
}

export function serve(scope: WorkerScope): void {
  const doors: Door[] = [];
  const halt = new Halt();

  function answer(message: Answer): void {
    const { input, output } = message;
    scope.postMessage(
      message,
      [input, output].flatMap((bytes) => (bytes ? [bytes.buffer] : [])),
    );
  }

  async function mix(door: Door, mixing: Mixing): Promise<void> {
    const heartbeat = setInterval(() => scope.postMessage(null), HEARTBEAT_MS);
    try {
      await roMix(door, mixing, halt);
      answer({ output: mixing.blocks as Uint8Array<ArrayBuffer> });
    } catch {
      wipe(mixing.blocks);
      answer({});
    }
    clearInterval(heartbeat);
  }

  // What is thrown here reaches the calling thread as an error event, and ends this worker.
  scope.onmessage = ({ data }) => {
    if (data === null) halt.stop(undefined);
    else if (data.kind === 'run') answer(convert(doors[data.family], data.key, data.run));
    else if (data.kind === 'mix') void mix(doors[data.family], data.mixing);
    else {
      doors[data.family] = new Door(engineOfModule(data.module));
      answer({});
    }
  };
}
