import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';

export const sizeOf = ({ size }: Blob): string => `${size.toLocaleString('en-US')} bytes`;

interface FileChoiceProps {
  readonly file: File | undefined;
  readonly isLocked: boolean;
  choose(file: File): void;
  refuse(problem: string): void;
}

export function FileChoice({ file, isLocked, choose, refuse }: FileChoiceProps): VNode {
  const label = useRef<HTMLLabelElement>(null);

  // Anywhere on the page, since a file that misses its target would replace the page, and end a running job.
  useEffect(() => {
    function onDrop(event: DragEvent): void {
      const { files, items, types } = event.dataTransfer as DataTransfer;
      if (!types.includes('Files')) return;
      event.preventDefault();
      if (event.type !== 'drop' || isLocked || label.current?.closest('[hidden]')) return;
      if ([...items].some((item) => item.webkitGetAsEntry()?.isDirectory))
        refuse('That is a folder. Pack it into one file, such as a zip, first.');
      else if (files.length === 1) choose(files[0]);
      else refuse('Drop one file at a time.');
    }
    const listening = new AbortController();
    for (const type of ['dragover', 'drop'] as const) addEventListener(type, onDrop, { signal: listening.signal });
    return () => listening.abort();
  });

  function onChange({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    if (input.files?.[0]) choose(input.files[0]);
    // Or the browser would not report a second choice of the same path.
    input.value = '';
  }

  return (
    <label class="drop" ref={label}>
      <input type="file" disabled={isLocked} onChange={onChange} />
      {file ? `${file.name} (${sizeOf(file)})` : 'Drop a file here, or choose one'}
    </label>
  );
}
