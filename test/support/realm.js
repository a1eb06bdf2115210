async function otherUint8Array() {
  if (typeof document === 'undefined')
    return (await import(/* @vite-ignore */ 'node:vm')).runInNewContext('Uint8Array');
  return document.body.appendChild(document.createElement('iframe')).contentWindow.Uint8Array;
}

const Foreign = await otherUint8Array();

/** A copy for which `instanceof Uint8Array` is false. */
export const foreignCopy = (bytes) => new Foreign(bytes);
