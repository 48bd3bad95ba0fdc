import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { DESKTOP, SITE } from "../tools/browser";
import { button, enter, guess, open, pageTest, row, sees, stored } from "./harness";

const AXE = readFileSync("node_modules/axe-core/axe.min.js", "utf8");

pageTest("site: it works offline after one visit", async (page, host) => {
  await page.goto("");
  await page.evaluate(() => navigator.serviceWorker.ready);
  assert(![...host.served].some((name) => name.includes("editor")));
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await page.goto("#write");
  await button(page, /^Strategy/).waitFor();
  host.close();
  await page.goto("about:blank");
  await open(page, "#game=wordle&word=light");
  await guess(page, "light", 1);
  await page.goto("#write");
  await button(page, /^Strategy/).tap();
  await page.locator(".cm-content").waitFor();
});

pageTest("site: a language is fetched only when it is chosen", async (page, host) => {
  const hasGerman = () => [...host.served].some((name) => name.includes("german"));
  await page.goto("");
  await page.evaluate(() => navigator.serviceWorker.ready);
  await button(page, "Settings").tap();
  assert(!hasGerman());
  await page.getByLabel("Language").selectOption("de");
  await open(page, "#game=wordle&word=blume");
  await guess(page, "katze", 1);
  assert(hasGerman());
});

pageTest(
  "site: the browser's language is offered, and lasts",
  async (page) => {
    await page.goto("");
    await button(page, "Jouer en français").tap();
    await sees(page, "Les défis du jour");
    await stored(page, "/wordsh/games.toml", "fr");
    await page.reload();
    await page.locator(".daily[data-game=wordle]").tap();
    await sees(page.locator(".keys").first(), "A");
    assert.equal((await page.locator(".keys").first().innerText()).replaceAll("\n", ""), "AZERTYUIOP");
    await button(page, "Entrée").waitFor();
  },
  { locale: "fr-BE" },
);

pageTest("site: a game survives an update", async (page, host) => {
  await open(page, "#game=wordle&word=light");
  await guess(page, "crane", 1);
  await stored(page, "/wordsh/unfinished.json", "crane");
  await page.evaluate(() => navigator.serviceWorker.ready);
  const read = (name: string) => readFileSync(join(SITE, name), "utf8");
  host.replaced.set("index.html", read("index.html").replace("<body>", '<body class="updated">'));
  host.replaced.set("offline.js", read("offline.js").replace(/"[0-9a-f]{10}"/, '"updated"'));
  await page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    await new Promise((resolve) => installing?.addEventListener("statechange", resolve));
  });
  for (let tries = 0; (await page.locator(".updated").count()) === 0; tries++) {
    assert(tries < 20, "the update never took over");
    await page.goto("about:blank");
    await page.waitForTimeout(500);
    await page.goto("");
  }
  await page.locator(".unfinished [data-game=wordle]").tap();
  await row(page, 1, "C absent");
});

pageTest("site: the single file works from disk", async (page) => {
  const file = pathToFileURL(join(SITE, "wordsh.html"));
  await open(page, `${file}#game=wordle&word=light`);
  await guess(page, "crane", 1);
  await stored(page, "/wordsh/unfinished.json", "crane");
  await page.reload();
  await row(page, 1, "C absent");
  await button(page, "Hint").tap();
  await page.locator(".advice-strip .chip").first().waitFor();
  await page.goto(`${file}#write`);
  await button(page, /^Strategy/).tap();
  await sees(page.locator(".cm-content"), "candidates");
});

async function audit(page: Page, what: string) {
  await page.evaluate(AXE);
  const faults = await page.evaluate(`axe.run().then(({ violations }) => violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => id + ": " + nodes[0].html + nodes[0].failureSummary))`);
  assert.deepEqual(faults, [], what);
  const overflows = await page.evaluate(() =>
    [...document.querySelectorAll("html, main, .stage, .table")].some((it) => it.scrollWidth > it.clientWidth),
  );
  assert(!overflows, `${what} is too wide`);
}

for (const [name, options] of [
  ["320 pixels, light", { viewport: { width: 320, height: 568 }, colorScheme: "light" }],
  ["a desktop, dark", { ...DESKTOP, isMobile: false, colorScheme: "dark" }],
] as const) {
  pageTest(
    `site: axe finds nothing serious at ${name}`,
    async (page) => {
      for (const place of ["help", "write", "today"]) {
        await page.goto(`#${place}`);
        await page.locator(".card").first().waitFor();
        await audit(page, place);
      }
      await page.goto("#class");
      await page.getByLabel("paste it").fill("otter, It swims\nheron, It wades");
      await button(page, "Use this list").click();
      await page.getByText("Not read rightly?").click();
      await button(page, "Try it").waitFor();
      await audit(page, "a class's list");
      await button(page, "Try it").click();
      await page.getByLabel("Your name").fill("Ann");
      await audit(page, "a pupil's name");
      await page.keyboard.press("Enter");
      await sees(page, "It swims");
      await audit(page, "a spelling test");
      await page.keyboard.type("otter\n");
      await sees(page, "It wades");
      await page.keyboard.type("herron\n");
      await sees(page, "1 of 2 right");
      await audit(page, "a pupil's code");
      await page.goto("#class=results");
      await sees(page, "herron");
      await audit(page, "the results");
      await page.goto("#shell");
      await enter(page, "guess crane bbybg; hint");
      await page.locator("table").waitFor();
      await audit(page, "the shell");
      await page.goto("#draft=mine&from=games/jotto.rhai");
      await page.locator(".cm-content").waitFor();
      await audit(page, "the editor");
      for (const game of ["hangman", "spelling-bee", "waffle", "mastermind"]) {
        await page.goto(`#game=${game}`);
        await page.getByRole("heading", { name: game.replace("-", " ") }).waitFor();
        await audit(page, game);
      }
      await page.goto("#today");
      await button(page, "Settings").click();
      await page.getByLabel("High contrast").check();
      await audit(page, "the settings");
      await open(page, "#game=wordle&word=light");
      await page.locator(".board[data-palette=high-contrast]").waitFor();
      await guess(page, "moist", 1);
      await button(page, "Hint").click();
      await button(page, "Fill in").click();
      await page.locator(".chip.chosen:visible").first().waitFor();
      await audit(page, "a game with advice");
      for (const _ of "12345") await page.keyboard.press("Backspace");
      await guess(page, "light", 2);
      await page.locator(".ending").waitFor();
      await audit(page, "the end of a game");
    },
    options,
  );
}
