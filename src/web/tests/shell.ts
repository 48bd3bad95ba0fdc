import assert from "node:assert/strict";
import { button, choose, downloaded, enter, pageTest, sees, stored } from "./harness";

pageTest("shell: an example is tapped, and its reply has tiles and a table", async (page) => {
  await page.goto("#shell");
  await button(page, /Get help with a Wordle/).tap();
  await page.locator(".exchange .tile.c-yellow").waitFor();
  await page.locator(".exchange table").waitFor();
});

pageTest("shell: completion, and history and suggestions after a reload", async (page) => {
  await page.goto("#shell");
  const input = page.getByRole("textbox", { name: "Command" });
  await input.fill("anagr");
  await button(page, "anagram").tap();
  assert.equal(await input.inputValue(), "anagram ");
  await enter(page, "anagram listen");
  await stored(page, "/wordsh/history.json", "listen");
  await page.reload();
  await input.fill("anagram l");
  await sees(page.locator(".suggestion"), "isten");
  await input.press("ArrowUp");
  await sees(page.locator(".line-text"), "listen");
  assert.equal(await input.inputValue(), "anagram listen");
});

pageTest("shell: a file is opened, its words stay text, and what is written is downloaded", async (page) => {
  await page.goto("#shell");
  await button(page, "Files").tap();
  const markup = "<img src=x onerror=alert(1)>";
  await choose(
    page,
    button(page, "Open a file"),
    "my week.csv",
    `word,clue\nzebra,${markup}\notter,swims\ntiger,striped\n`,
  );
  await sees(page.locator(".line-text"), 'load "my week.csv"');
  await button(page, "Run").tap();
  await sees(page.locator(".exchange"), markup);
  await enter(page, "bench hangman --csv games.csv --plot games.svg");
  assert.match(String(await downloaded(page, button(page, "Download games.csv"))), /otter/i);
  assert(
    await page
      .getByAltText("games.svg")
      .evaluate((image: HTMLImageElement) => image.decode().then(() => image.width > 0)),
  );
});

pageTest("shell: long work is stopped without losing the game, and holds up no board", async (page) => {
  await page.goto("#shell");
  await enter(page, "load common; wordle start --word light; crane");
  await sees(page.locator(".line-prompt"), "wordle 2/6>");
  const input = page.getByRole("textbox", { name: "Command" });
  await input.fill("solve wordle --top 100");
  await input.press("Enter");
  await button(page, "Stop").waitFor();
  await page.goto("#game=hangman&word=zebra");
  await button(page, "Z").tap();
  await page.locator(".mask .filled").waitFor();
  await page.goBack();
  await button(page, "Stop").tap();
  await button(page, "Stop").waitFor({ state: "detached" });
  await enter(page, "light");
  await sees(page.locator(".line-prompt"), "wordle won>");
});

pageTest("shell: a script that recurses without end gets an error, and the shell goes on", async (page) => {
  await page.goto("#shell");
  await (await enter(page, "eval fn down(n) { down(n + 1) + 1 } down(0)")).locator(".failure").waitFor();
  await sees(await enter(page, "eval 6 * 7"), "42");
});
