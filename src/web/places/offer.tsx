/** An offer to play in the browser's language, made until it is taken or turned down. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { site } from "../engine/site";
import { IconButton } from "../page/icons";
import { text } from "../page/text";
import { readNote, writeNote } from "../storage/device";
import { set } from "./settings";

/** Model-translated. They are here, since each is shown before its language is fetched. */
const OFFERS = new Map([
  ["de", "Auf Deutsch spielen"],
  ["es", "Jugar en español"],
  ["fr", "Jouer en français"],
  ["it", "Gioca in italiano"],
  ["nl", "Speel in het Nederlands"],
  ["pt", "Jogar em português"],
]);

export function LanguageOffer({ current }: { current: unknown }): VNode | null {
  const [isAnswered, setAnswered] = useState(() => readNote<boolean>("localStorage", "offered"));
  const code = navigator.language.slice(0, 2);
  if (isAnswered || site.isSingleFile || current !== "en" || !OFFERS.has(code)) return null;
  const answer = (isTaken: boolean): void => {
    writeNote("localStorage", "offered", true);
    setAnswered(true);
    if (isTaken) void set("language", code);
  };
  return (
    <div class="offer">
      <button type="button" class="button primary" lang={code} onClick={() => answer(true)}>
        {OFFERS.get(code)}
      </button>
      <IconButton icon="close" label={text.page.dismiss} onClick={() => answer(false)} />
    </div>
  );
}
