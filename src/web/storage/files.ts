/** The files that an engine works on. */

import type { Bytes } from "../engine/protocol";
import { merge } from "./merge";

/** The folder that `WORDSH_HOME` would name. Everything else is the user's own. */
export const HOME = "/wordsh/";
export const SCRIPTS = `${HOME}scripts/`;

export type Files = {
  /** Settles once they have all been read. */
  readonly ready: Promise<void>;
  /** By absolute path. Bytes are never changed in place, so the same array means the same contents. */
  readonly all: ReadonlyMap<string, Bytes>;
  /** Takes a change to a file that was made on its contents `before`. None means no file. */
  change(path: string, before: Bytes | undefined, after: Bytes | undefined): void;
};

/** Whether the file at `path` says which games and settings there are. */
export function isConfiguration(path: string): boolean {
  return path === `${HOME}games.toml` || path.startsWith(SCRIPTS);
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function readOnly(files: Files): Files {
  return { ready: files.ready, all: files.all, change: () => {} };
}

/** Files that are stored nowhere. */
export class MemoryFiles implements Files {
  ready = Promise.resolve();
  readonly all: Map<string, Bytes>;

  constructor(files: Iterable<[string, Bytes]> = []) {
    this.all = new Map(files);
  }

  change(path: string, before: Bytes | undefined, after: Bytes | undefined): void {
    this.set(path, merge(before, after, this.all.get(path)));
  }

  /** Replaces a file, or with no `bytes` removes it. */
  write(path: string, bytes: Bytes | string | undefined): void {
    this.change(path, this.all.get(path), typeof bytes === "string" ? new TextEncoder().encode(bytes) : bytes);
  }

  text(path: string): string | undefined {
    const bytes = this.all.get(path);
    return bytes && new TextDecoder().decode(bytes);
  }

  protected set(path: string, bytes: Bytes | undefined): void {
    if (bytes) this.all.set(path, bytes);
    else this.all.delete(path);
  }
}
