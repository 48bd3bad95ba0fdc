/** `#help`: choosing the puzzle from elsewhere that the board is to help with. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { TileRow } from "../draw/tiles";
import type { Listed } from "../engine/protocol";
import type { Tile } from "../engine/screen";
import { titleOf } from "../page/format";
import { Loading } from "../page/notices";
import { useOverview } from "../page/player";
import { go } from "../page/route";
import { text } from "../page/text";
import { GameCard } from "./cards";
import { StartSheet } from "./start";
import { storedCard } from "./today";

const SAMPLE_COLOURS = ["grey", "yellow", "grey", "green", "green"];

export function Help(): VNode {
  const overview = useOverview();
  const [chosen, setChosen] = useState<Listed | undefined>(undefined);
  if (!overview) return <Loading />;
  const usual = overview.games.find((game) => game.name === overview.settings.game);
  const unfinished = overview.unfinished.filter((game) => game.is_assisted).slice(0, 3);
  const cards = (isPuzzle: boolean): VNode[] =>
    overview.games
      .filter((game) => !game.is_test && (game.puzzle_option !== null) === isPuzzle)
      .map((game) => <GameCard key={game.name} game={game.name} about={game.about} onClick={() => setChosen(game)} />);
  const sample = [...text.help.sample].map(
    (letter, at): Tile => ({ text: letter, face: { filled: SAMPLE_COLOURS[at] ?? "grey" } }),
  );
  return (
    <div class="place">
      <header class="hero">
        <div aria-hidden="true">
          <TileRow tiles={sample} />
        </div>
        <h1>{text.help.title}</h1>
        <p class="faint">{text.help.about}</p>
        {usual && (
          <button
            type="button"
            class="button primary large"
            onClick={() => (usual.puzzle_option ? setChosen(usual) : go({ game: usual.name, assist: "" }))}
          >
            {text.help.begin(titleOf(usual.name))}
          </button>
        )}
      </header>
      {unfinished.length > 0 && (
        <>
          <h2>{text.today.unfinished}</h2>
          <ul class="cards unfinished">{unfinished.map(storedCard)}</ul>
        </>
      )}
      <h2>{text.help.puzzles}</h2>
      <ul class="cards games">{cards(true)}</ul>
      <h2>{text.help.guessing}</h2>
      <ul class="cards games">{cards(false)}</ul>
      {chosen && <StartSheet game={chosen} isHelping onClose={() => setChosen(undefined)} />}
    </div>
  );
}
