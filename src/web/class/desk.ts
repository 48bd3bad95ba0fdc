/** The teacher's shell: commands that fail with their reason, and files that only pass through. */

import type { Bytes, Change, Outcomes, Request } from "../engine/protocol";
import { Shell, warnOfTrouble } from "../engine/shell";
import { text } from "../page/text";
import { disk } from "../storage/disk";

export const desk = new Shell(disk);

type Options = { shell?: Shell; warnings?: string[] };

/** The answer to `request`. It throws if that fails. Any `warnings` are gathered in place of being shown. */
export async function request<R extends Exclude<Request, Change>>(
  asked: R,
  { shell = desk, warnings }: Options = {},
): Promise<Outcomes[R["kind"]]> {
  let failure = text.work.stopped;
  const answer = await shell.ask(asked, (message) => {
    if (message.kind === "failure") failure = message.data.text;
    else if (message.kind === "warning" && warnings) warnings.push(message.data);
    else warnOfTrouble(message);
  });
  if (answer === undefined) throw new Error(failure);
  return answer;
}

/** The fields of a command's reply. */
export async function report<T>(words: string[], options?: Options): Promise<T> {
  return (await request({ kind: "report", data: words }, options)) as T;
}

/** Runs `work` on files of these names in a folder of its own, which is gone afterwards. */
export async function withFiles<T>(
  files: [string, Bytes | string][],
  work: (paths: string[]) => Promise<T>,
): Promise<T> {
  const folder = `/passing-${Math.random().toString(36).slice(2)}/`;
  await disk.ready;
  for (const [name, bytes] of files) disk.write(folder + name, bytes);
  try {
    return await work(files.map(([name]) => folder + name));
  } catch (cause) {
    throw cause instanceof Error ? new Error(cause.message.replaceAll(folder, "")) : cause;
  } finally {
    for (const [name] of files) disk.write(folder + name, undefined);
  }
}

/** What a command writes to the file that its last option names. */
export function written(words: string[], name: string, options?: Options): Promise<Bytes> {
  return withFiles([[name, ""]], async ([path = ""]) => {
    await report([...words, path, "--force"], options);
    return disk.all.get(path) ?? new Uint8Array();
  });
}
