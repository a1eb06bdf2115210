// When work leaves the calling thread, and in what portions. Tests shrink these, so that little data reaches every path.
const KiB = 1024;

export const tuning = {
  /** A stream converts this much on the calling thread first, so that short data starts no thread. */
  bytesBeforeThreads: 1024 * KiB,
  /** What all streams together may take for runs in flight, and for reading ahead and writing behind. */
  budgetBytes: 48 * 1024 * KiB,
  /** A password hash that passes over less memory than this is done before a thread has started. */
  minSentMixingBytes: 4096 * KiB,
  /** A trip to a Web Worker costs Chromium about as much as sealing 150 KiB. */
  runBytes: { native: 256 * KiB, worker: 768 * KiB, webCrypto: 128 * KiB },
  /**
   * `readBytes` is the size of the calling thread's reads. `pieceBytes` is the size of a native thread's reads, chosen
   * so that a piece and its output fit in one core's cache.
   */
  file: { readBytes: 1024 * KiB, pieceBytes: 128 * KiB, piecesInRun: 16 },
};
