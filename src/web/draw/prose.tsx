/** Text in its tones. It only ever becomes text nodes, whoever wrote it. */

import type { VNode } from "preact";
import type { Line, Tone } from "../engine/screen";

export function toneClass(tone: Tone): string {
  if (typeof tone === "string") return tone === "plain" ? "" : tone;
  return "tile" in tone ? `swatch c-${tone.tile}` : `dot c-${tone.peg}`;
}

/** A message, with what it has in backticks shown as something to type. */
export function Prose({ text }: { text: string }): VNode {
  return <>{text.split(/`([^`\n]+)`/).map((piece, at) => (at % 2 ? <code key={at}>{piece}</code> : piece))}</>;
}

export function Tones({ line }: { line: Line }): VNode {
  return (
    <>
      {line.map(([tone, text], at) => (
        <span key={at} class={toneClass(tone)}>
          {text}
        </span>
      ))}
    </>
  );
}
