import { button, pageTest, row, sees } from "./harness";

pageTest("help: tiles are tapped, an earlier row is corrected, and a suggestion is taken", async (page) => {
  await page.goto("#help");
  await button(page, "Help me with Wordle").tap();
  await page.locator(".stage").waitFor();
  const tile = (column: number) => page.locator(".grid .row").first().locator(".tile").nth(column);
  await page.keyboard.type("crane\n");
  await row(page, 1, "C absent");
  for (const column of [2, 4, 4]) await tile(column).tap();
  await row(page, 1, "C absent, R absent, A the wrong place, N absent, E the right place");
  await button(page, "Enter").tap();
  const left = page.locator(".advice-heading strong");
  await page.locator(".advice-strip .chip").first().waitFor();
  const before = await left.textContent();
  await tile(2).tap();
  await button(page, "Enter").tap();
  await row(page, 1, "C absent, R absent, A the right place");
  await left.filter({ hasText: /words left/, hasNotText: String(before) }).waitFor();
  const best = page.locator(".advice-strip .chip span").first();
  const word = String(await best.textContent());
  await best.tap();
  await row(page, 2, [...word].join(", "));
});

for (const [game, puzzle, word] of [
  ["spelling-bee", "raegint", /tearing/i],
  ["letter-boxed", "rme wcl kgt ipa", /marketplace/i],
  ["boggle", "pers latg sine ters", /plaster/i],
] as const) {
  pageTest(`help: a ${game} is typed in`, async (page) => {
    await page.goto("#help");
    await page.locator(`[data-game=${game}]`).tap();
    await page.locator("input[name=puzzle]").fill(puzzle);
    await button(page, "Help me").tap();
    await page.locator(".advice-strip .chip").first().waitFor();
    await button(page, "Details").tap();
    await button(page.getByRole("dialog"), "All words").tap();
    await sees(page.getByRole("dialog"), word);
  });
}

pageTest("help: a Waffle is typed in", async (page) => {
  await page.goto("#help");
  await page.locator("[data-game=waffle]").tap();
  await page.locator("input[name=puzzle]").fill("gpareaaaagaininnssnee grapeaaaagaininnsense");
  await button(page, "Help me").tap();
  await sees(page.locator(".advice-strip .chip"), /b[15] d[15]/i);
});
