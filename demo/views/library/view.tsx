import type { VNode } from 'preact';
import { FileForm } from './file-form.js';
import { Race } from './race.js';

export function LibraryView(): VNode {
  return (
    <div class="columns">
      <FileForm />
      <Race />
    </div>
  );
}
