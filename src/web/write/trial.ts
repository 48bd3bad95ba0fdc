/** Running a script apart from all that is stored, since it may be a stranger's or simply wrong. */

import { type Reply, withReply } from "../draw/replies";
import type { Failure, Message, Purpose } from "../engine/protocol";
import { Shell } from "../engine/shell";
import { Observed } from "../page/observed";
import { disk } from "../storage/disk";
import { MemoryFiles, SCRIPTS } from "../storage/files";
import { ENDING, type Script } from "./drafts";

export type Task = "play" | "check" | "bench";

/** A benchmark in a browser has one thread, so it plays a sample. */
const SAMPLE = ["--games", "100"];

/** The commands that do `task` with the script at `path`. A strategy or a picker needs a `game`. */
function commands(task: Task, purpose: Purpose, path: string, game: string): string[][] {
  if (task === "check") return [[":plugin", "check", path]];
  const isPlay = task === "play";
  switch (purpose) {
    case "game":
      return [isPlay ? [":play", path] : [":bench", path, ...SAMPLE]];
    case "strategy":
      return isPlay
        ? [
            [":strategy", path],
            [":play", game],
          ]
        : [[":bench", game, "--strategy", path, "--strategy", "best", ...SAMPLE]];
    case "picker":
      return [isPlay ? [":play", game, "--picker", path] : [":bench", game, "--picker", path, ...SAMPLE]];
    case "script":
      return [[":run", path]];
  }
}

export class Trial {
  readonly replies = new Observed<Reply[]>([]);
  /** The script's own latest fault. */
  readonly fault = new Observed<Failure | undefined>(undefined);
  readonly isDone = new Observed(false);
  readonly shell: Shell;
  private readonly path: string;

  constructor({ name, code }: Script, task: Task, purpose: Purpose, game: string) {
    // It may import the user's scripts, and nothing that it does is kept.
    const files = new MemoryFiles([...disk.all].filter(([path]) => path.startsWith(SCRIPTS)));
    this.path = name + ENDING;
    files.write(`/${this.path}`, code);
    this.shell = new Shell(files, (message) => this.hear(message));
    this.shell.state.observe(() => {
      const { notice, fault: place } = this.shell.state.value?.screen ?? {};
      if (notice && place?.file.endsWith(this.path)) this.fault.set({ text: notice[1], place });
    });
    void this.run(commands(task, purpose, this.path, game), task === "play" && purpose === "strategy");
  }

  private async run(all: string[][], showsHint: boolean): Promise<void> {
    for (const data of all) {
      const isDone = await this.shell.send({ kind: "command", data });
      if (!isDone || this.replies.value.some((reply) => reply.kind === "failure")) break;
    }
    if (showsHint && this.shell.state.value?.screen) this.shell.press({ kind: "hint" });
    this.isDone.set(true);
  }

  private hear(message: Message): void {
    if (message.kind === "failure" && message.data.place?.file.endsWith(this.path)) this.fault.set(message.data);
    this.replies.set(withReply(this.replies.value, message));
  }
}
