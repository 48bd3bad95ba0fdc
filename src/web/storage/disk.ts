/** The user's files: held in memory, written to IndexedDB as they change, and shared with other tabs. */

import type { Bytes } from "../engine/protocol";
import { Observed } from "../page/observed";
import { text } from "../page/text";
import { warn } from "../page/warnings";
import { MemoryFiles } from "./files";
import { areEqual, merge } from "./merge";

const NAME = "wordsh";
const STORE = "files";

type Contents = Bytes | undefined;

function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

class Disk extends MemoryFiles {
  /** Counts the changes that have come from other tabs. */
  readonly news = new Observed(0);
  private database: IDBDatabase | undefined;
  /** Each file as it was last seen in the database. */
  private readonly stored = new Map<string, Contents>();
  /** The paths that may differ between here and there. */
  private readonly unsettled = new Set<string>();
  private readonly tabs = new BroadcastChannel(NAME);
  private hasWarned = false;
  /** Settles when every change so far has been stored, or has failed to be. */
  settled: Promise<void>;

  constructor() {
    super();
    this.ready = this.settled = this.readAll();
    this.tabs.onmessage = ({ data }: MessageEvent<string[]>) => this.settle(data);
    // A tab that the browser has frozen hears nothing from the others.
    document.addEventListener("visibilitychange", () => {
      this.settled = this.settled.then(() => (document.hidden ? this.store() : this.readAll()));
    });
  }

  override change(path: string, before: Contents, after: Contents): void {
    super.change(path, before, after);
    this.settle([path]);
  }

  private settle(paths: string[]): void {
    for (const path of paths) this.unsettled.add(path);
    this.settled = this.settled.then(() => this.store());
  }

  private async open(): Promise<IDBDatabase> {
    if (!this.database) {
      const request = indexedDB.open(NAME, 1);
      request.onupgradeneeded = () => request.result.createObjectStore(STORE);
      this.database = await result(request);
    }
    return this.database;
  }

  private async readAll(): Promise<void> {
    try {
      const paths = await result((await this.open()).transaction(STORE).objectStore(STORE).getAllKeys());
      for (const path of [...paths, ...this.all.keys()]) this.unsettled.add(String(path));
    } catch (cause) {
      return this.giveUp(cause);
    }
    await this.store();
  }

  /** Brings the unsettled files to be the same here and there, in one transaction. */
  private async store(): Promise<void> {
    const paths = [...this.unsettled];
    if (paths.length === 0) return;
    this.unsettled.clear();
    try {
      const transaction = (await this.open()).transaction(STORE, "readwrite");
      const done = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      const files = transaction.objectStore(STORE);
      const joining = Promise.all(paths.map((path) => this.join(files, path)));
      const [joined] = await Promise.all([joining, done]);
      let hasNews = false;
      for (const { path, ours, both } of joined) {
        this.stored.set(path, both);
        if (both === ours) continue;
        hasNews = true;
        this.set(path, merge(ours, this.all.get(path), both));
      }
      const written = joined.filter((file) => file.isWritten).map((file) => file.path);
      if (written.length > 0) this.tabs.postMessage(written);
      if (hasNews) this.news.set(this.news.value + 1);
    } catch (cause) {
      // They are tried again with the next change.
      for (const path of paths) this.unsettled.add(path);
      this.giveUp(cause);
    }
  }

  private async join(
    files: IDBObjectStore,
    path: string,
  ): Promise<{ path: string; ours: Contents; both: Contents; isWritten: boolean }> {
    const theirs: Contents = await result(files.get(path));
    const ours = this.all.get(path);
    const both = merge(this.stored.get(path), ours, theirs);
    const isWritten = !areEqual(both, theirs);
    if (isWritten && both) files.put(both, path);
    if (isWritten && !both) files.delete(path);
    return { path, ours, both, isWritten };
  }

  private giveUp(cause: unknown): void {
    // Safari closes the connection of a tab that has been in the background.
    this.database = undefined;
    if (this.hasWarned) return;
    this.hasWarned = true;
    const isFull = cause instanceof DOMException && cause.name === "QuotaExceededError";
    warn(isFull ? text.trouble.storageFull : text.trouble.storageRefused);
  }
}

export const disk = new Disk();
