/** How large a game's tiles can be in the room that there is. Sizes are in tiles unless they say pixels. */

import { longestText } from "../draw/tiles";
import type { Game, Grid, Marks, Part } from "../engine/screen";

/** A tile with the gap after it. `tiles.css` has the same gap. */
const PITCH = 1.1;
const BETWEEN_BOARDS = 0.35;
const SMALLEST_PIXELS = 20;
/** Several boards scroll rather than have smaller tiles than this. */
const READABLE_PIXELS = 26;
const LARGEST_PIXELS = 64;
/** Few tiles to pick from can be larger. */
const LARGEST_CELL_PIXELS = 84;
const LINE_PIXELS = 32;

export type Room = { width: number; height: number };

export type Fit = {
  tilePixels: number;
  /** How many boards stand side by side. */
  boardsAcross: number;
  /** How many rows of a board there is room for. Of the rest, those that are still to come are left out. */
  rows: number;
};

type Size = { wide: number; high: number; pixelsHigh: number };

/** The room that is kept beside each row for its feedback. */
export function besideWidth(marks: Marks | null, grids: Grid[]): number {
  if (marks?.kind === "counts") return 0.2 + marks.data.length * 0.8;
  if (marks?.kind === "pegs") return 0.3 + Math.ceil((grids[0]?.rows[0]?.tiles.length ?? 0) / 2) * 0.42;
  return marks?.kind === "text" ? 3 : 0;
}

const longest = (rows: unknown[][]): number => Math.max(1, ...rows.map((row) => row.length));

function sizeOf(part: Part, marks: Marks | null, across: number): Size {
  switch (part.kind) {
    case "grids": {
      const rows = part.data[0]?.rows ?? [];
      const wide = (rows[0]?.tiles.length ?? 1) * PITCH + besideWidth(marks, part.data);
      const down = Math.ceil(part.data.length / across);
      const between = (count: number): number => (count - 1) * BETWEEN_BOARDS;
      return { wide: across * wide + between(across), high: down * rows.length * PITCH + between(down), pixelsHigh: 8 };
    }
    case "tiles":
    case "cells": {
      const rows = part.kind === "tiles" ? part.data : part.data.rows;
      // Tiles with words share the width among them.
      return {
        wide: longestText(rows) > 2 ? 1 : longest(rows) * PITCH,
        high: rows.length * PITCH,
        pixelsHigh: LINE_PIXELS + 8,
      };
    }
    case "mask": {
      const [wide, letters] = [Math.min(longest(part.data), 12), part.data.flat().length + part.data.length - 1];
      const lines = Math.min(part.data.length, Math.ceil(letters / Math.max(wide, 9)));
      return { wide: Math.max(wide, Math.min(letters, 9)) * PITCH, high: lines * 1.3, pixelsHigh: 8 };
    }
    // The words that are found scroll, so that finding one moves no cell.
    case "words":
      return { wide: 0, high: 0, pixelsHigh: 0 };
    case "gallows":
      return { wide: 1, high: 0, pixelsHigh: 180 };
    case "abreast": {
      const sizes = part.data.map((inner) => sizeOf(inner, marks, across));
      return {
        wide: sizes.reduce((sum, size) => sum + (size.wide || 2), 0),
        high: Math.max(0, ...sizes.map((size) => size.high)),
        pixelsHigh: sizes.some((size) => size.high) ? 8 : LINE_PIXELS,
      };
    }
    default:
      return { wide: 0, high: 0, pixelsHigh: LINE_PIXELS };
  }
}

export function fit({ parts, marks }: Game, room: Room): Fit {
  const boards = parts.find((part) => part.kind === "grids")?.data.length ?? 0;
  const largest = parts.some((part) => part.kind === "cells") ? LARGEST_CELL_PIXELS : LARGEST_PIXELS;
  const options = Array.from({ length: Math.max(1, boards) }, (_, at) => {
    const sizes = parts.map((part) => sizeOf(part, marks, at + 1));
    const sum = (key: keyof Size): number => sizes.reduce((total, size) => total + size[key], 0);
    const byWidth = Math.min(largest, room.width / Math.max(1, ...sizes.map((size) => size.wide)));
    return {
      across: at + 1,
      byWidth,
      whole: Math.min(byWidth, (room.height - sum("pixelsHigh")) / Math.max(1, sum("high"))),
    };
  });
  const even = options.filter(({ across }) => across === 1 || boards % across === 0 || boards < 4 || boards % 2 === 1);
  const best = even.reduce((one, other) => (other.whole > one.whole ? other : one));
  if (boards > 1 && best.whole < READABLE_PIXELS) {
    const { across, byWidth } = even.findLast(({ byWidth }) => byWidth >= READABLE_PIXELS) ?? best;
    const tilePixels = Math.floor(Math.min(byWidth, 32));
    const rows = Math.floor((room.height / tilePixels / Math.ceil(boards / across) - BETWEEN_BOARDS) / PITCH);
    return { tilePixels, boardsAcross: across, rows };
  }
  // A long list of lines scrolls, and does not squeeze the tiles.
  const least = Math.min(best.byWidth, boards > 0 ? READABLE_PIXELS : 2 * SMALLEST_PIXELS);
  return { tilePixels: Math.floor(Math.max(best.whole, least, 12)), boardsAcross: best.across, rows: Infinity };
}
