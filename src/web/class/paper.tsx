/** Worksheets: choosing them, and printing or saving what `worksheet` writes. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Bytes, Listed } from "../engine/protocol";
import { Shell } from "../engine/shell";
import { titleOf } from "../page/format";
import { Working } from "../page/notices";
import { text } from "../page/text";
import { download } from "../storage/device";
import { disk } from "../storage/disk";
import { report, written } from "./desk";
import { Button, Choice, Said, Switch, useAttempt } from "./parts";

/** Prints the pages in place of this one. The policy allows no style in markup, so it is set from here. */
function print(file: Bytes): void {
  const html = new TextDecoder().decode(file).replaceAll(' style="--cell', ' data-style="--cell');
  const [, style = "", body = ""] = /<style>(.*?)<\/style>(.*)/s.exec(html) ?? [];
  const [sheet, host] = [new CSSStyleSheet(), Object.assign(document.createElement("div"), { id: "paper" })];
  sheet.replaceSync(style);
  const shadow = host.attachShadow({ mode: "open" });
  shadow.adoptedStyleSheets = [sheet];
  shadow.append(...new DOMParser().parseFromString(body, "text/html").body.children);
  for (const grid of shadow.querySelectorAll<HTMLElement>("[data-style]"))
    grid.style.cssText = grid.dataset.style ?? "";
  document.getElementById(host.id)?.remove();
  document.body.append(host);
  addEventListener("hashchange", () => host.remove(), { once: true });
  window.print();
}

/** `load` is the command that reads the teacher's list, if there is one. */
export function Paper({ games, load }: { games: Listed[]; load: string[] | undefined }): VNode {
  const [game, setGame] = useState(games[0]?.name ?? "");
  const [copies, setCopies] = useState("1");
  const [usesList, setUsesList] = useState(true);
  const [working, setWorking] = useState<Shell | undefined>(undefined);
  const [warnings, setWarnings] = useState<string[]>([]);
  const [attempt, failure] = useAttempt();
  const make = (use: (file: Bytes) => void): void =>
    attempt(async () => {
      const options = { shell: new Shell(disk), warnings: [] };
      setWorking(options.shell);
      try {
        if (load && usesList) await report(load, options);
        use(await written([":worksheet", game, "--copies", copies, "--out"], "worksheet.html", options));
      } finally {
        options.shell.close();
        setWorking(undefined);
        setWarnings(options.warnings);
      }
    });
  return (
    <>
      <Choice
        name={text.write.game}
        note={games.find(({ name }) => name === game)?.about}
        value={game}
        choices={games.map(({ name }) => [name, titleOf(name)])}
        onChange={setGame}
      />
      <label class="field">
        <span class="card-text">
          <strong>{text.paper.copies[0]}</strong>
          <span class="faint">{text.paper.copies[1]}</span>
        </span>
        <input
          type="number"
          min={1}
          max={200}
          value={copies}
          onInput={(event) => setCopies(event.currentTarget.value)}
        />
      </label>
      {load && (
        <Switch
          name={text.paper.ownList[0] ?? ""}
          note={text.paper.ownList[1] ?? ""}
          isOn={usesList}
          onChange={setUsesList}
        />
      )}
      {working ? (
        <Working progress={undefined} onStop={() => working.close()} />
      ) : (
        <div class="actions">
          <Button icon="print" isPrimary onClick={() => make(print)}>
            {text.paper.print}
          </Button>
          <Button icon="download" onClick={() => make((file) => download(`${game}.html`, file))}>
            {text.write.download}
          </Button>
        </div>
      )}
      {failure && <Said kind="failure">{failure}</Said>}
      {warnings.map((warning) => (
        <Said key={warning} kind="warning">
          {warning}
        </Said>
      ))}
    </>
  );
}
