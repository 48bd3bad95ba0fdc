/** What there is to draw: the JSON of `board::Screen` and `engine::Block`. All its text is plain. */

/** A Rust enum that is serialised with `kind` and `data`. */
export type Tagged<Variants> = {
  [Kind in keyof Variants]: Variants[Kind] extends undefined ? { kind: Kind } : { kind: Kind; data: Variants[Kind] };
}[keyof Variants];

export type SourcePlace = { file: string; line: number; column: number };
export type Colour = string;
export type Tone = "plain" | "strong" | "faint" | "good" | "bad" | { tile: Colour } | { peg: Colour };
export type Line = [Tone, string][];
export type Direction = "up" | "down" | "left" | "right";
export type KeyState = "untried" | "tried" | "absent" | "present" | "placed";
export type BoardState = "open" | "solved" | "hidden";
export type Place = { row: number; column: number };
export type Meter = { label: string; value: number; most: number };
export type TileKind = { key: string; sign: string; colour: Colour; meaning: string };
export type Counter = { one: string; many: string; colour: Colour };
export type Marks = Tagged<{ tiles: TileKind[]; counts: Counter[]; pegs: Counter[]; text: undefined }>;

type Counted = [[Colour, number][], string];
export type Beside = Tagged<{ nothing: undefined; counts: Counted; pegs: Counted; text: string }>;

export type Press = Tagged<{
  char: string;
  letter: string;
  paste: string;
  word: string;
  enter: undefined;
  backspace: undefined;
  escape: undefined;
  arrow: Direction;
  tile: { turn: number; board: number; column: number };
  cell: Place;
  drag: Place;
  release: undefined;
  turned: undefined;
  hint: undefined;
  clue: undefined;
  shuffle: undefined;
  copy_day: undefined;
  statistics: undefined;
  undo: undefined;
  give_up: undefined;
  copy: undefined;
  review: undefined;
  help: undefined;
  menu: undefined;
  choose: number;
  begin: { game: string; way: string };
  leave: undefined;
}>;

export type Face = "bare" | "spent" | "empty" | "waiting" | "hidden" | "plain" | "wrong" | { filled: Colour };

export type Tile = {
  text: string;
  face: Face;
  sign?: string;
  has_cursor?: boolean;
  is_picked?: boolean;
  press?: Press;
};

export type Row = { tiles: Tile[]; beside: Beside; is_turning: boolean };
export type Grid = { rows: Row[]; state: BoardState; rows_in_use: number; turn: number };
export type Gallows = { misses: number; limit: number; is_gentle: boolean; label: string };

export type Part =
  | Tagged<{
      grids: Grid[];
      tiles: Tile[][];
      cells: { rows: Tile[][]; is_labelled: boolean };
      mask: Tile[][];
      gallows: Gallows;
      meter: Meter;
      words: string[];
      line: Line;
      paragraph: string;
    }>
  | { kind: "abreast"; data: Part[] };

export type Entry = { is_open: boolean; label: string; text: string; is_refused: boolean };
export type Key = { text: string; state: KeyState; boards: KeyState[]; peg: Colour | null; press: Press };
export type Action = { label: string; press: Press; shortcut: string | null };
export type Suggestion = { text: string; note: string; figures: string[]; is_typed: boolean; press: Press };
export type WordsLeft = { board: number; count: number; title: string; likeliest: [Suggestion, number][] };

export type Advice = {
  status: string;
  error: string | null;
  columns: string[];
  moves: Suggestion[];
  left: WordsLeft[];
};

export type Ending = {
  result: [Tone, string];
  meanings?: string[];
  share: string[];
  figures: [string, string][];
  bars: { cost: number; wins: number; is_latest: boolean }[];
  review: string[] | null;
};

export type Game = {
  title: string;
  notes: string[];
  caption: Line[];
  clues: string[];
  parts: Part[];
  marks: Marks | null;
  is_right_to_left: boolean;
  entry: Entry | null;
  keyboard: Key[][];
  guidance: { touch: string; legend: TileKind[]; is_familiar: boolean };
  is_turning: boolean;
  advice: Advice | null;
  ending: Ending | null;
};

export type Offer = { section: string; game: string; about: string; press: Press };

export type Screen = {
  content: Tagged<{
    menu: { offers: Offer[]; chosen: number };
    page: { blocks: Block[]; keys: Action[] };
    game: Game;
  }>;
  notice: [Tone, string] | null;
  /** The place in a script that the notice is about. */
  fault: SourcePlace | null;
  actions: Action[];
  arrows: Direction[];
  palette: "standard" | "high-contrast";
  language: string;
  job: number | null;
  clipboard: string | null;
};

export type Cell = { text: string; colour: Colour | null; sign: string | null };
export type Table = { header: string[]; rows: string[][] };

export type Captioned = {
  title: string;
  grid: { rows: { cells: Cell[]; beside: Beside }[] };
  footer: string;
};

export type Block =
  | Tagged<{
      text: [Tone, string];
      picture: Line[];
      columns: string[];
      table: Table;
      bars: [string, number][];
      grids: Captioned[];
      tiles: Cell[][];
      cells: { rows: ({ tile: Cell; pickable: boolean } | null)[][]; written: "places" | "letters" };
      keyboard: { keys: { text: string; states: (KeyState | null)[] }[] };
      meter: Meter;
      gap: undefined;
    }>
  | { kind: "listing"; data: { screen: Block[] } }
  | { kind: "abreast"; data: Block[] };
