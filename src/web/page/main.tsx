/** The page: its tabs, and the place that the address names. */

import { render, type VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { program, site } from "../engine/site";
import { applyTheme, Settings } from "../places/settings";
import "../styles/all.css";
import { Icon, IconButton } from "./icons";
import { speak, spoken } from "./language";
import { Notices, Refusal } from "./notices";
import { useObserved } from "./observed";
import { PLACES, type Place } from "./places";
import { overview } from "./player";
import { type Route, route } from "./route";
import { text } from "./text";

function placeOf({ fields }: Route): Place | undefined {
  const isBare = fields.keys().next().done;
  return PLACES.find(({ field }) => (isBare ? field === "today" : fields.has(field)));
}

function Bar({ here }: { here: Place | undefined }): VNode {
  const [isSetting, setSetting] = useState(false);
  return (
    <header class="bar">
      <a class="logo" href="#today" translate={false}>
        <span class="logo-tile">
          <Icon name="shell" />
        </span>
        wordsh
      </a>
      <nav aria-label={text.page.places}>
        {PLACES.map(
          (place) =>
            place.icon && (
              <a key={place.field} href={`#${place.field}`} aria-current={place === here ? "page" : undefined}>
                <Icon name={place.icon} />
                {place.name()}
              </a>
            ),
        )}
      </nav>
      <IconButton icon="settings" label={text.settings.name} onClick={() => setSetting(true)} />
      {isSetting && <Settings onClose={() => setSetting(false)} />}
    </header>
  );
}

let visits = 0;
route.observe(() => visits++);

function Page(): VNode {
  const here = useObserved(route);
  const place = placeOf(here);
  const palette = useObserved(overview)?.settings.palette;
  const language = useObserved(spoken);
  const main = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    document.title = place && place.field !== "today" ? `${place.name()} · wordsh` : "wordsh";
    // A screen reader starts again from the top of the new place.
    if (visits > 0 && !main.current?.contains(document.activeElement)) main.current?.focus({ preventScroll: true });
  }, [here, language]);
  return (
    <>
      {(!place || place.icon) && <Bar here={place} />}
      <main key={visits} ref={main} tabIndex={-1} data-palette={palette}>
        {place ? <place.View route={here} /> : <Refusal cause={text.page.unknownLink} />}
      </main>
      <Notices />
    </>
  );
}

applyTheme();
overview.observe(() => speak(String(overview.value?.settings.language ?? "en")));
void speak().then(() => render(<Page />, document.getElementById("page") ?? document.body));

// Not before the program has come, so that it is downloaded once. Without a service worker all else works.
if (!site.isSingleFile) void program.then(() => navigator.serviceWorker?.register("offline.js").catch(() => {}));
