/** What the program says during a command, as it comes. */

import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Bytes, Message } from "../engine/protocol";
import type { Shell } from "../engine/shell";
import { Icon } from "../page/icons";
import { Sheet } from "../page/sheet";
import { text } from "../page/text";
import { copy, download } from "../storage/device";
import { type Files, HOME, nameOf } from "../storage/files";
import { Blocks } from "./blocks";
import { Prose } from "./prose";

/** The most messages of one command that stay on the page, since a script may print without end. */
const MOST_MESSAGES = 500;

export type Reply =
  Extract<Message, { kind: "blocks" | "failure" | "warning" }> | { kind: "file"; name: string; bytes: Bytes };

/** `replies` with `message` added, if it is one to show. */
export function withReply(replies: Reply[], message: Message, files?: Files): Reply[] {
  const add = (reply: Reply): Reply[] => [...replies.slice(1 - MOST_MESSAGES), reply];
  if (message.kind === "blocks") return message.data.length > 0 ? add(message) : replies;
  if (message.kind === "failure" || message.kind === "warning") return add(message);
  const bytes = message.kind === "wrote" && !message.data.startsWith(HOME) && files?.all.get(message.data);
  return bytes ? add({ kind: "file", name: nameOf(message.data), bytes }) : replies;
}

function WrittenFile({ name, bytes }: { name: string; bytes: Bytes }): VNode {
  // As an image, an SVG file can run nothing.
  const picture = useMemo(
    () =>
      name.toLowerCase().endsWith(".svg") ? URL.createObjectURL(new Blob([bytes], { type: "image/svg+xml" })) : "",
    [name, bytes],
  );
  useEffect(() => () => URL.revokeObjectURL(picture), [picture]);
  return (
    <div class="written">
      {picture && <img src={picture} alt={name} />}
      <button type="button" class="button small" onClick={() => download(name, bytes)}>
        <Icon name="download" />
        {text.shell.download(name)}
      </button>
    </div>
  );
}

function ReplyView({ reply }: { reply: Reply }): VNode {
  if (reply.kind === "blocks") return <Blocks blocks={reply.data} />;
  if (reply.kind === "file") return <WrittenFile {...reply} />;
  const said = reply.kind === "failure" ? reply.data.text : reply.data;
  // Several lines end in a piece of source, with a caret under it.
  return (
    <p class={`said ${reply.kind} ${said.includes("\n") ? "source" : ""}`}>
      {said.includes("\n") ? said : <Prose text={said} />}
    </p>
  );
}

export function Replies({ replies }: { replies: Reply[] }): VNode {
  // A file is written before the reply that tells of it.
  const ordered = [
    ...replies.filter((reply) => reply.kind !== "file"),
    ...replies.filter((reply) => reply.kind === "file"),
  ];
  return (
    <div class="replies">
      {ordered.map((reply, at) => (
        <ReplyView key={at} reply={reply} />
      ))}
    </div>
  );
}

type Props = { title: string; shell: Shell; command: string[]; next?: string[]; canCopy?: boolean; onClose(): void };

/** The reply to one command, and to any `next`, over the place. */
export function CommandSheet({ title, shell, command, next, canCopy, onClose }: Props): VNode {
  const [replies, setReplies] = useState<Reply[]>([]);
  const [isCopied, setCopied] = useState(false);
  const blocks = replies.flatMap((reply) => (reply.kind === "blocks" ? reply.data : []));
  const lines = blocks.flatMap((block) => (block.kind === "picture" ? block.data : []));
  const shown = lines.map((line) => line.map(([, words]) => words).join("")).join("\n");
  useEffect(() => {
    for (const data of next ? [command, next] : [command])
      void shell.send({ kind: "command", data }, (message) => setReplies((old) => withReply(old, message)));
  }, []);
  return (
    <Sheet title={title} onClose={onClose}>
      {canCopy && shown && (
        <button type="button" class="button primary" onClick={() => copy(shown).then(setCopied)}>
          <Icon name={isCopied ? "check" : "copy"} />
          {isCopied ? text.page.copied : text.page.copy}
        </button>
      )}
      <Replies replies={replies} />
    </Sheet>
  );
}
