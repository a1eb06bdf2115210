import type { VNode } from 'preact';
import { hashOf } from '../../ui/address.js';
import { inputsOf } from '../../ui/memory.js';

export function CheckWorkLink({ cipher }: { cipher: string }): VNode {
  return (
    <p>
      <a href={hashOf({ view: 'check', settings: { cipher, ...inputsOf(cipher) } })}>
        Check your own program on these inputs
      </a>
    </p>
  );
}
