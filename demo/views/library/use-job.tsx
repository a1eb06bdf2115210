import type { VNode } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { convert, type Job, type Result } from './convert.js';
import { sizeOf } from './file-choice.js';

type Status =
  | { readonly kind: 'idle' | 'cancelled' }
  | { readonly kind: 'running'; readonly percent: number | undefined }
  | { readonly kind: 'done'; readonly result: Result }
  | { readonly kind: 'failed'; readonly message: string };

export interface JobControls {
  readonly isBusy: boolean;
  readonly report: VNode;
  start(job: Omit<Job, 'signal' | 'onProgress'>): Promise<void>;
  cancel(): void;
  /** Clears a report that no longer belongs to what the form shows. A result stays on offer until it is saved. */
  forget(): void;
}

const saved = new WeakSet<Blob>();

function SaveLink({ blob, name }: { blob: Blob; name: string }): VNode {
  const href = useMemo(() => URL.createObjectURL(blob), [blob]);
  useEffect(() => () => URL.revokeObjectURL(href), [href]);
  return (
    <>
      <a href={href} download={name} onClick={() => saved.add(blob)}>
        Save {name}
      </a>{' '}
      ({sizeOf(blob)})
    </>
  );
}

function Report({ status }: { status: Status }): VNode | null {
  switch (status.kind) {
    case 'running':
      return (
        <label>
          {status.percent === undefined
            ? 'Stretching the passphrase with scrypt, which is slow on purpose…'
            : 'Working through the file…'}
          <progress max={100} value={status.percent ?? 0} />
        </label>
      );
    case 'done': {
      const { name, blob } = status.result;
      return (
        <p class="figure good">✓ Done. {blob ? <SaveLink blob={blob} name={name} /> : `It is on disk, as ${name}.`}</p>
      );
    }
    case 'failed':
      return <p class="figure bad">✗ {status.message}</p>;
    case 'cancelled':
      return <p class="figure">Cancelled. Nothing was kept.</p>;
    case 'idle':
      return null;
  }
}

export function useJob(): JobControls {
  const [status, setStatus] = useState<Status>({ kind: 'idle' });
  const [earlier, setEarlier] = useState<readonly { name: string; blob: Blob }[]>([]);
  const running = useRef<AbortController | undefined>(undefined);

  function forget(): void {
    const { name, blob } = status.kind === 'done' ? status.result : { name: '', blob: undefined };
    setEarlier((old) =>
      [...old.filter((one) => one.blob !== blob), ...(blob ? [{ name, blob }] : [])].filter(
        (one) => !saved.has(one.blob),
      ),
    );
    setStatus({ kind: 'idle' });
  }

  async function start(job: Omit<Job, 'signal' | 'onProgress'>): Promise<void> {
    if (running.current) return;
    forget();
    running.current = new AbortController();
    const { signal } = running.current;
    function onProgress(bytes: number): void {
      const percent = Math.floor((100 * bytes) / (job.file.size || 1));
      setStatus((old) => (old.kind !== 'running' || old.percent === percent ? old : { kind: 'running', percent }));
    }
    setStatus({ kind: 'running', percent: undefined });
    try {
      setStatus({ kind: 'done', result: await convert({ ...job, signal, onProgress }) });
    } catch (error) {
      const { name, message } = error as Error;
      setStatus(signal.aborted || name === 'AbortError' ? { kind: 'cancelled' } : { kind: 'failed', message });
    } finally {
      running.current = undefined;
    }
  }

  return {
    isBusy: status.kind === 'running',
    report: (
      <>
        <Report status={status} />
        {earlier.map((result, i) => (
          <p key={i} class="earlier">
            Made earlier, with the passphrase of that time: <SaveLink {...result} />
          </p>
        ))}
      </>
    ),
    start,
    cancel: () => running.current?.abort(),
    forget,
  };
}
