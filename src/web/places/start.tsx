/** A game's rules and options, before it is started or helped with. */

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Prose } from "../draw/prose";
import type { Description, Field, Listed } from "../engine/protocol";
import { capitalised, titleOf } from "../page/format";
import { player } from "../page/player";
import { go } from "../page/route";
import { Sheet } from "../page/sheet";
import { text } from "../page/text";

/** Where the secret comes from, which a game played elsewhere does not ask. */
const FOR_PLAY_ALONE = ["date", "human"];

function Control({ field: { name, control, default: usual } }: { field: Field }): VNode {
  const placeholder = String(usual ?? "");
  switch (control.kind) {
    case "switch":
      return <input type="checkbox" class="switch" name={name} defaultChecked={usual === true} />;
    case "number":
      return <input type="number" name={name} min={control.data[0]} max={control.data[1]} placeholder={placeholder} />;
    case "choice":
      return (
        <select name={name}>
          <option value="">{placeholder || text.start.usual}</option>
          {control.data.map((choice) => choice !== usual && <option key={choice}>{choice}</option>)}
        </select>
      );
    case "date":
      return <input type="date" name={name} />;
    case "text":
      return <input name={name} placeholder={placeholder} autocapitalize="none" autocomplete="off" />;
  }
}

function FieldRow({ field }: { field: Field }): VNode {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: it has one.
    <label class="field">
      <span class="card-text">
        <strong>{capitalised(field.name.replaceAll("-", " "))}</strong>
        <span class="faint">
          <Prose text={field.help} />
        </span>
      </span>
      <Control field={field} />
    </label>
  );
}

/** The options of `form` that are not as usual. */
function given(form: HTMLFormElement, fields: Field[]): [string, string][] {
  const values = new FormData(form);
  return fields.flatMap(({ name, control, default: usual }): [string, string][] => {
    const value = String(values.get(name) ?? "").trim();
    if (control.kind !== "switch") return value ? [[name, value]] : [];
    return Boolean(value) === (usual === true) ? [] : [[name, value ? "" : "false"]];
  });
}

type Props = { game: Listed; hasDaily?: boolean; isHelping?: boolean; onClose(): void };

export function StartSheet({ game, hasDaily, isHelping, onClose }: Props): VNode | null {
  const [description, setDescription] = useState<Description | undefined>(undefined);
  useEffect(() => {
    void player.ask({ kind: "describe", data: game.name }).then((found) => (found ? setDescription(found) : onClose()));
  }, []);
  if (!description) return null;
  const isOffered = ({ name }: Field): boolean => (isHelping ? !FOR_PLAY_ALONE.includes(name) : name !== "mask");
  const fields = description.options.filter(isOffered);
  const puzzle = isHelping ? fields.find(({ name }) => name === game.puzzle_option) : undefined;
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    const way = event.submitter?.getAttribute("name");
    const options = given(event.target as HTMLFormElement, fields).filter(
      ([name]) => way !== "daily" || name !== "date",
    );
    go([["game", game.name], ...(way ? [[way, ""] as [string, string]] : []), ...options]);
  };
  return (
    <Sheet title={titleOf(game.name)} onClose={onClose}>
      <form class="start" onSubmit={submit}>
        <p>
          <Prose text={description.rules} />
        </p>
        {puzzle && (
          <label class="field stacked">
            <strong>{text.help.puzzle}</strong>
            <input name={puzzle.name} required autocapitalize="none" autocomplete="off" spellcheck={false} />
            <span class="faint">
              <Prose text={puzzle.help} />
            </span>
          </label>
        )}
        <details>
          <summary>{text.start.options}</summary>
          {fields.map((field) => field !== puzzle && <FieldRow key={field.name} field={field} />)}
        </details>
        <div class="actions">
          <button type="submit" class="button primary" name={isHelping ? "assist" : undefined}>
            {isHelping ? text.help.go : text.start.newGame}
          </button>
          {hasDaily && (
            <button type="submit" class="button" name="daily">
              {text.start.daily}
            </button>
          )}
        </div>
      </form>
    </Sheet>
  );
}
