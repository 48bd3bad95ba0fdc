/** One text of the page, and where it is held. A catalogue knows it by its `name`, such as `page.back`. */
export type Phrase = { name: string; holder: Record<string, unknown>; key: string };

/** Commands, which stay English, and what is no text. */
const UNTRANSLATED =
  /^(language|shell\.examples\.\d\.0|board\.colour|board\.keyStates\.untried|board\.keyNames\.(hint|up))$/;

/** Every text in `all`, however deep, that a catalogue translates. */
export function phrasesOf(all: object, prefix = ""): Phrase[] {
  return Object.entries(all).flatMap(([key, value]): Phrase[] => {
    const name = prefix + key;
    if (typeof value === "object") return phrasesOf(value, `${name}.`);
    return UNTRANSLATED.test(name) ? [] : [{ name, holder: all as Phrase["holder"], key }];
  });
}
