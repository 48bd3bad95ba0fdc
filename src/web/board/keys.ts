/** What a real keyboard does on the board. */

import type { Direction, Press, Screen } from "../engine/screen";
import { text } from "../page/text";

const ARROWS: Record<string, Direction> = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right" };
const NAMED: Record<string, Press> = {
  Enter: { kind: "enter" },
  Backspace: { kind: "backspace" },
  Escape: { kind: "escape" },
};
/** A terminal gives the hint with Tab, which a page needs for moving between its controls. */
const HINT = "*";

/** The press that `event` stands for, unless the browser is to have it. */
export function pressOf(event: KeyboardEvent, screen: Screen): Press | undefined {
  const { key, target } = event;
  const isOn = (selector: string): boolean => target instanceof Element && target.closest(selector) !== null;
  if (event.isComposing || isOn("dialog") || (key !== "Escape" && isOn("input, select, textarea, .editor")))
    return undefined;
  if (isOn(".editor") || ((key === "Enter" || key === " ") && isOn("button, a, summary"))) return undefined;
  // AltGr, which types letters, is Ctrl and Alt together on Windows.
  if (event.metaKey || (event.ctrlKey && !event.altKey))
    return key.toLowerCase() === "z" ? { kind: "undo" } : undefined;
  const direction = ARROWS[key];
  if (direction)
    return !event.altKey && screen.arrows.includes(direction) ? { kind: "arrow", data: direction } : undefined;
  const keys = screen.content.kind === "game" ? screen.content.data.keyboard.flat() : [];
  if (key === HINT && !keys.some((other) => other.text === HINT)) return { kind: "hint" };
  return NAMED[key] ?? ([...key].length === 1 ? { kind: "char", data: key } : undefined);
}

/** The key that makes `press`, if one does. */
export function keyName(press: Press, shortcut: string | null): string | undefined {
  const names: Record<string, string> = text.board.keyNames;
  if (press.kind === "arrow") return names[press.data];
  return shortcut ?? names[press.kind === "char" ? "space" : press.kind];
}
