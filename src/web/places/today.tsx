/** `#today`: the day's puzzles, the unfinished games, and every game. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { CommandSheet } from "../draw/replies";
import type { Daily, Listed, Overview, Summary } from "../engine/protocol";
import { capitalised, dayOf } from "../page/format";
import { Icon } from "../page/icons";
import { Loading } from "../page/notices";
import { player, useOverview } from "../page/player";
import { go } from "../page/route";
import { text } from "../page/text";
import { GameCard } from "./cards";
import { linkTo } from "./game";
import { LanguageOffer } from "./offer";
import { StartSheet } from "./start";

/** How many of the day's puzzles, and of the unfinished games, are shown at first. */
const FIRST_DAILIES = 9;
const FIRST_UNFINISHED = 3;

function Cards({ first, class: look, cards }: { first: number; class: string; cards: VNode[] }): VNode {
  const [showsAll, setShowsAll] = useState(false);
  return (
    <>
      <ul class={`cards ${look}`}>{showsAll ? cards : cards.slice(0, first)}</ul>
      {!showsAll && cards.length > first && (
        <button type="button" class="link more" onClick={() => setShowsAll(true)}>
          {text.today.more(cards.length - first)}
        </button>
      )}
    </>
  );
}

/** Guessing games take turns with twice as many puzzles, which differ more from one another. */
function dailyCards({ today, games }: Overview): VNode[] {
  const listed = ({ game }: Daily): Listed | undefined => games.find(({ name }) => name === game);
  const isPuzzle = (daily: Daily): boolean => listed(daily)?.puzzle_option === "puzzle";
  const turn = (daily: Daily): number => {
    const alike = today.filter((other) => isPuzzle(other) === isPuzzle(daily));
    return daily.progress === "new" ? alike.indexOf(daily) * (isPuzzle(daily) ? 1 : 2) : 0;
  };
  return today
    .toSorted((one, other) => turn(one) - turn(other))
    .map((daily) => (
      <GameCard
        key={daily.game}
        game={daily.game}
        about={daily.result ? capitalised(daily.result) : (listed(daily)?.about ?? "")}
        class={`daily ${daily.progress}`}
        onClick={() => go({ game: daily.game, daily: "" })}
      >
        <span class="status">
          {daily.progress === "done" && <Icon name="check" />}
          {text.today.daily[daily.progress]}
        </span>
      </GameCard>
    ));
}

export function storedCard(game: Summary, at: number): VNode {
  const day = game.stored.date ?? game.ended?.[0];
  const about = [
    game.entries_left !== null && text.today.quiz(game.entries_left),
    game.is_assisted && text.today.elsewhere,
    day && dayOf(day),
    game.ended && capitalised(game.ended[1]),
    game.moves.slice(-4).join(" ").toUpperCase(),
  ];
  return (
    <GameCard
      key={at}
      game={game.game}
      about={about.filter(Boolean).join(" · ")}
      onClick={() => go(linkTo(game), { game: game.stored })}
    >
      <Icon name="forward" />
    </GameCard>
  );
}

export function Today(): VNode {
  const overview = useOverview();
  const [chosen, setChosen] = useState<Listed | undefined>(undefined);
  const [sheet, setSheet] = useState<"statistics" | "share" | undefined>(undefined);
  if (!overview) return <Loading />;
  const done = overview.today.filter(({ progress }) => progress === "done").length;
  const unfinished = overview.unfinished.filter((game) => game.stored.date !== overview.date);
  return (
    <div class="place">
      <LanguageOffer current={overview.settings.language} />
      <header class="intro">
        <p class="eyebrow">{dayOf(overview.date, { weekday: "long", month: "long", day: "numeric" })}</p>
        <h1>{text.today.title}</h1>
        <p class="faint">
          {done === 0 ? text.today.fresh : text.today.done(done)}
          {done > 0 && (
            <button type="button" class="link" onClick={() => setSheet("share")}>
              {text.today.share}
            </button>
          )}
        </p>
        <button type="button" class="button small" onClick={() => setSheet("statistics")}>
          <Icon name="statistics" />
          <span>{text.today.statistics}</span>
        </button>
      </header>
      <Cards first={FIRST_DAILIES} class="dailies" cards={dailyCards(overview)} />
      {unfinished.length > 0 && (
        <>
          <h2>{text.today.unfinished}</h2>
          <Cards first={FIRST_UNFINISHED} class="unfinished" cards={unfinished.map(storedCard)} />
        </>
      )}
      <h2>{text.today.games}</h2>
      <ul class="cards games">
        {overview.games.map((game) => (
          <GameCard key={game.name} game={game.name} about={game.about} onClick={() => setChosen(game)} />
        ))}
      </ul>
      {overview.finished.length > 0 && (
        <>
          <h2>{text.today.daily.done}</h2>
          <Cards first={FIRST_UNFINISHED} class="finished" cards={overview.finished.map(storedCard)} />
        </>
      )}
      {chosen && (
        <StartSheet
          game={chosen}
          hasDaily={overview.today.some(({ game }) => game === chosen.name)}
          onClose={() => setChosen(undefined)}
        />
      )}
      {sheet === "share" && (
        <CommandSheet
          title={text.today.share}
          shell={player}
          command={[":share", "--today"]}
          canCopy
          onClose={() => setSheet(undefined)}
        />
      )}
      {sheet === "statistics" && (
        <CommandSheet
          title={text.today.statistics}
          shell={player}
          command={[":stats"]}
          next={[":stats", "--log"]}
          onClose={() => setSheet(undefined)}
        />
      )}
    </div>
  );
}
