import type { VNode } from 'preact';

export interface Bar {
  readonly name: string;
  readonly megabytesPerSecond: number;
  /** Small print under the name. */
  readonly detail?: string;
}

/** A bar chart of speeds, in which `most` fills the width. */
export function Bars({ title, speeds, most }: { title: string; speeds: readonly Bar[]; most: number }): VNode {
  return (
    <table class="bars">
      <caption>{title}</caption>
      <tbody>
        {speeds.map(({ name, megabytesPerSecond, detail }) => (
          <tr key={name}>
            <th scope="row">
              {name} {detail && <small>{detail}</small>}
            </th>
            <td>
              <div style={{ width: `${(100 * megabytesPerSecond) / most}%` }} />
            </td>
            <td>{Math.round(megabytesPerSecond).toLocaleString('en-US')} MB/s</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
