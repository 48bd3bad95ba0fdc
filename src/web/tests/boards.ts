import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { DESKTOP } from "../tools/browser";
import { button, clipboard, enter, guess, native, open, pageTest, row, sees } from "./harness";

/** A hunt for hundreds of words is given up after so many. */
const MOST_MOVES = 22;

/** The native program deals and plays, so the page ends the same way only if the ID gives it the same puzzle. */
async function playToTheEnd(page: Page, program: ReturnType<typeof native>, name: string) {
  let game = await program.ask(`${name} start`);
  await page.goto(`#game=${name}&id=${game.id}`);
  await page.getByRole("heading", { name: new RegExp(`^${name.replaceAll("-", " ")}$`, "i") }).waitFor();
  for (let moves = 0; game.status === "playing" && moves < MOST_MOVES; moves++) {
    const move = (await program.ask("hint --top 1")).hints[0].guess;
    game = await program.ask(`guess "${move}"`);
    await page.keyboard.type(move);
    if (move.length > 1) await page.keyboard.press("Enter");
  }
  if (game.status === "playing") {
    await button(page, "Give up").click();
    await button(page, "Give up").click();
    await program.ask("giveup");
  }
  // A test has nothing to share.
  if (name === "spelling") return sees(page.locator(".ending"), "You Win");
  assert.equal(await page.locator(".squares").textContent(), (await program.ask("share")).text);
}

pageTest("every game is played to its end", async (page) => {
  const [program, faults] = [native(), [] as string[]];
  for (const { name } of (await program.ask("games")).games) {
    await playToTheEnd(page, program, name).catch((cause) => faults.push(`${name}: ${cause}`));
  }
  program.close();
  assert.deepEqual(faults, []);
});

pageTest("dates, IDs and hints are the native program's", async (page) => {
  const program = native();
  try {
    await page.goto("#shell");
    for (const [game, move] of [
      ["wordle", "crane"],
      ["quordle", "crane"],
      ["hangman", "e"],
    ]) {
      const start = `${game} start --date 2026-12-01`;
      await sees(await enter(page, start), `--id ${(await program.ask(start)).id}`);
      await program.ask(`guess ${move}`);
      await enter(page, `guess ${move}`);
      const hints = (await program.ask("hint")).hints.map((hint: { guess: string }) => hint.guess.toUpperCase());
      assert.deepEqual(await (await enter(page, "hint")).locator("td:first-child").allTextContents(), hints);
    }
  } finally {
    program.close();
  }
});

async function tap(page: Page, word: string) {
  for (const letter of word)
    await page
      .locator(".keyboard")
      .getByRole("button", { name: new RegExp(`^${letter}(,|$)`) })
      .tap();
  await button(page, "Enter").tap();
}

pageTest(
  "a Wordle by touch, with a refusal, a clue, a hint, undo, the review and its squares",
  async (page) => {
    await open(page, "#game=wordle&word=light");
    await tap(page, "ZZZZZ");
    await sees(page, "ZZZZZ is not in the word list");
    for (const _ of "ZZZZZ") await button(page, "Delete").tap();
    await tap(page, "MOIST");
    await row(page, 1, "M absent, O absent, I the wrong place, S absent, T the right place");
    await button(page, "T, in place").waitFor();
    await button(page, "Clue").tap();
    await page.locator(".clue").waitFor();
    await button(page, "Hint").tap();
    await button(page, "Fill in").tap();
    await page.locator(".advice-strip .chip.chosen").waitFor();
    await button(page, "Undo").tap();
    await button(page, "T").waitFor();
    await tap(page, "LIGHT");
    await button(page, "Copy").tap();
    await sees(page, "Copied");
    assert.match(await clipboard(page), /🟩🟩🟩🟩🟩/u);
    await button(page, "Review").tap();
    await sees(page.getByRole("dialog"), "LIGHT");
  },
  { reducedMotion: "no-preference" },
);

pageTest("a game of single letters has a keyboard, though its script draws none", async (page) => {
  await open(page, "#game=ghost");
  await button(page, "S").tap();
  await sees(page, "Your opponent played");
});

pageTest("a word is dragged through Boggle's cells", async (page) => {
  await open(page, "#game=boggle&puzzle=pers+latg+sine+ters");
  for (const [at, cell] of [0, 1, 5, 6].entries()) {
    await page.locator("[data-cell]").nth(cell).hover();
    if (at === 0) await page.mouse.down();
  }
  await page.mouse.up();
  await sees(page.locator(".stage"), /peat/i);
});

pageTest(
  "a game is played from Today by the keyboard alone, and Back and a reload keep it",
  async (page) => {
    await page.goto("");
    await page.locator(".daily[data-game=wordle]").press("Enter");
    await page.locator(".stage").waitFor();
    await guess(page, "fuzzy", 1);
    await page.reload();
    await row(page, 1, "F ");
    await page.goBack();
    await page.locator(".daily.begun[data-game=wordle]").waitFor();
    await page.goForward();
    await row(page, 1, "F ");
    await button(page, "Give up").press("Enter");
    await page.keyboard.press("Enter");
    await page.locator(".ending").waitFor();
    await page.keyboard.press("Escape");
    await page.locator(".daily.done[data-game=wordle]").waitFor();
    await page.locator(".finished [data-game=wordle]").press("Enter");
    await button(page, "Review").waitFor();
  },
  { ...DESKTOP, isMobile: false, hasTouch: false },
);

pageTest("a game is started with options, and a bad link says what is wrong", async (page) => {
  await page.goto("");
  await page.locator(".games [data-game=wordle]").tap();
  await page.getByText("Options").tap();
  await page.locator("input[name=length]").fill("7");
  await button(page, "New game").tap();
  await page.locator(".row.current .tile:nth-child(7)").waitFor();
  await page.goto("#game=wordel");
  await sees(page, "Did you mean wordle?");
  await page.goto("#game=wordle&daily&restart");
  await sees(page, "A link cannot");
  await page.goto("#run=eval+1");
  await sees(page, "leads nowhere");
});
