/** What the page and the program say to one another: the JSON of `messages.rs` and `shell/controls.rs`. */

import type { HandedOut, HandIn, Seat } from "./classroom";
import type { Block, Press, Screen, SourcePlace, Tagged } from "./screen";

export type Bytes = Uint8Array<ArrayBuffer>;
export type Value = boolean | number | string | string[];
export type GameLink = { game: string; options: [string, string][] };
export type StoredGame = { key: string; date: string | null };
export type Progress = { task: string; done: number; total: number };
export type Failure = { text: string; place: SourcePlace | null };
export type Purpose = "strategy" | "picker" | "game" | "script";

/** These three are only handed on. */
export type Bookmark = { readonly lists: unknown };
export type Job = { readonly number: number };
export type Answer = { job: number; finding: { kind: string; data: unknown } };

export type Playing = {
  game: string;
  stored: StoredGame;
  is_assisted: boolean;
  id: string | null;
  /** In a test, `spoken` is the word for a voice to say. */
  quiz: { is_over: boolean; played: number; spoken: string | null } | null;
};

export type State = {
  prompt: string | null;
  is_secret: boolean;
  screen: Screen | null;
  job: Job | null;
  playing: Playing | null;
  bookmark: Bookmark;
};

export type Summary = {
  game: string;
  stored: StoredGame;
  is_assisted: boolean;
  moves: string[];
  entries_left: number | null;
  /** The day on which it ended, and how. */
  ended: [string, string] | null;
};

export type Listed = {
  name: string;
  about: string;
  puzzle_option: string | null;
  is_test: boolean;
  suits_quiz: boolean;
  suits_paper: boolean;
};

export type Daily = { game: string; progress: "new" | "begun" | "done"; result: string | null };

export type Overview = {
  date: string;
  /** The player's favourites first. */
  today: Daily[];
  unfinished: Summary[];
  finished: Summary[];
  games: Listed[];
  settings: Record<string, Value>;
};

export type Field = {
  name: string;
  help: string;
  control: Tagged<{
    switch: undefined;
    number: [number, number];
    choice: string[];
    date: undefined;
    text: undefined;
  }>;
  default: Value | null;
};

export type Description = { rules: string; options: Field[] };
export type Colouring = { spans: [string | null, string][]; suggestion: string };
export type Completion = { label: string; before: string; after: string };

/** A request that changes the shell, and is answered with its state. */
export type Change = Tagged<{
  line: string;
  cancel: undefined;
  end: undefined;
  command: string[];
  press: Press;
  answer: Answer;
  play: GameLink;
  resume: StoredGame;
  sit: Seat;
  restore: Bookmark;
}>;

export type Request =
  | Change
  | Tagged<{
      put: string;
      remove: string;
      work: Job;
      overview: undefined;
      describe: string;
      history: undefined;
      colour: string;
      complete: [string, string];
      purpose: string;
      report: string[];
      hand_out: [string, boolean];
      hand_in: Seat;
    }>;

/** What each request is answered with. */
export type Outcomes = Record<Change["kind"], State> & {
  put: null;
  remove: null;
  work: Answer;
  overview: Overview;
  describe: Description;
  history: string[];
  colour: Colouring;
  complete: Completion[];
  purpose: Purpose;
  report: unknown;
  hand_out: HandedOut;
  hand_in: HandIn;
};

export type Message = Tagged<{
  wrote: string;
  removed: string;
  progress: Progress;
  blocks: Block[];
  failure: Failure;
  warning: string;
  recall: string;
  conceal: string;
  panic: string;
  done: unknown;
}>;
