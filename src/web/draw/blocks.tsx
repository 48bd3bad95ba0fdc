/** A command's reply: its paragraphs, tables, bars and tiles. */

import type { VNode } from "preact";
import type { Block, Captioned, KeyState, Table, Tile } from "../engine/screen";
import { classes } from "../page/format";
import { Prose, Tones, toneClass } from "./prose";
import { MeterView, Picture, TileRow, tileOf } from "./tiles";

const KEY_STATES: KeyState[] = ["untried", "tried", "absent", "present", "placed"];

/** For what may be wider than the window, which the keyboard must be able to scroll too. */
const SCROLLS = { tabIndex: 0 };

function TableView({ table: { header, rows } }: { table: Table }): VNode {
  const isFigure = (cell = ""): boolean => /^([-+~±≤≥<>]?\s?\d[\d.,/]*\s?\S{0,2}|-?)$/.test(cell);
  const columns = Array.from(
    { length: Math.max(header.length, ...rows.slice(0, 50).map((row) => row.length)) },
    (_, at) =>
      classes(
        rows.every((row) => isFigure(row[at])) && "figure",
        rows.some((row) => (row[at]?.length ?? 0) > 28) && "long",
      ),
  );
  return (
    <div class="scrolls" {...SCROLLS}>
      <table>
        {header.some(Boolean) && (
          <thead>
            <tr>
              {header.map((title, at) =>
                title ? (
                  <th key={at} class={columns[at]}>
                    {title}
                  </th>
                ) : (
                  <td key={at} />
                ),
              )}
            </tr>
          </thead>
        )}
        <tbody>
          {rows.map((cells, row) => (
            <tr key={row}>
              {cells.map((cell, at) => (
                <td key={at} class={columns[at]}>
                  <Prose text={cell} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function Bars({ bars, latest }: { bars: [string, number][]; latest?: number }): VNode {
  const most = Math.max(1, ...bars.map(([, count]) => count));
  return (
    <dl class="bars">
      {bars.map(([label, count], at) => (
        <div key={at} class={classes(at === latest && "latest")}>
          <dt>{label}</dt>
          <dd style={{ "--share": count / most }}>{count}</dd>
        </div>
      ))}
    </dl>
  );
}

function Boards({ boards }: { boards: Captioned[] }): VNode {
  return (
    <div class="boards">
      {boards.map(({ title, grid, footer }, board) => (
        <div class="grid" key={board}>
          {title && <p class="faint">{title}</p>}
          {grid.rows.map(({ cells, beside }, at) => (
            <TileRow key={at} tiles={cells.map(tileOf)} beside={beside} />
          ))}
          {footer && <p class="faint">{footer}</p>}
        </div>
      ))}
    </div>
  );
}

/** A grid whose moves are typed as places gets its letters and numbers. */
function labelled(rows: Tile[][]): Tile[][] {
  const label = (text: string): Tile => ({ text, face: "spent" });
  const width = Math.max(0, ...rows.map((row) => row.length));
  const letters = Array.from({ length: width }, (_, at) => label(String.fromCharCode(97 + at)));
  return [[label(""), ...letters], ...rows.map((row, at) => [label(String(at + 1)), ...row])];
}

function BlockView({ block }: { block: Block }): VNode {
  switch (block.kind) {
    case "text":
      return (
        <p class={toneClass(block.data[0])}>
          <Prose text={block.data[1]} />
        </p>
      );
    case "picture":
      return (
        <pre class="scrolls" {...SCROLLS}>
          {block.data.map((line, at) => (
            <span key={at}>
              <Tones line={line} />
              {"\n"}
            </span>
          ))}
        </pre>
      );
    case "columns":
      return <Words words={block.data} />;
    case "listing":
      return <Blocks blocks={block.data.screen} />;
    case "table":
      return <TableView table={block.data} />;
    case "bars":
      return <Bars bars={block.data} />;
    case "grids":
      return <Boards boards={block.data} />;
    case "tiles":
      return <Picture rows={block.data.map((row) => row.map(tileOf))} />;
    case "cells": {
      const rows = block.data.rows.map((row) =>
        row.map((slot) => tileOf(slot?.tile ?? { text: " ", colour: null, sign: null })),
      );
      return <Picture rows={block.data.written === "places" ? labelled(rows) : rows} />;
    }
    case "abreast":
      return (
        <div class="abreast">
          <Blocks blocks={block.data} />
        </div>
      );
    case "keyboard":
      return (
        <p class="alphabet">
          {block.data.keys.map(({ text, states }) => (
            <span key={text} class={`key ${KEY_STATES.findLast((state) => states.includes(state))}`}>
              {text}
            </span>
          ))}
        </p>
      );
    case "meter":
      return <MeterView meter={block.data} />;
    case "gap":
      return <div class="gap" />;
  }
}

/** Short items, in as many columns as fit. */
export function Words({ words }: { words: string[] }): VNode {
  // Laying out each of very many would hold up the page.
  if (words.length > 2000) return <p class="word-run">{words.join("  ")}</p>;
  const longest = words.reduce((most, word) => Math.max(most, word.length), 0);
  return (
    <ul class="word-columns" style={{ "--letters": longest }}>
      {words.map((word, at) => (
        <li key={at}>{word}</li>
      ))}
    </ul>
  );
}

export function Blocks({ blocks }: { blocks: Block[] }): VNode {
  return (
    <div class="blocks">
      {blocks.map((block, at) => (
        <BlockView key={at} block={block} />
      ))}
    </div>
  );
}
