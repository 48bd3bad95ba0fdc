/** `#shell`: the prompt, and its replies as tiles, tables and pictures. */

import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Board } from "../board/board";
import { Replies, type Reply, withReply } from "../draw/replies";
import type { Bookmark, Change, Message } from "../engine/protocol";
import { Shell } from "../engine/shell";
import { Icon, IconButton } from "../page/icons";
import { Loading, Working } from "../page/notices";
import { Observed, useObserved } from "../page/observed";
import { Sheet } from "../page/sheet";
import { text } from "../page/text";
import { tell, warn } from "../page/warnings";
import { bytesOf, chooseFiles, download, readNote, writeNote } from "../storage/device";
import { disk } from "../storage/disk";
import { HOME, nameOf } from "../storage/files";
import { CommandLine, type Line } from "./command-line";

const LARGEST_FILE_MB = 64;
/** The most lines that stay on the page with their replies. */
const MOST_EXCHANGES = 200;

/** A line, and what has come of it. */
type Exchange = { number: number; prompt: string; line: string; replies: Reply[] };

/** It is a shell of its own, so that a long command holds up no board. It lasts as long as the tab. */
class Terminal {
  readonly exchanges = new Observed<Exchange[]>([]);
  readonly history = new Observed<string[]>([]);
  readonly shell = new Shell(disk, (message) => this.hear(message));
  /** The first is running. */
  private waiting: string[] = [];

  constructor() {
    const bookmark = readNote<Bookmark>("sessionStorage", "shell");
    this.shell.state.observe(() => writeNote("sessionStorage", "shell", this.shell.state.value?.bookmark));
    void this.shell.send(bookmark ? { kind: "restore", data: bookmark } : { kind: "command", data: [] });
    void this.shell.ask({ kind: "history" }).then((lines) => this.history.set(lines ?? []));
  }

  /** Runs each of `lines` after those that wait already. Stopping one drops the rest. */
  async run(lines: string): Promise<void> {
    const isRunning = this.waiting.length > 0;
    this.waiting.push(...lines.split(/\r\n?|\n/));
    for (let line = this.waiting[0]; !isRunning && line !== undefined; line = this.waiting[0]) {
      const state = this.shell.state.value;
      this.begin(state?.prompt ?? "", state?.is_secret ? "" : line);
      await this.send({ kind: "line", data: line });
      this.waiting.shift();
    }
  }

  async send(change: Change): Promise<void> {
    await this.shell.send(change);
    if (this.shell.state.value?.prompt === null) {
      this.shell.stop();
      this.say(text.shell.restarted);
      await this.shell.send({ kind: "command", data: [] });
    }
  }

  stop(): void {
    this.waiting.splice(1);
    this.say(text.shell.stopped);
    this.shell.stop();
  }

  private say(words: string): void {
    this.hear({ kind: "blocks", data: [{ kind: "text", data: ["faint", words] }] });
  }

  private begin(prompt: string, line: string): void {
    const number = (this.exchanges.value.at(-1)?.number ?? 0) + 1;
    this.exchanges.set([...this.exchanges.value.slice(1 - MOST_EXCHANGES), { number, prompt, line, replies: [] }]);
  }

  private hear(message: Message): void {
    if (message.kind === "recall" && message.data !== this.history.value.at(-1)) {
      this.history.set([...this.history.value, message.data]);
    }
    const last = this.exchanges.value.at(-1) ?? { number: 0, prompt: "", line: "", replies: [] };
    const [line, replies] = [
      message.kind === "conceal" ? message.data : last.line,
      withReply(last.replies, message, disk),
    ];
    if (line !== last.line || replies !== last.replies)
      this.exchanges.set([...this.exchanges.value.slice(0, -1), { ...last, line, replies }]);
  }
}

let terminal: Terminal | undefined;

/** The command that a file of this name is usually for. */
function commandFor(name: string): string {
  const command = { wsh: "replay", rhai: "plugin check" }[name.toLowerCase().split(".").at(-1) ?? ""] ?? "load";
  return `${command} ${/^[\w.-]+$/.test(name) ? name : JSON.stringify(name)}`;
}

/** Keeps a copy of each file, and gives the name of the last. */
async function openFiles(files: File[]): Promise<string | undefined> {
  let opened: string | undefined;
  for (const file of files) {
    const isTooLarge = file.size > LARGEST_FILE_MB << 20;
    const bytes = isTooLarge ? undefined : await bytesOf(file).catch(() => undefined);
    // A file cannot take the name of the folder of stored files.
    const name = `/${file.name}/` === HOME ? `${file.name}.txt` : file.name;
    if (bytes) {
      disk.write(`/${name}`, bytes);
      opened = name;
      tell(text.shell.opened(name));
    } else warn(isTooLarge ? text.shell.tooLarge(name, LARGEST_FILE_MB) : text.shell.unreadable(name));
  }
  return opened;
}

function FilesSheet({ open, onClose }: { open(): void; onClose(): void }): VNode {
  const [, redraw] = useState({});
  const files = [...disk.all]
    .filter(([path]) => path.lastIndexOf("/") === 0 || /\.(rhai|toml|wsh)$/.test(path))
    .toSorted();
  const remove = (path: string): void => {
    if (confirm(text.shell.confirmRemove(path.slice(1)))) disk.write(path, undefined);
    redraw({});
  };
  return (
    <Sheet title={text.shell.files} onClose={onClose}>
      <p class="faint">{text.shell.noFiles}</p>
      {files.map(([path, bytes]) => (
        <div class="field" key={path}>
          <code>{path.slice(1)}</code>
          <IconButton
            icon="download"
            label={text.shell.download(nameOf(path))}
            onClick={() => download(nameOf(path), bytes)}
          />
          <IconButton icon="remove" label={text.shell.remove(nameOf(path))} onClick={() => remove(path)} />
        </div>
      ))}
      <button type="button" class="button primary" onClick={open}>
        <Icon name="open" />
        {text.shell.open}
      </button>
    </Sheet>
  );
}

const drawn = new WeakMap<Exchange, VNode>();

/** An exchange that has not changed is the same node again, which Preact then skips. */
function exchangeView(exchange: Exchange): VNode {
  const { number, prompt, line, replies } = exchange;
  const view = drawn.get(exchange) ?? (
    <div class="exchange" key={number}>
      {prompt && (
        <p class="typed" translate={false}>
          <span class="faint">{prompt}</span>
          {line}
        </p>
      )}
      <Replies replies={replies} />
    </div>
  );
  drawn.set(exchange, view);
  return view;
}

export function ShellPlace(): VNode {
  terminal ??= new Terminal();
  const own = terminal;
  const { shell } = own;
  const [state, work] = [useObserved(shell.state), useObserved(shell.work)];
  const [exchanges, history] = [useObserved(own.exchanges), useObserved(own.history)];
  const [line, setLine] = useState<Line>({ before: "", after: "" });
  const [showsFiles, setShowsFiles] = useState(false);
  const log = useRef<HTMLDivElement>(null);

  // The latest line stands at the top if its reply is longer than the window.
  useLayoutEffect(() => {
    const latest = log.current?.querySelector<HTMLElement>(".exchange:last-child");
    if (latest) log.current?.scrollTo({ top: latest.offsetTop - 8 });
  }, [exchanges, Boolean(state?.screen)]);

  const take = async (files: File[]): Promise<void> => {
    const name = await openFiles(files);
    setShowsFiles(false);
    if (name) setLine({ before: commandFor(name), after: "" });
  };
  useEffect(() => {
    const onDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (event.type === "drop") void take([...event.dataTransfer.files]);
    };
    const listening = new AbortController();
    for (const type of ["dragover", "drop"] as const) addEventListener(type, onDrag, { signal: listening.signal });
    return () => listening.abort();
  }, []);

  if (!state) return <Loading />;
  if (state.screen) {
    return (
      <div class="over-all">
        <Board shell={shell} screen={state.screen} onBack={() => shell.press({ kind: "leave" })} />
      </div>
    );
  }
  const open = (): void => chooseFiles(take, { multiple: true });
  return (
    <div class="terminal">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <div class="transcript" ref={log} tabIndex={0}>
        <header class="intro">
          <h1>{text.shell.title}</h1>
          <p class="faint">{text.shell.about}</p>
        </header>
        <ul class="cards examples">
          {text.shell.examples.map(([command, about]) => (
            <li key={command}>
              <button type="button" class="card" onClick={() => own.run(command)}>
                <span class="card-text">
                  <strong>{about}</strong>
                  <code translate={false}>{command}</code>
                </span>
              </button>
            </li>
          ))}
        </ul>
        <div role="log" aria-label={text.shell.transcript}>
          {exchanges.map(exchangeView)}
        </div>
      </div>
      <div class="dock">
        {work && <Working progress={work.progress} onStop={() => own.stop()} />}
        <CommandLine
          shell={shell}
          state={state}
          history={history}
          line={line}
          setLine={setLine}
          isBusy={work !== undefined}
          run={(lines) => own.run(lines)}
          cancel={() => (work ? own.stop() : own.send({ kind: "cancel" }))}
          end={() => own.send({ kind: "end" })}
        >
          <IconButton icon="files" label={text.shell.files} onClick={() => setShowsFiles(true)} />
        </CommandLine>
      </div>
      {showsFiles && <FilesSheet open={open} onClose={() => setShowsFiles(false)} />}
    </div>
  );
}
