/** Where in the page the user is. That is all in the address's fragment, which no host sees. */

import type { StoredGame } from "../engine/protocol";
import { Observed } from "./observed";

/** What an entry of the browser's history remembers. */
type Memo = {
  /** The game that its link has begun, so that a reload goes on with it. */
  game?: StoredGame;
  /** Whether the entry before it is this page's too. */
  isInner?: boolean;
};

export type Route = { fields: URLSearchParams; memo: Memo };
export type Fields = Record<string, string> | [string, string][];

/** The name of the tag in which a copy of the single file holds the fragment that it opens with. */
export const OPENING = "wordsh-opening";

function current(): Route {
  const own = document.querySelector(`meta[name=${OPENING}]`)?.getAttribute("content");
  return { fields: new URLSearchParams(location.hash.slice(1) || (own ?? "")), memo: history.state ?? {} };
}

export const route = new Observed(current());

addEventListener("popstate", () => route.set(current()));

/** The fragment for `fields`. An empty value is left out, as in `#shell`. */
export function fragment(fields: Fields): string {
  return `#${new URLSearchParams(fields).toString().replace(/=(?=&|$)/g, "")}`;
}

/** The whole address, for a friend. */
export function address(fields: Fields): string {
  return new URL(fragment(fields), location.href).href;
}

export function go(fields: Fields, memo: Memo = {}): void {
  history.pushState({ ...memo, isInner: true }, "", fragment(fields));
  route.set(current());
}

/** Changes what a reload will show, and not what is shown now. */
export function remember(fields: Fields, memo: Memo = {}): void {
  history.replaceState({ ...memo, isInner: history.state?.isInner }, "", fragment(fields));
}

/** Goes back, or to the first place if the user came here by a link. */
export function leave(): void {
  if (history.state?.isInner) history.back();
  else go({ today: "" });
}
