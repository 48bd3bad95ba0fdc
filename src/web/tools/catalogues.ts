/** The page's part of each language's catalogue, checked against the English. */

import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parse } from "smol-toml";
import { phrasesOf } from "../page/phrases";
import { text } from "../page/text";

const FOLDER = "../board/catalogues";

/** Each language's code and its texts. It fails if one is missing, left over, or has other blanks. */
export function catalogues(): [string, Record<string, string>][] {
  const blanks = (value: unknown): number => (typeof value === "function" ? value.length : 0);
  const english = new Map(phrasesOf(text).map(({ name, holder, key }) => [name, blanks(holder[key])]));
  return readdirSync(FOLDER).map((file) => {
    const own = parse(readFileSync(join(FOLDER, file), "utf8")).page as Record<string, string>;
    const names = new Set([...english.keys(), ...Object.keys(own)]);
    const wrong = [...names].filter(
      (name) => !own[name] || new Set(own[name].match(/\{\d\}/g)).size !== english.get(name),
    );
    if (wrong.length > 0) throw new Error(`${file} differs from page/text.ts in ${wrong.join(", ")}`);
    return [basename(file, ".toml"), own];
  });
}
