/** The live board of any game, drawn from a shell's screen alone. */

import type { ComponentChildren, VNode } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Prose, Tones, toneClass } from "../draw/prose";
import { isFamiliar, Surroundings, spokenRow } from "../draw/tiles";
import type { Action, Game, Press, Screen } from "../engine/screen";
import type { Shell } from "../engine/shell";
import { capitalised, classes, dayOf, titleOf } from "../page/format";
import { hasIcon, Icon, IconButton } from "../page/icons";
import { Working } from "../page/notices";
import { useObserved } from "../page/observed";
import { text } from "../page/text";
import { warn } from "../page/warnings";
import { copy } from "../storage/device";
import { AdviceView } from "./advice";
import { EndingView } from "./ending";
import { EntryLine, Keyboard } from "./keyboard";
import { pressOf } from "./keys";
import { MenuView, PageSheet } from "./pages";
import { Stage } from "./stage";

/** As in `tiles.css`. */
const TURN_MS = 420;
const STAGGER_MS = 110;

/** The header has the rules and the statistics, the page has its own menu, and a tap does what these keys do. */
const NOT_BUTTONS: Press["kind"][] = ["help", "statistics", "menu", "leave", "arrow", "char"];

type Props = {
  shell: Shell;
  screen: Screen;
  onBack?(): void;
  /** More buttons for the header. */
  tools?: ComponentChildren;
  /** What follows the caption, such as a button that says the word. */
  underCaption?: ComponentChildren;
  /** More things to do at the end of a game. */
  afterwards?: ComponentChildren;
};

const gridsOf = (game: Game | undefined) => game?.parts.find((part) => part.kind === "grids")?.data ?? [];

/** What a screen reader is told of the latest move. */
function latestMove(game: Game): string {
  const rows = gridsOf(game).flatMap((grid, at, all) => {
    const row = grid.rows[grid.rows_in_use - (game.ending ? 1 : 2)];
    const said = row?.tiles[0]?.text ? spokenRow(row.tiles, game.marks, row.beside) : "";
    return said ? [all.length > 1 ? `${text.board.board(at + 1)}: ${said}` : said] : [];
  });
  const parts = game.parts.flatMap((part) => {
    if (part.kind === "mask")
      return part.data.map((word) => word.map((tile) => tile.text || text.board.blank).join(" "));
    if (part.kind === "cells")
      return spokenRow(
        part.data.rows.flat().filter((tile) => tile.has_cursor),
        null,
      );
    return part.kind === "gallows" ? part.data.label : [];
  });
  return [...rows, ...parts, game.ending?.result[1]].filter(Boolean).join(". ");
}

function Message({ screen, game }: { screen: Screen; game: Game }): VNode {
  const { touch: guidance, legend, is_familiar } = game.guidance;
  const showsLegend = !screen.notice && (!is_familiar || screen.palette !== "standard");
  return (
    <div class="message">
      <p role="status" class={classes(screen.notice && `notice ${toneClass(screen.notice[0])}`)}>
        <Prose text={screen.notice?.[1] ?? guidance} />
      </p>
      {showsLegend &&
        legend.map(({ key, colour, sign, meaning }) => (
          <span class="legend" key={key}>
            <span class={`tile filled c-${colour}`} data-sign={sign} data-familiar={isFamiliar(sign) || undefined} />
            {meaning}
          </span>
        ))}
    </div>
  );
}

function Actions({
  actions,
  press,
  children,
}: {
  actions: Action[];
  press(press: Press): void;
  children?: ComponentChildren;
}): VNode {
  return (
    <div class="actions">
      {actions.map(({ label, press: action }) => (
        <button
          key={label}
          type="button"
          class={`button ${action.kind === "enter" ? "primary" : ""}`}
          data-press={action.kind}
          onClick={() => press(action)}
        >
          {action.kind !== "enter" && hasIcon(action.kind) && <Icon name={action.kind} />}
          {capitalised(label)}
        </button>
      ))}
      {children}
    </div>
  );
}

/** Gives the shell the real keyboard and the clipboard, and tells it when tiles have turned. */
function useDevice(shell: Shell, screen: Screen, game: Game | undefined, focus: () => void): void {
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const shown = shell.state.value?.screen;
      const press = shown && pressOf(event, shown);
      if (!press) return;
      event.preventDefault();
      // Otherwise the Enter that follows would go to the button that was used last.
      focus();
      shell.press(press);
    };
    const onPaste = (event: ClipboardEvent): void => {
      const pasted = event.clipboardData?.getData("text/plain");
      const isElsewhere = event.target instanceof Element && event.target.closest("dialog, input, textarea, .editor");
      if (pasted && !isElsewhere) shell.press({ kind: "paste", data: pasted });
    };
    document.addEventListener("keydown", onKey);
    document.addEventListener("paste", onPaste);
    return () => {
      document.removeEventListener("keydown", onKey);
      document.removeEventListener("paste", onPaste);
    };
  }, [shell]);

  const [grid] = gridsOf(game);
  useEffect(() => {
    if (!game?.is_turning) return;
    const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const time = TURN_MS + STAGGER_MS * ((grid?.rows[0]?.tiles.length ?? 1) - 1);
    const timer = setTimeout(() => shell.press({ kind: "turned" }), isStill ? 0 : time);
    return () => clearTimeout(timer);
  }, [game?.is_turning, grid?.rows_in_use]);

  useLayoutEffect(() => {
    if (screen.clipboard) void copy(screen.clipboard).then((isCopied) => isCopied || warn(text.board.notCopied));
  }, [screen.clipboard]);
}

export function Board({ shell, screen, onBack, tools, underCaption, afterwards }: Props): VNode {
  const root = useRef<HTMLDivElement>(null);
  const work = useObserved(shell.work);
  // A page lies over the game as it last was.
  const beneath = useRef<Screen | undefined>(undefined);
  if (screen.content.kind !== "page") beneath.current = screen;
  const shown = beneath.current ?? screen;
  const game = shown.content.kind === "game" ? shown.content.data : undefined;
  const focus = (): void => root.current?.querySelector<HTMLElement>(".stage")?.focus({ preventScroll: true });
  const press = (pressed: Press): void => shell.press(pressed);
  const surroundings = useMemo(() => ({ marks: game?.marks, press }), [shell, JSON.stringify(game?.marks)]);
  useDevice(shell, screen, game, focus);

  const actions = shown.actions.filter((action) => !NOT_BUTTONS.includes(action.press.kind));
  const cells = game?.parts.find((part) => part.kind === "cells")?.data;
  // A move of places is picked, so it needs no keys, and a line only for what a real keyboard types.
  const isPicked = cells?.is_labelled && game?.keyboard.length === 0;
  const showsEntry = !isPicked || (game?.entry?.text && !cells.rows.flat().some((tile) => tile.is_picked));
  const inPlay = actions.filter((action) => action.press.kind !== "enter" || isPicked || !cells);
  const note = (words: string): string => (/^\d{4}-\d\d-\d\d$/.test(words) ? dayOf(words) : capitalised(words));
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only keeps a click from taking the keys away.
    <div
      ref={root}
      class={classes("board", game?.ending && "is-over", (game?.advice || game?.ending) && "has-panel")}
      lang={screen.language}
      data-palette={screen.palette}
      onMouseDown={(event) => {
        if (event.target instanceof Element && event.target.closest("button")) event.preventDefault();
      }}
    >
      <header class="place-bar">
        {onBack && <IconButton icon="back" label={text.page.back} onClick={onBack} />}
        <div class="heading">
          <h1 translate={false}>{game ? titleOf(game.title) : text.today.games}</h1>
          <p class="faint">{game?.notes.map(note).join(" · ")}</p>
        </div>
        {tools}
        <IconButton icon="help" label={text.board.rules} onClick={() => press({ kind: "help" })} />
      </header>
      <Surroundings.Provider value={surroundings}>
        {shown.content.kind === "menu" && <MenuView {...shown.content.data} notice={shown.notice?.[1]} press={press} />}
        {game && (
          <div class="table">
            <div class="caption" aria-live="polite">
              {game.caption.map((line, at) => (
                <p key={at}>
                  <Tones line={line} />
                </p>
              ))}
              {underCaption}
              {game.clues.map((clue) => (
                <p key={clue} class="clue">
                  <Icon name="clue" />
                  {clue}
                </p>
              ))}
            </div>
            <Stage game={game} isHelping={shell.state.value?.playing?.is_assisted ?? false} />
            <div class="prompt">
              {game.entry && showsEntry && (
                <EntryLine entry={game.entry} press={press} isSettled={() => !shell.isBusy} />
              )}
              {work ? (
                <Working progress={work.progress} onStop={() => shell.stop()} />
              ) : (
                <Message screen={shown} game={game} />
              )}
            </div>
            {game.ending ? (
              <EndingView ending={game.ending} shell={shell}>
                <Actions actions={actions} press={press}>
                  {game.ending.share.length > 0 && afterwards}
                </Actions>
              </EndingView>
            ) : (
              <>
                {game.advice && <AdviceView advice={game.advice} shell={shell} press={press} />}
                <div class="controls">
                  <Actions actions={inPlay} press={press} />
                  {!isPicked && <Keyboard game={game} press={press} />}
                </div>
              </>
            )}
            <p class="unseen" aria-live="polite">
              {latestMove(game)}
            </p>
          </div>
        )}
      </Surroundings.Provider>
      {screen.content.kind === "page" && (
        <PageSheet {...screen.content.data} title={titleOf(game?.title ?? "wordsh")} press={press} />
      )}
    </div>
  );
}
