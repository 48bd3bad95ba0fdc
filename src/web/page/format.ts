/** Names and dates as people read them. */

import { text } from "./text";

export function capitalised(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** `spelling-bee` as "Spelling Bee". */
export function titleOf(name: string): string {
  return name
    .toLowerCase()
    .split("-")
    .map((word) => (word === "and" ? word : capitalised(word)))
    .join(" ");
}

/** A date of the form 2026-12-01. */
export function dayOf(date: string, style: Intl.DateTimeFormatOptions = { month: "long", day: "numeric" }): string {
  const language = navigator.languages.find((own) => own.startsWith(text.language)) ?? text.language;
  return new Date(`${date}T12:00`).toLocaleDateString(language, style);
}

/** The class names that are given. */
export function classes(...names: (string | false | null | undefined)[]): string {
  return names.filter(Boolean).join(" ");
}

export function messageOf(cause: unknown): string {
  return cause instanceof Error ? cause.message : String(cause);
}
