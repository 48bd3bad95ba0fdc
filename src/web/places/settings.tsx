/** The settings, and taking one's data elsewhere. All but the theme are the shell's own settings. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { site } from "../engine/site";
import { messageOf } from "../page/format";
import { Icon } from "../page/icons";
import { LANGUAGES, nameOfLanguage } from "../page/language";
import { player, refreshOverview, useOverview } from "../page/player";
import { Sheet } from "../page/sheet";
import { text } from "../page/text";
import { pack, unpack } from "../storage/archive";
import { bytesOf, chooseFiles, download, readNote, writeNote } from "../storage/device";
import { disk } from "../storage/disk";
import { areEqual } from "../storage/merge";

type Theme = keyof typeof text.settings.themes;

const THEMES: Theme[] = ["auto", "light", "dark"];

/** Each switch: its words, the setting, and the setting's values for on and off. */
const SWITCHES = [
  ["contrast", "palette", "high-contrast", "standard"],
  ["motion", "motion", "on", "off"],
  ["gentle", "gallows", "gentle", "classic"],
] as const;

const DARK = matchMedia("(prefers-color-scheme: dark)");

let theme = readNote<Theme>("localStorage", "theme") ?? "auto";

export function applyTheme(): void {
  document.documentElement.dataset.theme = theme === "auto" ? (DARK.matches ? "dark" : "light") : theme;
  document
    .querySelector("meta[name=theme-color]")
    ?.setAttribute("content", getComputedStyle(document.body).backgroundColor);
}

DARK.addEventListener("change", applyTheme);

export async function set(key: string, value: string): Promise<void> {
  await player.send({ kind: "command", data: [":set", key, value] });
  await refreshOverview();
}

/** Says what has come of it. */
async function importFrom(file: File): Promise<string> {
  const files = unpack(await bytesOf(file));
  const replaced = files.filter(([path, bytes]) => disk.all.has(path) && !areEqual(bytes, disk.all.get(path)));
  if (replaced.length > 0 && !confirm(text.settings.confirmImport(replaced.length))) return "";
  for (const [path, bytes] of files) disk.write(path, bytes);
  await refreshOverview();
  return text.settings.imported(files.length);
}

export function Settings({ onClose }: { onClose(): void }): VNode {
  const overview = useOverview();
  const [said, say] = useState("");
  const choose = (chosen: Theme): void => {
    theme = chosen;
    writeNote("localStorage", "theme", chosen);
    applyTheme();
  };
  const startImport = (): void =>
    chooseFiles(([file]) => file && importFrom(file).catch(messageOf).then(say), { accept: ".zip" });
  return (
    <Sheet title={text.settings.name} onClose={onClose}>
      <fieldset class="segments">
        <legend class="unseen">{text.settings.theme}</legend>
        {THEMES.map((name) => (
          <label key={name}>
            <input type="radio" name="theme" defaultChecked={name === theme} onChange={() => choose(name)} />
            {text.settings.themes[name]}
          </label>
        ))}
      </fieldset>
      {overview && !site.isSingleFile && (
        <label class="field">
          <span class="card-text">
            <strong>{text.settings.language[0]}</strong>
            <span class="faint">{text.settings.language[1]}</span>
          </span>
          <select onChange={(event) => set("language", event.currentTarget.value)}>
            {LANGUAGES.map((code) => (
              <option key={code} value={code} lang={code} selected={code === overview.settings.language}>
                {nameOfLanguage(code)}
              </option>
            ))}
          </select>
        </label>
      )}
      {overview &&
        SWITCHES.map(([words, key, on, off]) => (
          <label class="field" key={key}>
            <span class="card-text">
              <strong>{text.settings[words][0]}</strong>
              <span class="faint">{text.settings[words][1]}</span>
            </span>
            <input
              type="checkbox"
              class="switch"
              defaultChecked={overview.settings[key] === on}
              onChange={(event) => set(key, event.currentTarget.checked ? on : off)}
            />
          </label>
        ))}
      <h3>{text.settings.data}</h3>
      <p class="faint">{text.settings.dataAbout}</p>
      <div class="actions">
        <button
          type="button"
          class="button"
          onClick={() => download(`wordsh-${overview?.date ?? "export"}.zip`, pack(disk.all))}
        >
          <Icon name="download" />
          {text.settings.export}
        </button>
        <button type="button" class="button" onClick={startImport}>
          <Icon name="open" />
          {text.settings.import}
        </button>
      </div>
      <p role="status">{said}</p>
      <p class="small-print">
        {!site.isSingleFile && (
          <a href="wordsh.html" download>
            {text.settings.singleFile}
          </a>
        )}
        <a href={licencesAddress()} download="wordsh-licences.txt">
          {text.settings.licences}
        </a>
      </p>
    </Sheet>
  );
}

function licencesAddress(): string {
  return site.isSingleFile ? `data:text/plain;base64,${site.licences}` : site.licences;
}
