/** The end of a game: its result, its squares, the statistics and the review. */

import type { ComponentChildren, VNode } from "preact";
import { Bars } from "../draw/blocks";
import { toneClass } from "../draw/prose";
import type { Ending } from "../engine/screen";
import type { Shell } from "../engine/shell";
import { Working } from "../page/notices";
import { useObserved } from "../page/observed";
import { text } from "../page/text";

/** `children` are the things to do next. */
type Props = { ending: Ending; shell: Shell; children: ComponentChildren };

export function EndingView({ ending, shell, children }: Props): VNode {
  const progress = useObserved(shell.jobProgress);
  const { result, meanings, share, figures, bars, review } = ending;
  return (
    <section class="ending" aria-label={text.board.result}>
      <h2 class={toneClass(result[0])}>{result[1]}</h2>
      {meanings?.map((meaning) => (
        <p key={meaning} class="review">
          {meaning}
        </p>
      ))}
      {children}
      {figures.length > 0 && (
        <dl class="figures">
          {figures.map(([figure, name]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{figure}</dd>
            </div>
          ))}
        </dl>
      )}
      {bars.length > 0 && (
        <Bars
          bars={bars.map(({ cost, wins }) => [String(cost), wins])}
          latest={bars.findIndex((bar) => bar.is_latest)}
        />
      )}
      {review === null && (
        <Working
          progress={progress ?? { task: text.board.reviewing, done: 0, total: 0 }}
          onStop={() => shell.stopJob()}
        />
      )}
      {review && review.length > 0 && <p class="review">{review.join(" ")}</p>}
      {share.length > 0 && (
        <pre class="squares" role="img" aria-label={text.board.squares}>
          {share.join("\n")}
        </pre>
      )}
    </section>
  );
}
