/** What stands in for a place that is not ready, and what lies over every place. */

import type { VNode } from "preact";
import { Prose } from "../draw/prose";
import type { Progress } from "../engine/protocol";
import { loading, site } from "../engine/site";
import { copy } from "../storage/device";
import { IconButton } from "./icons";
import { Observed, useObserved } from "./observed";
import { Sheet } from "./sheet";
import { text } from "./text";
import { dismiss, note, tell, warn, warnings } from "./warnings";

export function Loading(): VNode {
  const loaded = useObserved(loading);
  if (loaded instanceof Error) {
    return (
      <div class="standby" role="alert">
        <p>{text.page.notLoaded}</p>
        <p class="faint">{loaded.message}</p>
        <button type="button" class="button primary" onClick={() => location.reload()}>
          {text.page.retry}
        </button>
      </div>
    );
  }
  return (
    <div class="standby loading" role="status">
      <progress value={loaded} aria-label={text.page.loading} />
      <p class="faint">{text.page.loading}</p>
    </div>
  );
}

/** Why there is nothing to show, and a way on. */
export function Refusal({ cause }: { cause: string }): VNode {
  return (
    <div class="standby">
      <p role="alert">
        <Prose text={cause} />
      </p>
      <a class="button primary" href="#today">
        {text.page.toToday}
      </a>
    </div>
  );
}

export function Working({ progress, onStop }: { progress: Progress | undefined; onStop(): void }): VNode {
  const task = progress?.task ?? text.work.working;
  return (
    <div class="working">
      <span>{task}</span>
      {progress?.total ? (
        <progress value={progress.done} max={progress.total} aria-label={task} />
      ) : (
        <progress aria-label={task} />
      )}
      <button type="button" class="button small" onClick={onStop}>
        {text.work.stop}
      </button>
    </div>
  );
}

/** A link that the browser would not copy. */
const uncopied = new Observed("");

/** Copies `link` and says so, or else shows it. */
export async function offerLink(link: string, news: string): Promise<void> {
  if (site.isSingleFile && location.protocol === "file:") warn(text.links.onlyHere);
  if (await copy(link)) tell(news);
  else uncopied.set(link);
}

export function Notices(): VNode {
  const [all, news, link] = [useObserved(warnings), useObserved(note), useObserved(uncopied)];
  return (
    <>
      <div class="notices" aria-live="polite">
        {all.map((warning) => (
          <div class="toast warning" key={warning}>
            <p>
              <Prose text={warning} />
            </p>
            <IconButton icon="close" label={text.page.dismiss} onClick={() => dismiss(warning)} />
          </div>
        ))}
        {news && <p class="toast">{news}</p>}
      </div>
      {link && (
        <Sheet title={text.links.link} onClose={() => uncopied.set("")}>
          <label class="field stacked">
            {text.links.copyYourself}
            <input readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
          </label>
        </Sheet>
      )}
    </>
  );
}
