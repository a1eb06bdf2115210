// Passes a file through the library's age streams, and says in plain words what went wrong.
import { type ErrorCode, readBlob, SnowmeltError } from 'snowmelt';
import { DecryptStream, EncryptStream } from 'snowmelt/age';

export type Direction = 'encrypt' | 'decrypt';

export interface Job {
  readonly direction: Direction;
  readonly file: File;
  readonly passphrase: string;
  readonly signal: AbortSignal;
  onProgress(bytes: number): void;
}

/** With no `blob`, it is already on disk. */
export interface Result {
  readonly name: string;
  readonly blob?: Blob;
}

/** Only some browsers have this. */
type WithPicker = { showDirectoryPicker?(options: { mode: 'readwrite' }): Promise<FileSystemDirectoryHandle> };

/** From this size, a result goes straight to disk, since a browser limits its Blobs. */
export const LARGE_BYTES = 64 * 2 ** 20;

export const UNREADABLE =
  'That cannot be read. It may be a folder, or a file that was changed, moved or locked. Choose a file again.';

const DAMAGE: Partial<Record<ErrorCode, string>> = {
  MALFORMED: 'This is not an age file, or its header is damaged.',
  TRUNCATED: 'This file is cut short. Get a whole copy of it.',
  AUTH_FAILED: 'This file was changed, damaged or cut short after it was encrypted.',
  LIMIT_EXCEEDED: 'This file asks for more memory or time than this page allows. If you trust it, use the age command.',
};

function resultName({ direction, file: { name } }: Job): string {
  if (direction === 'encrypt') return `${name}.age`;
  return /.\.age$/i.test(name) ? name.slice(0, -4) : `${name}.decrypted`;
}

/** What a file is likely to be here for. It rejects if the file cannot be read. */
export async function directionFor(file: File): Promise<Direction> {
  // A folder has no size in some browsers, and an empty slice is read without touching the disk.
  const start = await (file.size > 0 ? file.slice(0, 64) : file).text();
  return /^\s*(age-encryption\.org\/|-----BEGIN AGE ENCRYPTED FILE)/.test(start) ? 'decrypt' : 'encrypt';
}

/** Browsers report a file that they cannot read as a network error. */
function contentsOf(file: File): ReadableStream<Uint8Array> {
  const reader = file.stream().getReader();
  return new ReadableStream({
    async pull(controller) {
      const next = await reader.read().catch(() => Promise.reject(new Error(UNREADABLE)));
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
    cancel: (reason) => reader.cancel(reason),
  });
}

/**
 * Nothing where a Blob must do. Closing the dialogue rejects with an AbortError.
 * It asks for a folder, since `showSaveFilePicker` empties the chosen file before the passphrase has been tried.
 */
async function folderOnDisk(job: Job): Promise<FileSystemDirectoryHandle | undefined> {
  if (job.file.size < LARGE_BYTES) return undefined;
  return (window as WithPicker)
    .showDirectoryPicker?.({ mode: 'readwrite' })
    .catch((error: Error) => (error.name === 'AbortError' ? Promise.reject(error) : undefined));
}

/** The name itself, or else one with a number, such as "report (2).pdf". */
async function freeName(folder: FileSystemDirectoryHandle, wanted: string): Promise<string> {
  for (let count = 1; ; count++) {
    const name = count === 1 ? wanted : wanted.replace(/(?<=.)\.|$/, ` (${count})$&`);
    const found = await folder.getFileHandle(name).catch((error: Error) => error);
    if (!(found instanceof Error) || found.name === 'TypeMismatchError') continue;
    if (found.name === 'NotFoundError') return name;
    throw found;
  }
}

/** Gives the name of the new file. It never replaces another. */
async function write(
  output: ReadableStream<Uint8Array<ArrayBuffer>>,
  folder: FileSystemDirectoryHandle,
  job: Job,
): Promise<string> {
  const name = await freeName(folder, resultName(job));
  const handle = await folder.getFileHandle(name, { create: true });
  try {
    // The browser writes to a temporary file, which takes the name only if the stream ends well.
    await output.pipeTo(await handle.createWritable(), { signal: job.signal });
    return name;
  } catch (error) {
    // The empty file would pass for a result.
    await folder.removeEntry(name).catch(() => undefined);
    throw error;
  }
}

export async function convert(job: Job): Promise<Result> {
  const { direction, file, passphrase, signal, onProgress } = job;
  const folder = await folderOnDisk(job);
  // The library asks for the passphrase only if the file was made with one.
  let wasAsked = false;
  function ask(): string {
    wasAsked = true;
    return passphrase;
  }
  try {
    const output = contentsOf(file).pipeThrough(
      direction === 'encrypt'
        ? new EncryptStream({ passphrase, onProgress, signal })
        : new DecryptStream({ passphrase: ask, onProgress, signal }),
    );
    if (folder === undefined)
      return { name: resultName(job), blob: await readBlob(output, { type: 'application/octet-stream', signal }) };
    return { name: await write(output, folder, job) };
  } catch (error) {
    if (!(error instanceof SnowmeltError) || direction === 'encrypt') throw error;
    const forKeys = 'This file was encrypted to a key, and not with a passphrase. Use the age command with that key.';
    const wrongKey = wasAsked ? 'The passphrase is wrong.' : forKeys;
    // Running out of room for the result is also a limit, but not the file's fault.
    const isOutOfRoom = error.code === 'LIMIT_EXCEEDED' && wasAsked;
    throw new Error((error.code === 'WRONG_KEY' ? wrongKey : !isOutOfRoom && DAMAGE[error.code]) || error.message);
  }
}
