export const LINE_FEED = 10;

/** Makes a string with one character for each element. It does not check that the values are ASCII. */
export function asciiOf(codes: Uint8Array | Uint16Array): string {
  let text = '';
  // Works in slices, because engines limit the number of arguments in a call.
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
