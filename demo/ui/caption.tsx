import type { VNode } from 'preact';

export interface Caption {
  readonly title: string;
  /** What happens, and why. */
  readonly text: string;
}

/** More than one, since the text with the most characters does not always take the most lines. */
const RESERVED = 8;

const longest = (texts: readonly string[]): string[] =>
  [...new Set(texts)].sort((a, b) => b.length - a.length).slice(0, RESERVED);

interface CaptionBoxProps {
  readonly caption: Caption;
  readonly among: readonly Caption[];
  /** Keeps a screen reader from reading it out. */
  readonly isQuiet: boolean;
}

/** The longest captions lie hidden under this one, so that the box keeps its height and the figures below stay put. */
export function CaptionBox({ caption, among, isQuiet }: CaptionBoxProps): VNode {
  const reserve = (part: keyof Caption): VNode[] =>
    longest(among.map((other) => other[part])).map((text) => (
      <div key={text} class={`reserve ${part}`} data-text={text} />
    ));
  return (
    <div class="caption" aria-live={isQuiet ? 'off' : 'polite'}>
      <h2 class="title">{caption.title}</h2>
      <p class="text">{caption.text}</p>
      {reserve('title')}
      {reserve('text')}
    </div>
  );
}
