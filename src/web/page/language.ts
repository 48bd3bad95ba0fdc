/** The language of the page's own words, which follows the shell's setting. */

import { site } from "../engine/site";
import { readNote, writeNote } from "../storage/device";
import { capitalised } from "./format";
import { Observed } from "./observed";
import { phrasesOf } from "./phrases";
import { text } from "./text";

/** The languages that have a word list and a catalogue. */
export const LANGUAGES = ["en", "de", "es", "fr", "it", "nl", "pt"];

/** The language that the page is in. */
export const spoken = new Observed(text.language);

const english = phrasesOf(text).map((phrase) => ({ ...phrase, value: phrase.holder[phrase.key] }));
let wanted = text.language;

export function nameOfLanguage(code: string): string {
  return capitalised(new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code);
}

/** Puts the page into the language of this `code`. It stays as it is if that cannot be had. */
export async function speak(code = readNote<string>("localStorage", "language") ?? "en"): Promise<void> {
  const address = Object.hasOwn(site.catalogues, code) ? site.catalogues[code] : undefined;
  const language = address ? code : "en";
  if (language === wanted) return;
  wanted = language;
  const fetched = address ? fetch(address).then((response) => response.json()) : Promise.resolve({});
  const catalogue: Record<string, string> | undefined = await fetched.catch(() => undefined);
  if (language !== wanted) return;
  if (!catalogue) wanted = text.language;
  if (!catalogue) return;
  for (const { name, holder, key, value } of english) {
    const own = catalogue[name];
    const filled = (...values: unknown[]): unknown => own?.replace(/\{(\d)\}/g, (_, at) => String(values[at]));
    holder[key] = own === undefined ? value : typeof value === "function" ? filled : own;
  }
  text.language = document.documentElement.lang = language;
  writeNote("localStorage", "language", language);
  spoken.set(language);
}
