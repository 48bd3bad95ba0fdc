/** Messages that belong to no place. */

import { Observed } from "./observed";

const NOTE_MS = 3000;

/** Each stays until it is dismissed. */
export const warnings = new Observed<string[]>([]);
/** This goes by itself. */
export const note = new Observed("");

export function warn(warning: string): void {
  if (!warnings.value.includes(warning)) warnings.set([...warnings.value, warning]);
}

export function dismiss(warning: string): void {
  warnings.set(warnings.value.filter((other) => other !== warning));
}

let timer: ReturnType<typeof setTimeout> | undefined;

export function tell(news: string): void {
  note.set(news);
  clearTimeout(timer);
  timer = setTimeout(() => note.set(""), NOTE_MS);
}
