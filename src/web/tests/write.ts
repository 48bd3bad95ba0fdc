import assert from "node:assert/strict";
import { deflateSync } from "node:zlib";
import type { Page } from "playwright-core";
import { button, clipboard, pageTest, sees, stored } from "./harness";

const linkTo = (name: string, code: string, version = 1) =>
  `#script=${version}.${deflateSync(JSON.stringify({ name, code })).toString("base64url")}`;
const GAME = 'fn help() { "<b>bold</b>" }\nfn score(guess, secret) { "<i>" + same_places(guess, secret) }\n';

async function append(page: Page, code: string) {
  await page.locator(".cm-content").press("Control+End");
  await page.keyboard.insertText(code);
}

pageTest("write: a template is checked, a fault is marked at its line, and the draft lasts", async (page) => {
  await page.goto("#write");
  await button(page, /^Guessing game/).tap();
  await page.locator(".cm-content").waitFor();
  await button(page, "Check").tap();
  await sees(page.locator(".trial"), "No fault");
  await button(page, "Code").tap();
  await append(page, "fn broken() { let = 1; }\n");
  await button(page, "Play").tap();
  await button(page, /Go to line/).tap();
  await sees(page.locator(".cm-line:has(.cm-lintRange-error)"), "broken");
  await stored(page, "/drafts/my-guessing.rhai", "broken");
  await page.reload();
  await sees(page.locator(".cm-content"), "broken");
});

pageTest("write: a strategy is measured", async (page) => {
  await page.goto("#write");
  await button(page, /^Strategy/).tap();
  await button(page, "Bench").tap();
  await sees(page.locator(".trial table"), "my-strategy");
});

pageTest("write: a link carries a game to a friend, whose own draft of that name stays", async (page) => {
  await page.goto(linkTo("mine", GAME));
  await page.locator(".stage").waitFor();
  await page.keyboard.type("crane\n");
  await sees(page.locator(".beside"), "<i>");
  await button(page, "Code").tap();
  await append(page, "// first");
  await button(page, "Share").tap();
  await sees(page, "is copied");
  await page.goto(await clipboard(page));
  await page.locator(".stage").waitFor();
  await button(page, "Code").tap();
  await append(page, " second");
  await stored(page, "/drafts/mine-2.rhai", "// first second");
  await page.goto("#draft=mine");
  assert.doesNotMatch(await page.locator(".cm-content").innerText(), /second/);
  await button(page, "Add to mine").tap();
  await page.goto("#today");
  await page.locator(".games [data-game=mine]").waitFor();
});

pageTest("write: a stranger's script cannot freeze the page", async (page) => {
  await page.goto(linkTo("endless", "fn info() { loop {} }\nfn score(guess, secret) { 0 }"));
  await button(page, "Stop").tap();
  await sees(page, "Stopped");
  await button(page, "Play").tap();
  await sees(page.locator(".failure"), /seconds/);
});

pageTest("write: a link that is cut short, too large or newer says so", async (page) => {
  for (const [link, message] of [
    [linkTo("mine", GAME).slice(0, -4), "cut short"],
    [linkTo("../wordsh/games", GAME), "damaged"],
    [linkTo("mine", " ".repeat(50 << 20)), "more than 1 MB"],
    [linkTo("mine", GAME, 2), "newer wordsh"],
  ]) {
    await page.goto(link);
    await sees(page.getByRole("alert"), message);
  }
});
