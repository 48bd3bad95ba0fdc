import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import type { Page } from "playwright-core";
import { PHONE } from "../tools/browser";
import { button, choose, clipboard, downloaded, native, pageTest, sees, stored } from "./harness";

const WEEK = "Word,Meaning\nlibrary,Two libraries in town\nsea lion,It <b>barks</b>\ncafé,Coffee is sold here\n";
const CLUES = ["Two ____ies in town", "It <b>barks</b>", "Coffee is sold here"];

async function openList(page: Page, contents = WEEK, name = "week.csv") {
  await page.goto("#class");
  await choose(page, button(page, "Open a file"), name, contents);
}

async function linkOf(page: Page) {
  await button(page, "Copy the link").tap();
  await sees(page, "is copied");
  return clipboard(page);
}

/** A device of its own, which shares no storage with the teacher's. */
async function device(page: Page) {
  const context = await page.context().browser()?.newContext(PHONE);
  assert(context);
  page.once("close", () => context.close());
  return context.newPage();
}

async function giveName(pupil: Page, name: string) {
  await pupil.getByLabel("Your name").fill(name);
  await button(pupil, "Begin").tap();
}

async function answer(pupil: Page, number: number, typed: string) {
  await sees(pupil.locator(".caption"), CLUES[number]);
  await pupil.getByLabel("Your move").fill(typed);
  await button(pupil, "Enter").tap();
}

async function takeTest(pupil: Page, name: string, answers: string[]) {
  await giveName(pupil, name);
  for (const [number, typed] of answers.entries()) await answer(pupil, number, typed);
  return pupil.locator(".code").innerText();
}

pageTest("class: from a list to a link, to pupils' codes, to the grid", async (page) => {
  await openList(page);
  await sees(page, "3 entries, 3 with a clue");
  await button(page, "QR code").tap();
  await page.locator(".qr path[d^=M]").waitFor();
  await button(page, "Close").tap();
  const pupil = await device(page);
  await pupil.goto(await linkOf(page));

  await giveName(pupil, "=Ann <i>");
  await answer(pupil, 0, "libary");
  await sees(pupil, "2 of 3");
  assert.deepEqual(await pupil.locator(".actions button").allTextContents(), ["Give up"]);
  await stored(pupil, "/wordsh/unfinished.json", "libary");
  await pupil.reload();
  await answer(pupil, 1, "Sea Lion");
  await answer(pupil, 2, "cafe");
  await sees(pupil, "1 of 3 right");
  await sees(pupil.getByRole("row", { name: /library/ }), "libary");
  await button(pupil, "Try the missed words").tap();
  await answer(pupil, 0, "library");
  await answer(pupil, 2, "café");
  await sees(pupil, "2 of 2 right");
  const ann = await pupil.locator(".code").innerText();
  await button(pupil, "Next pupil").tap();
  const ben = await takeTest(pupil, "Ben", ["libary", "sea lion", "café"]);
  await button(pupil, "Next pupil").tap();
  const cy = await takeTest(pupil, "Cy", ["library", "sea lion", "café"]);
  const file = await downloaded(pupil, button(pupil, "Save as a file"));

  await page.getByLabel("Results").check();
  await page
    .getByLabel("codes")
    .fill(`Dear Miss,\n${ann}\nthanks! ${ben} (sent from my phone)\n${cy.slice(0, -2)}\n${ben}`);
  await button(page, "Add the codes").tap();
  await sees(page, "8 new answers");
  await sees(page.locator(".said"), /Line 5.*Cy.*mistyped/);
  await choose(page, button(page, "Open files"), "cy.json", file);
  await sees(page, "3 new answers");
  await sees(page.locator(".marks").first(), "Cy");
  assert.deepEqual(await page.locator(".marks tbody th").allTextContents(), ["=Ann <i>", "Ben", "Cy", "=Ann <i>"]);
  await sees(page, "libary ×2");
  assert.match(
    String(await downloaded(page, button(page, "Spreadsheet"))),
    /'=Ann <i>,week.csv,spelling,.*,1,1,3,missed: libary,right,/,
  );

  const home = mkdtempSync(join(tmpdir(), "wordsh-"));
  writeFileSync(join(home, "all.json"), await downloaded(page, button(page, "Export")));
  const program = native(home);
  const { imported } = await program.ask(`results --import "${join(home, "all.json")}"`);
  program.close();
  assert.equal(imported, 11);
});

pageTest("class: a list that can be read in two ways is corrected", async (page) => {
  await openList(page, "house-Haus\ntree-Baum\nwater-Wasser\nbread-Brot\napple-Apfel\n", "pairs.txt");
  await sees(page.getByRole("alert"), "--separator");
  await page.getByLabel("Between word and clue").fill("-");
  await page.keyboard.press("Tab");
  await sees(page, "5 entries, 5 with a clue");
  await page.getByLabel("Words are in column").selectOption("2");
  await sees(page.locator(".entries td").first(), "haus");
  await page.reload();
  await sees(page.locator(".entries td").first(), "haus");
});

pageTest("class: 200 entries fit a link, and more go in one file that works from disk", async (page) => {
  const word = (number: number) =>
    ((number + 99) ** 3 * 7919).toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[Number(digit)]);
  const list = (entries: number) =>
    `Word,Clue\n${Array.from({ length: entries }, (_, at) => `${word(at)},It is ${word(at + 3000)} or ${word(at + 6000)} at times\n`).join("")}`;
  await openList(page, list(200));
  await sees(page, "too long for a QR code");
  await button(page, "Copy the link").waitFor();
  await button(page, "Another list").tap();
  await choose(page, button(page, "Open a file"), "long.csv", list(1500));
  await sees(page, "too long for a link");
  await page.getByLabel("Game").selectOption("hangman");
  await sees(page, "letter by letter");
  const folder = mkdtempSync(join(tmpdir(), "wordsh-"));
  writeFileSync(join(folder, "long.html"), await downloaded(page, button(page, "One file")));
  const pupil = await device(page);
  await pupil.goto(String(pathToFileURL(join(folder, "long.html"))));
  await giveName(pupil, "Ann");
  await sees(pupil, "1 of 1500");
  await button(pupil, "Hint").waitFor();
  rmSync(folder, { recursive: true });
});

pageTest("class: a word without a clue is said by a voice on the device, and by no other", async (page) => {
  await page.addInitScript(`
    const voices = [{ lang: "en-US", localService: false, name: "far" }, { lang: "en-GB", localService: true, name: "near" }];
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    speechSynthesis.getVoices = () => voices;
    speechSynthesis.speak = ({ text, voice }) => { document.body.dataset.said = voice.name + " " + text; };`);
  await openList(page, "otter\nheron\n", "plain.txt");
  await button(page, "Try it").tap();
  await giveName(page, "Ann");
  await page.locator("body[data-said='near otter']").waitFor();
  await button(page, "Hear the word").waitFor();
  assert.doesNotMatch(await page.locator("#page").innerHTML(), /otter/i);
});

pageTest("class: worksheets are printed from the list", async (page) => {
  await page.addInitScript("window.print = () => { document.body.dataset.printed = 'yes'; }");
  await openList(page);
  await page.getByLabel("Print").check();
  await page.getByLabel("Copies").fill("3");
  await button(page, "Print").tap();
  await page.locator("body[data-printed]").waitFor();
  assert.equal(await page.locator("#paper .sheet").getByText("It <b>barks</b>").count(), 3);
  await page.getByLabel("Game").selectOption("word-search");
  await button(page, "Print").tap();
  await page.locator("#paper .grid").first().waitFor({ state: "attached" });
  assert.match(String(await downloaded(page, button(page, "Download"))), /LIBRARY.*Answer key/s);
});

pageTest("class: a stranger's quiz names no file, and one from a newer wordsh says so", async (page) => {
  const handout = {
    name: "../../games",
    game: "/wordsh/x.rhai",
    no_help: true,
    language: null,
    phrases: false,
    entries: [["otter", ""]],
  };
  const link = (value: object, version = 1) =>
    `#quiz=${version}.${deflateSync(JSON.stringify(value)).toString("base64url")}`;
  await page.goto(link(handout));
  await giveName(page, "Ann");
  await sees(page.getByRole("alert"), "Unknown game");
  await page.goto(link({ ...handout, entries: [1] }));
  await sees(page.getByRole("alert"), "damaged");
  await page.goto(link(handout, 2));
  await sees(page.getByRole("alert"), "newer wordsh");
});

/** The links under `tests/data` must never be edited. */
pageTest("class: links of format 1 open", async (page) => {
  const [quiz, script] = readFileSync("../../tests/data/stored-1/links.txt", "utf8").split("\n");
  await page.goto(quiz);
  await giveName(page, "Ann");
  await sees(page, CLUES[0]);
  await page.goto(script);
  await page.locator(".stage").waitFor();
});
