import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { unzipSync } from "fflate";
import { button, choose, downloaded, enter, guess, native, open, pageTest, row, sees, stored } from "./harness";

pageTest("storage: games survive a closed tab, and two tabs at once", async (page) => {
  const other = await page.context().newPage();
  await open(page, "#game=wordle&word=light");
  await open(other, "#game=jotto&word=light");
  await Promise.all([guess(page, "crane", 1), other.keyboard.type("moist\n")]);
  await Promise.all([
    stored(page, "/wordsh/unfinished.json", "crane"),
    stored(page, "/wordsh/unfinished.json", "moist"),
  ]);
  const third = await page.context().newPage();
  await Promise.all([page.close(), other.close()]);
  await third.goto("");
  await sees(third.locator(".unfinished"), "MOIST");
  await third.locator(".unfinished [data-game=wordle]").tap();
  await row(third, 1, "C absent");
});

for (const [how, script] of [
  ["refused", "indexedDB.open = () => { throw new DOMException('', 'SecurityError'); }"],
  ["full", "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError'); }"],
]) {
  pageTest(`storage: when it is ${how}, there is one warning and play goes on`, async (page) => {
    await page.addInitScript(script);
    await open(page, "#game=wordle&word=light");
    await sees(page, "only while this tab is open");
    await button(page, "Dismiss").tap();
    await guess(page, "crane", 1);
    await guess(page, "light", 2);
    await page.locator(".ending").waitFor();
    assert.equal(await page.locator(".toast").count(), 0);
  });
}

pageTest("storage: an export opens in the native program, and in another browser", async (page, host) => {
  await open(page, "#game=wordle&word=light");
  await guess(page, "crane", 1);
  await page.goto("#today");
  await button(page, "Settings").tap();
  const archive = await downloaded(page, button(page, "Export"));

  const folder = mkdtempSync(join(tmpdir(), "wordsh-"));
  for (const [path, bytes] of Object.entries(unzipSync(archive))) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
  const program = native(join(folder, "wordsh"));
  const { unfinished } = await program.ask("resume --list");
  program.close();
  assert.deepEqual(unfinished[0].moves, ["crane"]);

  const other = await page.context().browser()?.newPage();
  assert(other);
  await other.goto(`${host.address}#shell`);
  await button(other, "Settings").click();
  await choose(other, button(other, "Import"), "cut.zip", archive.subarray(0, 100));
  await sees(other, "no export of wordsh");
  await choose(other, button(other, "Import"), "export.zip", archive);
  await sees(other, "Imported");
  await button(other, "Close").click();
  await sees(await enter(other, "resume --list"), "CRANE");
  await other.close();
});
