/** The JSON of `shell/classroom.rs`, and of the replies to `load` and `results`. */

export type Handout = {
  name: string;
  game: string;
  no_help: boolean;
  language: string | null;
  phrases: boolean;
  /** Each with its clue, which may be empty. */
  entries: [string, string][];
};

export type HandedOut = { handout: Handout; left_out: string[] };
export type Seat = { handout: Handout; player: string; missed?: boolean };
export type Marked = { entry: string; won: boolean; helped: boolean; wrong: string[] };
export type HandIn = { codes: string[]; file: string; sittings: { attempts: Marked[] }[]; is_unfinished: boolean };

export type Reading = {
  notes: string[];
  skips: { reason: string; count: number; example: string }[];
  columns: { number: number; name: string; example: string }[];
  sheets: string[];
};

export type Attempt = {
  player: string | null;
  attempt: number;
  played: number;
  right: number;
  cells: (Marked | null)[];
};
export type Column = { entry: string; played: number; missed: number; misspellings: [string, number][] };
export type Grid = { list: string; game: string; entries: Column[]; first: Attempt[]; retries: Attempt[] };
export type Imported = { imported: number; sittings: number; refused: string[] };
