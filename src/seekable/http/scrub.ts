// fetch's errors quote the URL or a header in their messages and fields, and errors end up in logs.

const MAX_DEPTH = 4;

/** Whether a message consists of plain words only, and contains no word from the URL. */
function isHarmless(message: unknown, url: string): message is string {
  if (typeof message !== 'string' || !/^[a-z .,'-]+$/i.test(message)) return false;
  return !url.split(/[^a-z]+/i).some((word) => word.length > 3 && message.includes(word));
}

/** A copy of an error and its causes, with only their names, their codes and their harmless messages. */
export function scrubbed(error: unknown, url: string, depth = 1): Error {
  const { name, code, message, cause } = Object(error) as Record<string, unknown>;
  const hasCode = typeof code === 'string' && /^\w+$/.test(code);
  const copy = new Error(
    isHarmless(message, url) ? message : hasCode ? code : 'The message is left out, since it may quote the URL.',
    cause === undefined || depth === MAX_DEPTH ? undefined : { cause: scrubbed(cause, url, depth + 1) },
  );
  if (isHarmless(name, '')) copy.name = name;
  return hasCode ? Object.assign(copy, { code }) : copy;
}
