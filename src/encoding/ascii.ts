export const LINE_FEED = 10;

/** One character for each element, whatever its value. */
export function asciiOf(codes: Uint8Array | Uint16Array): string {
  let text = '';
  // A call takes only so many arguments.
  for (let at = 0; at < codes.length; at += 4096) {
    text += Reflect.apply(String.fromCharCode, undefined, codes.subarray(at, at + 4096));
  }
  return text;
}

export function bytesOf(ascii: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(ascii.length);
  for (let i = 0; i < ascii.length; i++) bytes[i] = ascii.charCodeAt(i);
  return bytes;
}
