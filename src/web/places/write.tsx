/** `#write` lists what to start from, `#draft=NAME` edits a script, and `#script=…` opens one from a link. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { IconButton } from "../page/icons";
import { unpackLink } from "../page/links";
import { useLoaded } from "../page/loaded";
import { Loading, Refusal } from "../page/notices";
import { useObserved } from "../page/observed";
import { go, type Route } from "../page/route";
import { text } from "../page/text";
import { disk } from "../storage/disk";
import { nameOf } from "../storage/files";
import { draftNames, ENDING, isName, LINK_VERSION, readDraft, type Script, writeDraft } from "../write/drafts";
import { loadEditor, Workbench } from "../write/workbench";

/** The folder under `scripts/` that `plugin new` copies from. */
const TEMPLATES = "templates/";

async function shippedScripts(): Promise<Record<string, string>> {
  const [editor] = await Promise.all([loadEditor(), disk.ready]);
  if (!editor) throw new Error(text.write.noEditor);
  return editor.scripts;
}

const stemOf = (path: string): string => nameOf(path).slice(0, -ENDING.length);

/** The first line of its opening comment. */
const aboutOf = (code: string): string => /^\/\/+ ?(.*)/.exec(code)?.[1] ?? "";

function ScriptCard({ name, about, onClick }: { name: string; about: string; onClick(): void }): VNode {
  return (
    <button type="button" class="card" onClick={onClick}>
      <span class="card-text">
        <strong>{name}</strong>
        <span class="faint">{about}</span>
      </span>
    </button>
  );
}

export function Write(): VNode {
  const scripts = useLoaded(shippedScripts);
  const [, redraw] = useState({});
  useObserved(disk.news);
  if (scripts instanceof Error) return <Refusal cause={scripts.message} />;
  if (!scripts) return <Loading />;
  const drafts = draftNames();
  const remove = (name: string): void => {
    if (confirm(text.write.confirmRemove(name))) writeDraft(name, undefined);
    redraw({});
  };
  const start = (path: string): void => go({ draft: `my-${stemOf(path)}`, from: path });
  return (
    <div class="place">
      <header class="intro">
        <h1>{text.write.title}</h1>
        <p class="faint">{text.write.about}</p>
      </header>
      {drafts.length > 0 && (
        <>
          <h2>{text.write.drafts}</h2>
          <ul class="cards">
            {drafts.map((name) => (
              <li key={name} class="with-button">
                <ScriptCard name={name} about={aboutOf(readDraft(name) ?? "")} onClick={() => go({ draft: name })} />
                <IconButton icon="remove" label={text.write.remove(name)} onClick={() => remove(name)} />
              </li>
            ))}
          </ul>
        </>
      )}
      <h2>{text.write.templates}</h2>
      <ul class="cards templates">
        {Object.entries(text.write.kinds).map(([kind, [name = "", about = ""]]) => {
          const path = TEMPLATES + kind + ENDING;
          return (
            path in scripts && (
              <li key={kind}>
                <ScriptCard name={name} about={about} onClick={() => start(path)} />
              </li>
            )
          );
        })}
      </ul>
      <h2>{text.write.shipped}</h2>
      <ul class="cards scripts">
        {Object.entries(scripts).map(
          ([path, code]) =>
            !path.startsWith(TEMPLATES) && (
              <li key={path}>
                <ScriptCard name={nameOf(path)} about={aboutOf(code)} onClick={() => start(path)} />
              </li>
            ),
        )}
      </ul>
    </div>
  );
}

/** With `from`, it is a copy of that shipped script, and is stored once it is changed. */
export function Draft({ route: { fields } }: { route: Route }): VNode {
  const [name, from] = [fields.get("draft") ?? "", fields.get("from")];
  const script = useLoaded(async (): Promise<Script> => {
    const shipped = new Map(Object.entries(await shippedScripts()));
    const code = from ? shipped.get(from) : readDraft(name);
    if (code === undefined || !isName(name)) throw new Error(text.write.noDraft(name));
    // A template has this word in place of its file's name.
    return { name, code: from?.startsWith(TEMPLATES) ? code.replaceAll("NAME", name) : code };
  });
  if (script instanceof Error) return <Refusal cause={script.message} />;
  return script ? <Workbench script={script} isStored={!from} /> : <Loading />;
}

export function SharedScript({ route }: { route: Route }): VNode {
  const script = useLoaded(async () => {
    await disk.ready;
    const link = route.fields.get("script") ?? "";
    return unpackLink<Script>(LINK_VERSION, link, ({ name, code }) => isName(name) && typeof code === "string");
  });
  if (script instanceof Error) return <Refusal cause={script.message} />;
  return script ? <Workbench script={script} isStored={false} isFromLink /> : <Loading />;
}
