/** The scripts that are being written. Each is a file in `/drafts/`, where the shell can reach it too. */

import { disk } from "../storage/disk";

const FOLDER = "/drafts/";
export const ENDING = ".rhai";
/** The format of a link that carries a script. */
export const LINK_VERSION = 1;

export type Script = { name: string; code: string };

export function isName(name: unknown): name is string {
  return typeof name === "string" && /^[a-z][a-z0-9-]{0,39}$/.test(name);
}

export function draftNames(): string[] {
  const paths = [...disk.all.keys()].filter((path) => path.startsWith(FOLDER) && path.endsWith(ENDING));
  return paths.map((path) => path.slice(FOLDER.length, -ENDING.length)).sort();
}

export function readDraft(name: string): string | undefined {
  return disk.text(FOLDER + name + ENDING);
}

/** With no `code`, deletes it. */
export function writeDraft(name: string, code: string | undefined): void {
  disk.write(FOLDER + name + ENDING, code);
}

/** `wanted`, or that with a number if a draft has it. */
export function freeName(wanted: string): string {
  let name = wanted;
  for (let number = 2; readDraft(name) !== undefined; number++) name = `${wanted.slice(0, 35)}-${number}`;
  return name;
}
