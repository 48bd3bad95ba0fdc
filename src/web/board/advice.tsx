/** The best moves and the words left: a strip on a phone, and a panel where there is room. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Prose } from "../draw/prose";
import { CommandSheet } from "../draw/replies";
import type { Advice, Press, Suggestion } from "../engine/screen";
import type { Shell } from "../engine/shell";
import { classes } from "../page/format";
import { Working } from "../page/notices";
import { useObserved } from "../page/observed";
import { Sheet } from "../page/sheet";
import { text } from "../page/text";

type Props = { advice: Advice; shell: Shell; press(press: Press): void };

function Chip({ word, figure, press }: { word: Suggestion; figure?: string; press: Props["press"] }): VNode {
  return (
    <button type="button" class={classes("chip", word.is_typed && "chosen")} onClick={() => press(word.press)}>
      <span translate={false}>{word.text}</span>
      {figure && <small>{figure}</small>}
    </button>
  );
}

/** What stands in place of the moves while there are none. */
function Waiting({ advice, shell }: Props): VNode {
  const progress = useObserved(shell.jobProgress);
  if (advice.error) {
    return (
      <p class="faint">
        <Prose text={advice.error} />
      </p>
    );
  }
  if (!shell.state.value?.screen?.job) return <p class="faint">{text.board.movesCome(advice.status)}</p>;
  return <Working progress={progress ?? { task: advice.status, done: 0, total: 0 }} onStop={() => shell.stopJob()} />;
}

function Details(props: Props & { showAll(): void }): VNode {
  const { advice, press, showAll } = props;
  return (
    <div class="advice-details">
      <h2>
        {text.board.bestMoves} {advice.moves.length > 0 && advice.status && <span class="badge">{advice.status}</span>}
      </h2>
      {advice.moves.length === 0 ? (
        <Waiting {...props} />
      ) : (
        <div class="scrolls">
          <table>
            <thead>
              <tr>
                <th>{text.board.move}</th>
                {advice.columns.map((title) => (
                  <th key={title} class="figure">
                    {title}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {advice.moves.map((move) => (
                <tr key={move.text}>
                  <td>
                    <Chip word={move} figure={move.note} press={press} />
                  </td>
                  {move.figures.map((figure, at) => (
                    <td key={at} class="figure">
                      {figure}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
      {advice.left.map(({ board, title, likeliest }) => (
        <div key={board}>
          <h2>{advice.left.length > 1 ? `${text.board.board(board)}: ${title}` : title}</h2>
          <div class="chips">
            {likeliest.slice(0, advice.left.length > 1 ? 6 : undefined).map(([word]) => (
              <Chip key={word.text} word={word} figure={word.figures[0]} press={press} />
            ))}
          </div>
        </div>
      ))}
      <button type="button" class="button small" onClick={showAll}>
        {text.board.allWords}
      </button>
    </div>
  );
}

export function AdviceView(props: Props): VNode {
  const { advice, shell, press } = props;
  const [sheet, setSheet] = useState<"details" | "all" | undefined>(undefined);
  const [only] = advice.left.length === 1 ? advice.left : [];
  const pressAndClose = (chosen: Press): void => {
    setSheet(undefined);
    press(chosen);
  };
  const close = (): void => setSheet(undefined);
  return (
    <section class="advice" aria-label={text.board.advice}>
      <div class="advice-strip">
        <div class="advice-heading">
          <strong>{only?.title ?? text.board.bestMoves}</strong>
          {advice.left.length > 1 && <span class="faint">{advice.left.map((left) => left.count).join(" · ")}</span>}
          <button type="button" class="link" onClick={() => setSheet("details")}>
            {text.board.details}
          </button>
        </div>
        <div class="chips">
          {advice.moves.length === 0 && <Waiting {...props} />}
          {advice.moves.map((move, at) => (
            <Chip key={move.text} word={move} figure={move.note || (at === 0 ? text.board.best : "")} press={press} />
          ))}
        </div>
      </div>
      <Details {...props} showAll={() => setSheet("all")} />
      {sheet === "details" && (
        <Sheet title={text.board.advice} onClose={close}>
          <Details {...props} press={pressAndClose} showAll={() => setSheet("all")} />
        </Sheet>
      )}
      {sheet === "all" && (
        <CommandSheet title={text.board.allWords} shell={shell} command={[":candidates", "--all"]} onClose={close} />
      )}
    </section>
  );
}
