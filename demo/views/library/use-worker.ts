import { useEffect, useRef, useState } from 'preact/hooks';
import type { Reply, Request } from './messages.js';
import LibraryWorker from './worker.js?worker&inline';

export interface Work {
  /** The latest. */
  readonly reply: Reply | undefined;
  readonly isBusy: boolean;
  start(request: Request): void;
  cancel(): void;
}

/** Each job gets a new worker. The last one stays until the next job, because its Blob may still be saved. */
export function useWorker(): Work {
  const worker = useRef<Worker | undefined>(undefined);
  const [reply, setReply] = useState<Reply | undefined>(undefined);
  useEffect(() => () => worker.current?.terminate(), []);

  function start(request: Request): void {
    worker.current?.terminate();
    worker.current = new LibraryWorker();
    worker.current.onmessage = ({ data }: MessageEvent<Reply>) => setReply(data);
    worker.current.onerror = () => setReply({ kind: 'failed', message: 'The worker could not start.' });
    worker.current.postMessage(request);
    setReply({ kind: 'progress', bytes: 0 });
  }
  const isBusy = reply?.kind === 'progress' || (reply?.kind === 'speeds' && !reply.isFinal);
  return { reply, isBusy, start, cancel: () => worker.current?.postMessage({ kind: 'cancel' } satisfies Request) };
}
