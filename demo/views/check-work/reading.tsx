// Each pasted line, beside what it was taken for.
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { useStored } from '../../ui/storage.js';
import { type ReadLine, ROLES, type Role } from '../../work/roles.js';

/** The roles that the student picked, by line. Each holds only while that line keeps its place and its text. */
export function useChosenRoles(text: string): [chosen: readonly Role[], choose: (line: ReadLine, role: Role) => void] {
  const [json, setJson] = useStored('roles');
  const picked: Record<string, Role> = useMemo(() => JSON.parse(json || '{}'), [json]);
  const chosen = useMemo(() => text.split(/\r\n?|\n/).map((line, index) => picked[`${index} ${line}`]), [text, picked]);
  return [chosen, (line, role) => setJson(JSON.stringify({ ...picked, [`${line.index} ${line.text}`]: role }))];
}

interface ReadingProps {
  readonly lines: readonly ReadLine[];
  /** The line of the first wrong value. */
  readonly marked: ReadLine | undefined;
  choose(line: ReadLine, role: Role): void;
}

export function Reading({ lines, marked, choose }: ReadingProps): VNode {
  return (
    <ol class="reading">
      {lines
        .filter(({ text }) => text.trim() !== '')
        .map((line) => (
          <li key={line.index} class={`${line === marked ? 'marked' : ''} ${line.role ?? 'ignored'}-line`}>
            <span class="note">{line.index + 1}</span>
            {line.role ? (
              <select
                aria-label={`Line ${line.index + 1} is read as`}
                value={line.role}
                onChange={({ currentTarget }) => choose(line, currentTarget.value as Role)}
              >
                {ROLES.map((role) => (
                  <option key={role}>{role}</option>
                ))}
              </select>
            ) : (
              <span class="note">ignored</span>
            )}
            <code>{line.text}</code>
          </li>
        ))}
    </ol>
  );
}
