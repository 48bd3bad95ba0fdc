/** One script in the editor, with what plays, checks and measures it beside the code. */

import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Board } from "../board/board";
import { Replies } from "../draw/replies";
import type { Purpose } from "../engine/protocol";
import { messageOf, titleOf } from "../page/format";
import { Icon, IconButton, type IconName } from "../page/icons";
import { packLink } from "../page/links";
import { offerLink, Working } from "../page/notices";
import { useObserved } from "../page/observed";
import { player, useOverview } from "../page/player";
import { address, leave, remember } from "../page/route";
import { text } from "../page/text";
import { tell, warn } from "../page/warnings";
import { download } from "../storage/device";
import { disk } from "../storage/disk";
import { SCRIPTS } from "../storage/files";
import { ENDING, freeName, isName, LINK_VERSION, readDraft, type Script, writeDraft } from "./drafts";
import type { Editor } from "./editor";
import { type Task, Trial } from "./trial";

const TASKS: [Task, IconName][] = [
  ["play", "play"],
  ["check", "check"],
  ["bench", "statistics"],
];

/** The editor's download, or nothing, with a warning, if it cannot be had. */
export function loadEditor(): Promise<typeof import("./editor") | undefined> {
  return import("./editor").catch(() => void warn(text.write.noEditor));
}

function TrialView({ trial, goTo }: { trial: Trial; goTo(line: number): void }): VNode {
  const { shell } = trial;
  const [state, work, replies] = [useObserved(shell.state), useObserved(shell.work), useObserved(trial.replies)];
  const [isDone, fault] = [useObserved(trial.isDone), useObserved(trial.fault)?.place];
  const stop = (): void => {
    shell.close();
    trial.replies.set([...replies, { kind: "warning", data: text.work.stopped }]);
  };
  if (state?.screen) return <Board shell={shell} screen={state.screen} />;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <div class="trial" role="log" tabIndex={0}>
      <Replies replies={replies} />
      {fault && (
        <button type="button" class="button small" onClick={() => goTo(fault.line)}>
          {text.write.goToLine(fault.line)}
        </button>
      )}
      {!isDone && <Working progress={work?.progress} onStop={stop} />}
    </div>
  );
}

/** A script that is not `isStored` becomes a draft when it is first changed. */
type Props = { script: Script; isStored: boolean; isFromLink?: boolean };

export function Workbench({ script: opened, isStored: wasStored, isFromLink }: Props): VNode {
  const overview = useOverview();
  const script = useRef({ ...opened, isStored: wasStored }).current;
  const [host, editor] = [useRef<HTMLDivElement>(null), useRef<Editor | undefined>(undefined)];
  const [name, setName] = useState(opened.name);
  const [purpose, setPurpose] = useState<Purpose | undefined>(undefined);
  const [game, setGame] = useState<string | undefined>(undefined);
  const [trial, setTrial] = useState<Trial | undefined>(undefined);
  const [pane, setPane] = useState<"code" | "result">("code");

  const store = (): void => {
    if (!script.isStored) script.name = freeName(script.name);
    script.isStored = true;
    writeDraft(script.name, script.code);
    remember({ draft: script.name });
    setName(script.name);
  };
  const readPurpose = async (): Promise<Purpose> => {
    const found = (await player.ask({ kind: "purpose", data: script.code })) ?? "script";
    setPurpose(found);
    return found;
  };
  const run = async (task: Task): Promise<void> => {
    editor.current?.mark(undefined);
    setTrial(new Trial(script, task, await readPurpose(), game ?? String(overview?.settings.game ?? "wordle")));
    setPane("result");
  };

  useEffect(() => {
    void loadEditor().then((loaded) => {
      if (!loaded || !host.current) return;
      editor.current = loaded.createEditor(
        host.current,
        script.code,
        `${text.write.code}. ${text.write.editorHelp}`,
        (code) => {
          script.code = code;
          store();
        },
      );
    });
    void readPurpose().then((found) => (isFromLink && found === "game" ? run("play") : undefined));
    return () => editor.current?.destroy();
  }, []);
  useLayoutEffect(() => {
    const forget = trial?.fault.observe(() => editor.current?.mark(trial.fault.value));
    return () => {
      forget?.();
      trial?.shell.close();
    };
  }, [trial]);

  const rename = (input: HTMLInputElement): void => {
    const wanted = input.value.trim().toLowerCase();
    if (wanted !== script.name && isName(wanted) && readDraft(wanted) === undefined) {
      if (script.isStored) writeDraft(script.name, undefined);
      script.name = wanted;
      store();
    } else if (wanted !== script.name) warn(isName(wanted) ? text.write.nameTaken(wanted) : text.write.nameRule);
    input.value = script.name;
  };
  const share = (): Promise<void> =>
    packLink(LINK_VERSION, { name: script.name, code: script.code } satisfies Script).then(
      (link) => offerLink(address({ script: link }), text.write.shared),
      (cause) => warn(messageOf(cause)),
    );
  const keep = (): void => {
    const path = SCRIPTS + script.name + ENDING;
    const isOther = (disk.text(path) ?? script.code) !== script.code;
    const hidesGame = !disk.all.has(path) && overview?.games.some((other) => other.name === script.name);
    if ((isOther || hidesGame) && !confirm(text.write.confirmReplace(script.name))) return;
    disk.write(path, script.code);
    tell(text.write.kept(script.name));
  };
  const goTo = (line: number): void => {
    setPane("code");
    requestAnimationFrame(() => editor.current?.goTo(line));
  };

  return (
    <div class={`workbench shows-${pane}`}>
      <header class="place-bar">
        <IconButton icon="back" label={text.page.back} onClick={leave} />
        <h1 class="unseen">{text.write.name}</h1>
        <input
          key={name}
          class="script-name"
          aria-label={text.write.fileName}
          defaultValue={name}
          autocapitalize="none"
          spellcheck={false}
          onChange={(event) => rename(event.currentTarget)}
        />
        <IconButton icon="add" label={text.write.keep} onClick={keep} />
        <IconButton
          icon="download"
          label={text.write.download}
          onClick={() => download(script.name + ENDING, script.code)}
        />
        <button type="button" class="button small" onClick={share}>
          <Icon name="link" />
          {text.write.share}
        </button>
      </header>
      <div class="editor" ref={host} translate={false} />
      <section class="result" aria-label={text.write.result}>
        {trial ? (
          <TrialView trial={trial} goTo={goTo} />
        ) : (
          <div class="standby faint">
            <p>{text.write.idle}</p>
            {isFromLink && <p>{text.write.fromLink}</p>}
          </div>
        )}
      </section>
      <div class="actions tasks">
        <button type="button" class="button pane" onClick={() => setPane(pane === "code" ? "result" : "code")}>
          {pane === "code" ? text.write.result : text.write.code}
        </button>
        {TASKS.map(([task, icon]) => (
          <button
            key={task}
            type="button"
            class={`button ${task === "play" ? "primary" : ""}`}
            onClick={() => run(task)}
          >
            <Icon name={icon} />
            {text.write[task]}
          </button>
        ))}
        {(purpose === "strategy" || purpose === "picker") && (
          <select
            aria-label={text.write.game}
            value={game ?? String(overview?.settings.game)}
            onChange={(event) => setGame(event.currentTarget.value)}
          >
            {overview?.games.map((listed) => (
              <option key={listed.name} value={listed.name}>
                {titleOf(listed.name)}
              </option>
            ))}
          </select>
        )}
      </div>
    </div>
  );
}
