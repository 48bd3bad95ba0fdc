/** Taking pupils' codes and files in, and the grid that they make. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Attempt, Grid, Imported, Marked } from "../engine/classroom";
import type { Bytes } from "../engine/protocol";
import { titleOf } from "../page/format";
import { useLoaded } from "../page/loaded";
import { useObserved } from "../page/observed";
import { text } from "../page/text";
import { bytesOf, chooseFiles, download } from "../storage/device";
import { disk } from "../storage/disk";
import { report, withFiles, written } from "./desk";
import { Button, Choice, Said, useAttempt } from "./parts";

/** How many wrong spellings of one entry are named. */
const MOST_NAMED = 3;

export function Mark({ answer }: { answer: Marked }): VNode {
  const kind = !answer.won ? "missed" : answer.helped ? "helped" : "right";
  return (
    <span class={`mark ${kind}`} role="img" aria-label={text.results.marks[kind]} title={text.results.marks[kind]}>
      {{ right: "✓", helped: "(✓)", missed: "✗" }[kind]}
    </span>
  );
}

function Attempts({ title, grid, rows }: { title: string; grid: Grid; rows: Attempt[] }): VNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <section class="marks" tabIndex={0} aria-label={`${grid.list}, ${grid.game}: ${title}`}>
      <table translate={false}>
        <thead>
          <tr>
            <th>{title}</th>
            <th>{text.results.marks.right}</th>
            {grid.entries.map(({ entry }) => (
              <th key={entry}>{entry}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ player, attempt, right, played, cells }) => (
            <tr key={`${player} ${attempt}`}>
              <th scope="row">{player ?? "–"}</th>
              <td>{`${right}/${played}`}</td>
              {cells.map((answer, at) => (
                <td key={at} class={answer && !answer.won ? "slip" : undefined}>
                  {answer && <Mark answer={answer} />} {answer?.won === false && answer.wrong.at(-1)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

function GridView({ grid }: { grid: Grid }): VNode {
  const hardest = grid.entries.filter(({ missed }) => missed > 0).toSorted((one, other) => other.missed - one.missed);
  return (
    <>
      <h3>{`${grid.list} · ${titleOf(grid.game)}`}</h3>
      {grid.first.length > 0 && <Attempts title={text.results.first} grid={grid} rows={grid.first} />}
      {grid.retries.length > 0 && <Attempts title={text.results.retries} grid={grid} rows={grid.retries} />}
      {hardest.length > 0 && (
        <table class="entries">
          <thead>
            <tr>
              <th>{text.results.hardest}</th>
              <th>{text.results.marks.missed}</th>
              <th>{text.results.typed}</th>
            </tr>
          </thead>
          <tbody translate={false}>
            {hardest.map(({ entry, missed, played, misspellings }) => (
              <tr key={entry}>
                <td>{entry}</td>
                <td>{`${missed}/${played}`}</td>
                <td>
                  {misspellings
                    .slice(0, MOST_NAMED)
                    .map(([word, times]) => (times > 1 ? `${word} ×${times}` : word))
                    .join(", ")}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </>
  );
}

export function Results(): VNode {
  const [imported, setImported] = useState<Imported | undefined>(undefined);
  const [chosen, choose] = useState<string | undefined>(undefined);
  const [since, setSince] = useState("");
  const [attempt, failure] = useAttempt();
  const sinceThen = since ? ["--since", since] : [];
  const shown = useLoaded(
    () => report<{ grids: Grid[] }>([":results", ...sinceThen]),
    [imported, since, useObserved(disk.news)],
  );
  const grids = shown instanceof Error ? [] : (shown?.grids ?? []);
  const lists = [...new Set(grids.map(({ list }) => list))].reverse();
  // The latest list, unless another or all are chosen.
  const list = chosen === "" || lists.includes(chosen ?? "") ? chosen : lists[0];
  const command = [":results", ...sinceThen, ...(list ? [`--list=${list}`] : [])];

  const take = async (files: [string, Bytes | string][]): Promise<void> => {
    setImported(undefined);
    const read = await withFiles(files, async (paths) => {
      const read = await report<Imported>([":results", "--import", ...paths], { warnings: [] });
      return { ...read, refused: read.refused.map((line) => line.replace(/^\/[^/]*\//, "")) };
    });
    setImported(read);
    choose(undefined);
  };
  // Numbered, since two pupils' files may have one name.
  const open = (files: File[]): void =>
    attempt(async () =>
      take(
        await Promise.all(
          files.map(async (file, at) => [`${at + 1} ${file.name}`, await bytesOf(file)] as [string, Bytes]),
        ),
      ),
    );
  const paste = (event: SubmitEvent): void => {
    event.preventDefault();
    attempt(() => take([[text.results.pasted, String(new FormData(event.target as HTMLFormElement).get("codes"))]]));
  };
  const save = (option: string, name: string): void =>
    attempt(async () => download(name, await written([...command, option], name)));
  return (
    <>
      <form
        class="panel start"
        onSubmit={paste}
        onDrop={(event) => {
          if (!event.dataTransfer?.files.length) return;
          event.preventDefault();
          event.stopPropagation();
          open([...event.dataTransfer.files]);
        }}
      >
        <label class="field stacked">
          <strong>{text.results.codes[0]}</strong>
          <span class="faint">{text.results.codes[1]}</span>
          <textarea name="codes" rows={4} required placeholder="WS1-…" spellcheck={false} />
        </label>
        <div class="actions">
          <button type="submit" class="button primary">
            {text.results.add}
          </button>
          <Button icon="open" onClick={() => chooseFiles(open, { multiple: true })}>
            {text.results.open}
          </Button>
        </div>
        <p role="status">{imported && text.results.added(imported.sittings, imported.imported)}</p>
        {imported?.refused.map((line) => (
          <Said key={line} kind="warning">
            {line}
          </Said>
        ))}
        {failure && <Said kind="failure">{failure}</Said>}
      </form>
      {shown instanceof Error && <Said kind="failure">{shown.message}</Said>}
      {(grids.length > 0 || since) && (
        <div class="panel wide">
          <div class="filters">
            <Choice
              name={text.results.list}
              value={list ?? ""}
              choices={[...lists.map((name): [string, string] => [name, name]), ["", text.results.all]]}
              onChange={choose}
            />
            <label class="field">
              <strong class="card-text">{text.results.since}</strong>
              <input
                type="date"
                min="1000-01-01"
                onChange={(event) => setSince(event.currentTarget.validity.valid ? event.currentTarget.value : "")}
              />
            </label>
          </div>
          {grids.map((grid) => (!list || grid.list === list) && <GridView key={grid.list + grid.game} grid={grid} />)}
          <div class="actions">
            <Button icon="download" onClick={() => save("--csv", "results.csv")}>
              {text.results.csv}
            </Button>
            <Button icon="download" onClick={() => save("--export", "results.json")}>
              {text.settings.export}
            </Button>
          </div>
        </div>
      )}
    </>
  );
}
