/** `#game=NAME&OPTION=VALUE`: a game on the board. */

import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { Board } from "../board/board";
import { SecretQuestion } from "../board/pages";
import { CommandSheet } from "../draw/replies";
import type { Change, Playing } from "../engine/protocol";
import { warnOfTrouble } from "../engine/shell";
import { prefetchMeanings } from "../engine/site";
import { titleOf } from "../page/format";
import { Icon, IconButton } from "../page/icons";
import { Loading, offerLink, Refusal, Working } from "../page/notices";
import { useObserved } from "../page/observed";
import { player } from "../page/player";
import { address, type Fields, leave, type Route, remember } from "../page/route";
import { text } from "../page/text";
import { disk } from "../storage/disk";

/** The link to a game like `playing`, which for a daily puzzle is that puzzle. */
export function linkTo({ game, stored, is_assisted }: Omit<Playing, "id" | "quiz">): Fields {
  return { game, ...(stored.date && { date: stored.date }), ...(is_assisted && { assist: "" }) };
}

function opening({ fields, memo }: Route): Change {
  if (memo.game) return { kind: "resume", data: memo.game };
  const options = [...fields].filter(([name]) => name !== "game");
  return { kind: "play", data: { game: fields.get("game") ?? "", options } };
}

/** Opens the game. Gives why it cannot be, or nothing. */
async function open(route: Route): Promise<string> {
  let failure = "";
  const isDone = await player.send(opening(route), (message) => {
    if (message.kind === "failure") failure = message.data.text;
    else warnOfTrouble(message);
  });
  // A game without a move gives way to a later one, and one that the browser would not store is gone.
  if (failure && isDone && route.memo.game) return open({ ...route, memo: {} });
  return failure || (isDone ? "" : text.work.stopped);
}

export function GamePlace({ route }: { route: Route }): VNode {
  const [state, work] = [useObserved(player.state), useObserved(player.work)];
  const [failure, setFailure] = useState<string | undefined>(undefined);
  const [showsStatistics, setShowsStatistics] = useState(false);
  const playing = failure === "" && state?.screen ? state.playing : null;

  useLayoutEffect(() => {
    void open(route).then(setFailure);
    return () => {
      if (player.state.value?.screen) player.press({ kind: "leave" });
    };
  }, []);

  const [firstKey, setFirstKey] = useState<string | undefined>(undefined);
  useLayoutEffect(() => {
    if (!playing) return;
    prefetchMeanings();
    const isFirst = (firstKey ?? playing.stored.key) === playing.stored.key;
    setFirstKey(firstKey ?? playing.stored.key);
    // `daily` would mean another puzzle tomorrow.
    remember(isFirst && !route.fields.has("daily") ? [...route.fields] : linkTo(playing), { game: playing.stored });
    document.title = `${titleOf(playing.game)} · wordsh`;
  }, [playing?.stored.key]);

  // Another tab may have played on in this game. Resuming writes, so two tabs must not do it to each other's news.
  useEffect(() => {
    let seen = disk.news.value;
    const catchUp = async (): Promise<void> => {
      await disk.settled;
      if (playing && seen !== disk.news.value) void player.send({ kind: "resume", data: playing.stored }, () => {});
      seen = disk.news.value;
    };
    addEventListener("focus", catchUp);
    return () => removeEventListener("focus", catchUp);
  }, [playing?.stored.key]);

  const isLeft = failure === "" && !state?.screen && !state?.is_secret;
  useLayoutEffect(() => {
    if (isLeft && !player.isBusy) leave();
  }, [isLeft, state]);

  if (failure) return <Refusal cause={failure} />;
  if (failure === undefined || !state || isLeft) {
    return work && state ? (
      <div class="standby">
        <Working progress={work.progress} onStop={() => player.stop()} />
      </div>
    ) : (
      <Loading />
    );
  }
  if (!state.screen) {
    return <SecretQuestion question={state.prompt ?? ""} answer={(data) => void player.send({ kind: "line", data })} />;
  }
  const invitation = playing?.id && address({ game: playing.game, id: playing.id });
  return (
    <>
      <Board
        shell={player}
        screen={state.screen}
        onBack={leave}
        tools={
          !playing?.is_assisted && (
            <IconButton icon="statistics" label={text.today.statistics} onClick={() => setShowsStatistics(true)} />
          )
        }
        afterwards={
          invitation && (
            <button type="button" class="button" onClick={() => offerLink(invitation, text.board.invited)}>
              <Icon name="link" />
              {text.board.invite}
            </button>
          )
        }
      />
      {showsStatistics && playing && (
        <CommandSheet
          title={text.today.statistics}
          shell={player}
          command={[":stats", playing.game]}
          onClose={() => setShowsStatistics(false)}
        />
      )}
    </>
  );
}
