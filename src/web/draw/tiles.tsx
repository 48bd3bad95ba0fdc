/** Tiles, and the rows and grids that they make, for the board and for the shell's replies alike. */

import { createContext, type VNode } from "preact";
import { useContext } from "preact/hooks";
import type { Beside, Cell, Marks, Meter, Press, Tile } from "../engine/screen";
import { classes } from "../page/format";
import { text } from "../page/text";

/** What the tiles below it are part of. */
export const Surroundings = createContext<{ marks?: Marks | null; press?(press: Press): void }>({});

export function tileOf({ text, colour, sign }: Cell): Tile {
  if (text === " ") return { text: "", face: "bare" };
  return { text, face: colour ? { filled: colour } : "plain", sign: sign ?? undefined };
}

/** Whether `sign` is one of Wordle's, whose colours everyone knows. */
export const isFamiliar = (sign: string | undefined): boolean => ["x", ">", "^"].includes(sign ?? "");

/** What a screen reader says for a tile. */
export function spoken({ text: letter, face, sign }: Tile, marks: Marks | null | undefined): string {
  if (typeof face === "string") return letter || (face === "bare" ? "" : text.board.blank);
  const kinds = marks?.kind === "tiles" ? marks.data : [];
  const kind = kinds.find((kind) => kind.sign === sign) ?? kinds.find((kind) => kind.colour === face.filled);
  return `${letter} ${kind?.meaning ?? text.board.colour(face.filled)}`;
}

export function spokenRow(tiles: Tile[], marks: Marks | null | undefined, beside?: Beside): string {
  const more = beside?.kind === "text" ? beside.data : beside && beside.kind !== "nothing" ? beside.data[1] : "";
  return [...tiles.map((tile) => spoken(tile, marks)), more].filter(Boolean).join(", ");
}

type TileProps = { tile: Tile; at?: number; isButton?: boolean; place?: string };

export function TileView({ tile, at = 0, isButton, place }: TileProps): VNode {
  const { marks, press } = useContext(Surroundings);
  const { face, sign } = tile;
  const look = {
    class: classes(
      "tile",
      typeof face === "string" ? face : `filled c-${face.filled}`,
      tile.has_cursor && "cursor",
      tile.is_picked && "picked",
      tile.text.length === 2 && "pair",
    ),
    style: { "--at": at },
    "data-sign": sign,
    "data-familiar": isFamiliar(sign) || undefined,
  };
  if (!isButton || !tile.press) return <span {...look}>{tile.text}</span>;
  const tap = tile.press;
  const label = [place, spoken(tile, marks)].filter(Boolean).join(" ");
  const isCell = tap.kind === "cell";
  // A pointer's press on a cell is taken where dragging is. This one comes from a screen reader.
  const onClick = (event: MouseEvent): void => {
    if (isCell && event.detail > 0) return;
    press?.(tap);
    if (isCell) press?.({ kind: "release" });
  };
  return (
    <button
      type="button"
      {...look}
      tabIndex={-1}
      aria-label={label}
      aria-pressed={isCell ? Boolean(tile.is_picked) : undefined}
      data-cell={isCell ? JSON.stringify(tap.data) : undefined}
      onClick={onClick}
    >
      {tile.text}
    </button>
  );
}

function BesideView({ beside }: { beside: Beside }): VNode | null {
  if (beside.kind === "nothing") return null;
  if (beside.kind === "text") return <span class="beside words">{beside.data}</span>;
  const [counts, words] = beside.data;
  const pegs = counts.flatMap(([colour, count]) => Array<string>(Math.min(count, 32)).fill(colour));
  return (
    <span class={`beside ${beside.kind}`} title={words}>
      {beside.kind === "pegs"
        ? pegs.map((colour, at) => <span key={at} class={`peg c-${colour}`} />)
        : counts.map(([colour, count], at) => (
            <span key={at} class={`count c-${colour}`}>
              {count}
            </span>
          ))}
    </span>
  );
}

type RowProps = { tiles: Tile[]; beside?: Beside; name?: string; class?: string; hasButtons?: boolean };

export function TileRow({ tiles, beside, name, hasButtons, ...look }: RowProps): VNode {
  const { marks } = useContext(Surroundings);
  const isBlank = tiles.every((tile) => !tile.text && tile.face !== "hidden");
  const areButtons = hasButtons && tiles.some((tile) => tile.press && (tile.text || tile.face === "hidden"));
  const label = [name, spokenRow(tiles, marks, beside)].filter(Boolean).join(": ");
  const role = isBlank
    ? { "aria-hidden": true }
    : { role: areButtons ? ("group" as const) : ("img" as const), "aria-label": label };
  return (
    <div class={classes("row", look.class)} {...role}>
      {tiles.map((tile, at) => (
        <TileView key={at} tile={tile} at={at} isButton={areButtons} />
      ))}
      {beside && <BesideView beside={beside} />}
    </div>
  );
}

/** The most letters on any tile. */
export function longestText(rows: Tile[][]): number {
  return Math.max(1, ...rows.flat().map((tile) => [...tile.text].length));
}

/** Whether each row is half a tile out from the next, as in a honeycomb. */
function isStaggered(rows: Tile[][]): boolean {
  return rows.length > 2 && rows.slice(1).every((row, at) => Math.abs(row.length - (rows[at]?.length ?? 0)) === 1);
}

/** Rows of tiles, centred on one another. */
export function Picture({ rows, isLabelled }: { rows: Tile[][]; isLabelled?: boolean }): VNode {
  const [letters, columns] = [longestText(rows), Math.max(1, ...rows.map((row) => row.length))];
  return (
    <div
      class={classes("picture", letters > 2 && "of-words", letters <= 2 && isStaggered(rows) && "honeycomb")}
      style={{ "--columns": columns, "--letters": Math.min(letters, 12) }}
    >
      {rows.map((tiles, row) => (
        <div class="row" key={row}>
          {tiles.map((tile, column) => (
            <TileView
              key={column}
              tile={tile}
              isButton
              place={isLabelled ? `${String.fromCharCode(97 + column)}${row + 1}` : undefined}
            />
          ))}
        </div>
      ))}
    </div>
  );
}

export function MeterView({ meter: { label, value, most } }: { meter: Meter }): VNode {
  return (
    <div class="meter">
      <strong>{label}</strong>
      <progress value={value} max={Math.max(1, most)} aria-label={label || `${value}/${most}`} />
      <span class="faint">
        {value}/{most}
      </span>
    </div>
  );
}
