/** The places of the page. To add one, write its component and give it a line here. */

import type { ComponentType } from "preact";
import { Pupil } from "../class/pupil";
import { ClassPlace } from "../places/class";
import { GamePlace } from "../places/game";
import { Help } from "../places/help";
import { ShellPlace } from "../places/shell";
import { Today } from "../places/today";
import { Draft, SharedScript, Write } from "../places/write";
import type { IconName } from "./icons";
import type { Route } from "./route";
import { text } from "./text";

export type Place = {
  /** The field of a link's fragment that leads here, as in `#shell` or `#game=wordle`. */
  field: string;
  View: ComponentType<{ route: Route }>;
  name(): string;
  /** With an icon it has a tab. Without, it has the whole window and its own way back. */
  icon?: IconName;
};

/** A link leads to the first place whose field it has. */
export const PLACES: Place[] = [
  { field: "game", View: GamePlace, name: () => text.board.name },
  { field: "quiz", View: Pupil, name: () => text.pupil.name },
  { field: "script", View: SharedScript, name: () => text.write.name },
  { field: "draft", View: Draft, name: () => text.write.name },
  { field: "today", View: Today, name: () => text.today.name, icon: "today" },
  { field: "help", View: Help, name: () => text.help.name, icon: "hint" },
  { field: "shell", View: ShellPlace, name: () => text.shell.name, icon: "shell" },
  { field: "write", View: Write, name: () => text.write.name, icon: "write" },
  { field: "class", View: ClassPlace, name: () => text.class.name, icon: "class" },
];
