import { SnowmeltError } from '../../errors.js';
import type { Answer, Broken, Cancel, Progress, Question } from './worker-protocol.js';

const TICK_MS = 1000;
/** An idle worker ends after this many ticks. */
const IDLE_TICKS = 2;
/**
 * A busy worker counts as dead after this many ticks of silence, because a killed worker fires no event. Ticks are
 * counted instead of time, since they stop while a page is frozen.
 */
const SILENT_TICKS = 10;

/** A clock that fake timers leave alone. */
const realTime = (): number => new Event('').timeStamp;

/** The calling thread's end of one Web Worker. */
export class WebWorker {
  /** Whether it has ever answered. */
  hasAnswered = false;
  onProgress: ((share: Progress) => void) | undefined;
  readonly #worker: Worker;
  readonly #onEnd: () => void;
  readonly #waiting: { resolve(answer: Answer): void; reject(reason: unknown): void }[] = [];
  readonly #timer: ReturnType<typeof setInterval>;
  #quietTicks = 0;
  #lastTick = realTime();
  #failure: SnowmeltError | undefined;

  constructor(worker: Worker, onEnd: () => void) {
    this.#worker = worker;
    this.#onEnd = onEnd;
    this.#timer = setInterval(() => this.#tick(), TICK_MS);
    worker.onmessage = ({ data }: MessageEvent<Answer | Progress | Broken>) => {
      if (data === 'broken') {
        this.end();
        return;
      }
      this.hasAnswered = true;
      this.#quietTicks = 0;
      if (typeof data === 'number') this.onProgress?.(data);
      else this.#waiting.shift()?.resolve(data);
    };
    worker.onerror = worker.onmessageerror = (event: Event) => {
      event.preventDefault();
      this.end();
    };
  }

  /** The number of questions that have no answer yet. */
  get load(): number {
    return this.#waiting.length;
  }

  /** Transfers the buffers of `moved`. Rejects if the worker ends first. */
  ask(question: Question, moved: readonly Uint8Array[] = []): Promise<Answer> {
    return new Promise((resolve, reject) => {
      if (this.#failure) throw this.#failure;
      this.#worker.postMessage(
        question,
        moved.map(({ buffer }) => buffer as ArrayBuffer),
      );
      if (this.#waiting.push({ resolve, reject }) === 1) this.#quietTicks = 0;
    });
  }

  cancel(): void {
    this.#worker.postMessage(null satisfies Cancel);
  }

  end(): void {
    if (this.#failure) return;
    this.#failure = new SnowmeltError(
      'INTERRUPTED',
      'A Web Worker ended in the middle of its work. Start again, or call useThreads(0).',
    );
    clearInterval(this.#timer);
    this.#worker.terminate();
    this.#onEnd();
    for (const { reject } of this.#waiting.splice(0)) reject(this.#failure);
  }

  #tick(): void {
    const now = realTime();
    if (now - this.#lastTick < TICK_MS / 2) return;
    this.#lastTick = now;
    if (++this.#quietTicks >= (this.load > 0 ? SILENT_TICKS : IDLE_TICKS)) this.end();
  }
}
