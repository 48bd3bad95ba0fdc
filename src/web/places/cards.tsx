/** A game in a list of games. The page knows none of them, so each one's emblem follows from its name. */

import type { ComponentChildren, VNode } from "preact";
import { titleOf } from "../page/format";

const HUES = 8;

export function Emblem({ name }: { name: string }): VNode {
  const hash = [...name].reduce((sum, letter) => (sum * 325 + (letter.codePointAt(0) ?? 0)) % 9973, 0);
  const letters = [...name.replaceAll("-", "").toUpperCase()];
  return (
    <span class={`emblem hue-${hash % HUES}`} aria-hidden="true" translate={false}>
      {[0, 1, 2, 3].map((at) => (
        <span key={at} class={at === (hash >> 3) % 4 ? "light" : ""} data-letter={letters[at]} />
      ))}
    </span>
  );
}

type Props = { game: string; about: string; onClick(): void; class?: string; children?: ComponentChildren };

export function GameCard({ game, about, onClick, children, ...look }: Props): VNode {
  return (
    <li>
      <button type="button" class={`card ${look.class ?? ""}`} data-game={game} onClick={onClick}>
        <Emblem name={game} />
        <span class="card-text">
          <strong>{titleOf(game)}</strong>
          <span class="faint">{about}</span>
        </span>
        {children}
      </button>
    </li>
  );
}
