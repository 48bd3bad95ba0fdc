/** A game's parts, as large as they fit. */

import type { VNode } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Words } from "../draw/blocks";
import { Tones } from "../draw/prose";
import { MeterView, Picture, Surroundings, TileRow } from "../draw/tiles";
import type { Game, Grid, Part, Place, Tile } from "../engine/screen";
import { classes } from "../page/format";
import { text } from "../page/text";
import { besideWidth, type Fit, fit, type Room } from "./fit";
import { GallowsView } from "./gallows";

/** How near a cell's middle a drag must come, as a share of its size, so that a diagonal skips its neighbours. */
const REACH = 0.42;

type Layout = Fit & { isHelping: boolean };

function Boards({ grids, layout }: { grids: Grid[]; layout: Layout }): VNode {
  const { marks } = useContext(Surroundings);
  const board = (grid: Grid, at: number): VNode => {
    const rows = grid.rows.slice(0, Math.max(layout.rows, grid.rows_in_use));
    const name = [text.board.board(at + 1), grid.state === "solved" && text.board.solved].filter(Boolean).join(", ");
    return (
      <div key={at} class={`grid ${grid.state}`} {...(grids.length > 1 && { role: "group", "aria-label": name })}>
        {rows.map(({ tiles, beside, is_turning }, turn) => (
          <TileRow
            key={turn}
            tiles={tiles}
            beside={beside}
            name={text.board.row(turn + 1)}
            hasButtons={layout.isHelping}
            class={classes(
              is_turning && "turning",
              turn === grid.turn && "current",
              tiles[0]?.face === "wrong" && "refused",
            )}
          />
        ))}
      </div>
    );
  };
  return (
    <div
      class={classes("boards", marks?.kind === "pegs" && "of-pegs")}
      style={{ "--across": layout.boardsAcross, "--beside": besideWidth(marks ?? null, grids) }}
    >
      {grids.map(board)}
    </div>
  );
}

/** The cell that a pointer is on, or with a `reach` the one whose middle it is near. */
function cellAt({ clientX, clientY }: PointerEvent, reach = 1): string | undefined {
  const cell = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>("[data-cell]");
  if (!cell) return undefined;
  const { x, y, width, height } = cell.getBoundingClientRect();
  const distance = Math.hypot((clientX - x) / width - 0.5, (clientY - y) / height - 0.5);
  return distance <= reach ? cell.dataset.cell : undefined;
}

function Cells({ rows, isLabelled }: { rows: Tile[][]; isLabelled: boolean }): VNode {
  const { press } = useContext(Surroundings);
  const held = useRef<string | undefined>(undefined);
  const send = (kind: "cell" | "drag", cell: string): void => {
    held.current = cell;
    press?.({ kind, data: JSON.parse(cell) as Place });
  };
  return (
    <div
      class="cells"
      onPointerDown={(event) => {
        const cell = event.isPrimary && event.button === 0 && cellAt(event);
        if (!cell) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        send("cell", cell);
      }}
      onPointerMove={(event) => {
        const cell = held.current && cellAt(event, REACH);
        if (cell && cell !== held.current) send("drag", cell);
      }}
      onLostPointerCapture={(event) => {
        if (event.target !== event.currentTarget || !held.current) return;
        held.current = undefined;
        press?.({ kind: "release" });
      }}
    >
      <Picture rows={rows} isLabelled={isLabelled} />
    </div>
  );
}

function PartView({ part, layout }: { part: Part; layout: Layout }): VNode {
  switch (part.kind) {
    case "grids":
      return <Boards grids={part.data} layout={layout} />;
    case "tiles":
      return <Picture rows={part.data} />;
    case "cells":
      return <Cells rows={part.data.rows} isLabelled={part.data.is_labelled} />;
    case "mask":
      return (
        <div class="mask">
          {part.data.map((tiles, at) => (
            <TileRow key={at} tiles={tiles} hasButtons />
          ))}
        </div>
      );
    case "gallows":
      return <GallowsView gallows={part.data} />;
    case "meter":
      return <MeterView meter={part.data} />;
    case "words":
      return <Words words={part.data} />;
    case "line":
      return (
        <p class={classes("line", part.data.some(([, words]) => /\s\s/.test(words)) && "shaped")}>
          <Tones line={part.data} />
        </p>
      );
    case "paragraph":
      return <p>{part.data}</p>;
    case "abreast":
      return (
        <div class="abreast">
          {part.data.map((inner, at) => (
            <PartView key={at} part={inner} layout={layout} />
          ))}
        </div>
      );
  }
}

export function Stage({ game, isHelping }: { game: Game; isHelping: boolean }): VNode {
  const stage = useRef<HTMLElement>(null);
  const [room, setRoom] = useState<Room>({ width: 300, height: 300 });
  useLayoutEffect(() => {
    const element = stage.current;
    if (!element) return;
    // Less its padding, and room for a scroll bar, whose coming must change nothing.
    const measure = (): void => setRoom({ width: element.offsetWidth - 24, height: element.offsetHeight - 8 });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  const layout = { ...fit(game, room), isHelping };
  const grids = game.parts.find((part) => part.kind === "grids")?.data;
  const turn = grids?.[0]?.turn;
  useLayoutEffect(() => {
    if (grids?.length === 1) stage.current?.querySelector(".current")?.scrollIntoView({ block: "nearest" });
  }, [turn]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the keys, and may scroll.
    <section ref={stage} class="stage" tabIndex={0} aria-label={text.board.name}>
      <div
        class="parts"
        style={{ "--tile": `${layout.tilePixels}px` }}
        dir={game.is_right_to_left ? "rtl" : "ltr"}
        translate={false}
      >
        {game.parts.map((part, at) => (
          <PartView key={at} part={part} layout={layout} />
        ))}
      </div>
    </section>
  );
}
