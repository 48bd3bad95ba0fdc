/** The teacher's list: taking it in, showing how it was read, and correcting that. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Handout, Reading } from "../engine/classroom";
import type { Bytes } from "../engine/protocol";
import { LANGUAGES, nameOfLanguage } from "../page/language";
import { text } from "../page/text";
import { warn } from "../page/warnings";
import { bytesOf, chooseFiles, readNote, writeNote } from "../storage/device";
import { disk } from "../storage/disk";
import { Button, Choice, Said } from "./parts";

const FOLDER = "/class/";
const LARGEST_MB = 20;
const FIRST_ROWS = 5;

/** The name of a file in the class's folder, and the options of `load` that it is read with. */
export type Source = { name: string; options: Record<string, string> };

export const lastSource = (): Source | undefined => readNote<Source>("localStorage", "class-list");

export function loading({ name, options }: Source): string[] {
  const given = Object.entries(options).filter(([, value]) => value);
  return [":load", FOLDER + name, ...given.map(([option, value]) => `--${option}=${value}`)];
}

export function keepSource(source: Source | undefined): void {
  const last = lastSource();
  if (last && last.name !== source?.name) disk.write(FOLDER + last.name, undefined);
  writeNote("localStorage", "class-list", source);
}

function sourceOf(name: string, contents: Bytes | string): Source {
  const plain = name.replace(/[/\\"]/g, " ");
  disk.write(FOLDER + plain, contents);
  return { name: plain, options: { language: text.language === "en" ? "" : text.language } };
}

export async function openList(file: File | undefined, take: (source: Source) => void): Promise<void> {
  if (!file) return;
  if (file.size > LARGEST_MB << 20) return warn(text.shell.tooLarge(file.name, LARGEST_MB));
  await bytesOf(file).then(
    (bytes) => take(sourceOf(file.name, bytes)),
    () => warn(text.shell.unreadable(file.name)),
  );
}

export function ListForm({ take }: { take(source: Source): void }): VNode {
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    const values = new FormData(event.target as HTMLFormElement);
    const name = String(values.get("name")).trim() || text.list.usualName;
    take(sourceOf(`${name}.txt`, String(values.get("words"))));
  };
  return (
    <form class="start" onSubmit={submit}>
      <div class="drop">
        <Button icon="open" onClick={() => chooseFiles(([file]) => openList(file, take))}>
          {text.shell.open}
        </Button>
        <p class="faint">{text.list.drop}</p>
      </div>
      <label class="field stacked">
        <strong>{text.list.paste}</strong>
        <textarea name="words" rows={6} required placeholder={text.list.sample} spellcheck={false} dir="auto" />
      </label>
      <label class="field">
        <strong class="card-text">{text.list.name}</strong>
        <input name="name" placeholder={text.list.usualName} autocomplete="off" />
      </label>
      <button type="submit" class="button primary">
        {text.list.use}
      </button>
    </form>
  );
}

export function Preview({ handout: { entries }, reading }: { handout: Handout; reading: Reading }): VNode {
  const [showsAll, setShowsAll] = useState(false);
  const clues = entries.filter(([, clue]) => clue).length;
  // An entry of several words is only left out of some games, and each of those says so.
  const skips = reading.skips.filter(({ example }) => !entries.some(([entry]) => entry === example));
  return (
    <>
      <p role="status">{text.list.counts(entries.length, clues)}</p>
      <table class="entries" translate={false}>
        <thead>
          <tr>
            <th>{text.list.entry}</th>
            {clues > 0 && <th>{text.list.clue}</th>}
          </tr>
        </thead>
        <tbody>
          {entries.slice(0, showsAll ? undefined : FIRST_ROWS).map(([entry, clue]) => (
            <tr key={entry}>
              <td dir="auto">{entry}</td>
              {clues > 0 && <td dir="auto">{clue}</td>}
            </tr>
          ))}
        </tbody>
      </table>
      {!showsAll && entries.length > FIRST_ROWS && (
        <button type="button" class="link" onClick={() => setShowsAll(true)}>
          {text.today.more(entries.length - FIRST_ROWS)}
        </button>
      )}
      {skips.map(({ count, reason, example }) => (
        <Said key={reason} kind="warning">
          {text.list.skipped(count, reason, example)}
        </Said>
      ))}
    </>
  );
}

type Props = { source: Source; reading: Reading | undefined; change(source: Source): void };

/** The options of `load`. Each shows its own name, since that is what a refusal's advice uses. */
export function Corrections({ source, reading, change }: Props): VNode {
  const words = text.list;
  const set = (option: string, value: string): void =>
    change({ ...source, options: { ...source.options, [option]: value } });
  const choice = (option: string, name: string, choices: [string, string][]): VNode => (
    <Choice
      name={name}
      note={`--${option}`}
      value={source.options[option] ?? ""}
      choices={[["", words.automatic], ...choices]}
      onChange={(value) => set(option, value)}
    />
  );
  const known = reading?.columns ?? [];
  const columns = Array.from({ length: known.at(-1)?.number ?? 6 }, (_, at): [string, string] => {
    const column = known.find(({ number }) => number === at + 1);
    return [String(at + 1), [at + 1, column?.name || column?.example].filter(Boolean).join(": ")];
  });
  const sheets = reading?.sheets.length ? reading.sheets : /\.(xlsx|ods)$/i.test(source.name) ? [..."123456"] : [];
  // It opens when the list cannot be read, and stays open while that is mended.
  const [isOpen, setOpen] = useState(false);
  return (
    <details open={isOpen || !reading} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{words.correct}</summary>
      <p class="faint">{reading?.notes.join(" ")}</p>
      {sheets.length > 1 &&
        choice(
          "sheet",
          words.sheet,
          sheets.map((name) => [name, name]),
        )}
      {choice("header", words.header, [
        ["yes", words.yes],
        ["no", words.no],
      ])}
      {choice("column", words.column, [...columns, ["line", words.wholeLine]])}
      {choice("clues", words.clues, [...columns, ["none", words.none]])}
      <label class="field">
        <span class="card-text">
          <strong>{words.separator}</strong>
          <span class="faint">--separator</span>
        </span>
        <input
          list="separators"
          placeholder={words.automatic}
          autocapitalize="none"
          defaultValue={source.options.separator}
          onChange={(event) => set("separator", event.currentTarget.value)}
        />
        <datalist id="separators">
          {["tab", "space", ",", ";", "-", ":", "="].map((mark) => (
            <option key={mark} value={mark} />
          ))}
        </datalist>
      </label>
      {choice("pairs", words.pairs, [["true", words.yes]])}
      {choice("phrases", words.phrases, [["true", words.yes]])}
      {choice(
        "language",
        text.settings.language[0] ?? "",
        LANGUAGES.map((code) => [code, nameOfLanguage(code)]),
      )}
    </details>
  );
}
