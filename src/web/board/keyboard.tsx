/** Where a move is typed: the keyboard on the screen, and the line for games that have no row for it. */

import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Entry, Game, Key, Press } from "../engine/screen";
import { classes } from "../page/format";
import { Icon } from "../page/icons";
import { text } from "../page/text";

type Props = { press(press: Press): void };

const plainKey = (letter: string): Key => ({
  text: letter,
  state: "untried",
  boards: [],
  peg: null,
  press: { kind: "letter", data: letter },
});

/** The game's keys, or digits while its feedback is typed as numbers. */
function keysOf({ keyboard, entry, marks }: Game): Key[][] {
  const takesNumbers = entry?.is_open && entry.label && (marks?.kind === "counts" || marks?.kind === "pegs");
  return takesNumbers ? [[..."01234"].map(plainKey), [..."56789 "].map(plainKey)] : keyboard;
}

function KeyView({ item, press }: Props & { item: Key }): VNode {
  const name = item.text === " " ? text.board.space : item.text;
  const states = (item.boards.length > 0 ? item.boards : [item.state]).map((state) => text.board.keyStates[state]);
  const isSplit = item.boards.length > 1 && item.state !== "untried";
  return (
    <button
      type="button"
      tabIndex={-1}
      class={classes(
        "key",
        item.peg ? `filled c-${item.peg}` : isSplit ? "split" : item.state,
        item.text === " " && "wide",
      )}
      aria-label={[name, ...states.filter(Boolean)].join(", ")}
      onClick={() => press(item.press)}
    >
      {isSplit && (
        <span class="quarters" style={{ "--across": item.boards.length > 8 ? 4 : 2 }}>
          {item.boards.map((state, at) => (
            <span key={at} class={state} />
          ))}
        </span>
      )}
      <span class="key-text">{name}</span>
    </button>
  );
}

export function Keyboard({ game, press }: Props & { game: Game }): VNode {
  const keys = keysOf(game);
  // Enter and Delete share the last row if it has room for them.
  const rows = keys.length === 0 || (keys.at(-1)?.length ?? 0) > 9 ? [...keys, []] : keys;
  const across = Math.max(...rows.map((row, at) => row.length + (at === rows.length - 1 ? 3 : 0)));
  return (
    // biome-ignore lint/a11y/useSemanticElements: it is no form.
    <div
      class={classes("keyboard", keys.length === 0 && "bare")}
      role="group"
      aria-label={text.board.keyboard}
      style={{ "--across": across }}
      translate={false}
    >
      {rows.map((row, at) => (
        <div class="keys" key={at}>
          {at === rows.length - 1 && (
            <button type="button" tabIndex={-1} class="key wide enter" onClick={() => press({ kind: "enter" })}>
              {text.board.enter}
            </button>
          )}
          {row.map((item) => (
            <KeyView key={item.text} item={item} press={press} />
          ))}
          {at === rows.length - 1 && (
            <button
              type="button"
              tabIndex={-1}
              class="key wide"
              aria-label={text.board.erase}
              onClick={() => press({ kind: "backspace" })}
            >
              <Icon name="erase" />
            </button>
          )}
        </div>
      ))}
    </div>
  );
}

const lettersOf = (typed: string): string[] => [...typed.toLowerCase()];

/** A real input, so that the device's own keyboard can be used. Its edits become presses. */
export function EntryLine({ entry, press, isSettled }: Props & { entry: Entry; isSettled(): boolean }): VNode {
  const input = useRef<HTMLInputElement>(null);
  const sent = useRef("");
  useLayoutEffect(() => {
    // While presses are on their way, the input is ahead of the screen.
    if (!input.current || !isSettled()) return;
    if (input.current.value.toLowerCase() !== entry.text.toLowerCase()) input.current.value = entry.text;
    sent.current = entry.text;
  });
  const edit = (typed: string): void => {
    const [before, after] = [lettersOf(sent.current), lettersOf(typed)];
    const differs = before.findIndex((letter, at) => letter !== after[at]);
    const same = differs < 0 ? before.length : differs;
    for (const _ of before.slice(same)) press({ kind: "backspace" });
    for (const letter of after.slice(same)) press({ kind: "letter", data: letter });
    sent.current = typed;
  };
  return (
    <form
      class={classes("entry", entry.is_refused && "refused", !entry.is_open && "closed")}
      onSubmit={(event) => {
        event.preventDefault();
        press({ kind: "enter" });
      }}
    >
      <label>
        <span class={entry.label ? "faint" : "unseen"}>{entry.label || text.board.entry}</span>
        <input
          ref={input}
          placeholder={entry.label ? "" : text.board.typeHere}
          autocomplete="off"
          autocapitalize="none"
          autocorrect="off"
          spellcheck={false}
          enterkeyhint="go"
          dir="auto"
          onInput={(event) => edit(event.currentTarget.value)}
        />
      </label>
    </form>
  );
}
