/** What lies over a game: its rules or its review, the menu that `play` opens, and the question for a secret. */

import type { VNode } from "preact";
import { Blocks } from "../draw/blocks";
import type { Action, Block, Offer, Press } from "../engine/screen";
import { classes, titleOf } from "../page/format";
import { Sheet } from "../page/sheet";
import { text } from "../page/text";
import { keyName } from "./keys";

type Props = { press(press: Press): void };

export function PageSheet({
  title,
  blocks,
  keys,
  press,
}: Props & { title: string; blocks: Block[]; keys: Action[] }): VNode {
  const [first] = blocks;
  const repeatsTitle = first?.kind === "text" && titleOf(first.data[1]) === title;
  const named = keys.flatMap(({ press, shortcut, label }) => {
    const name = keyName(press, shortcut);
    return name ? [[name, label]] : [];
  });
  return (
    <Sheet title={title} onClose={() => press({ kind: "escape" })}>
      <Blocks blocks={blocks.slice(repeatsTitle ? 1 : 0)} />
      {named.length > 0 && (
        <div class="key-table">
          <h3>{text.board.keys}</h3>
          {named.map(([name, label]) => (
            <p key={label}>
              <kbd>{name}</kbd> {label}
            </p>
          ))}
        </div>
      )}
    </Sheet>
  );
}

export function MenuView({
  offers,
  chosen,
  notice,
  press,
}: Props & { offers: Offer[]; chosen: number; notice?: string }): VNode {
  return (
    <div class="menu">
      <p role="status">{notice}</p>
      {offers.map((offer, at) => (
        <div key={at}>
          {offer.section !== offers[at - 1]?.section && <h2>{offer.section}</h2>}
          <button
            type="button"
            class={classes("card", at === chosen && "chosen")}
            ref={(card) => void (at === chosen && card?.scrollIntoView({ block: "nearest" }))}
            onClick={() => press(offer.press)}
          >
            <strong>{titleOf(offer.game)}</strong>
            <span class="faint">{offer.about}</span>
          </button>
        </div>
      ))}
    </div>
  );
}

export function SecretQuestion({ question, answer }: { question: string; answer(secret: string): void }): VNode {
  return (
    <form
      class="standby"
      onSubmit={(event) => {
        event.preventDefault();
        answer(String(new FormData(event.currentTarget).get("secret")));
        event.currentTarget.reset();
      }}
    >
      <label class="field stacked">
        {question}
        <input name="secret" type="password" autocomplete="off" required />
      </label>
      <button type="submit" class="button primary">
        {text.board.secret}
      </button>
    </form>
  );
}
