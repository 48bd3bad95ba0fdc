/** Draws the README's picture of the page. */

import { launch, PHONE, serve } from "./browser";

const SIZE = { width: 360, height: 680 };

/** Each phone's link, what is typed into it, what then shows that it is ready, and its theme. */
const SCENES = [
  ["#today", "", ".daily", "light"],
  ["#game=wordle&word=light", "crane\nmoist\nfig", ".row:nth-child(3) .plain:nth-child(3)", "dark"],
  ["#game=spelling-bee&puzzle=raegint", "tearing\ngranite\nrating\n", ".word-columns li:nth-child(3)", "light"],
  ["#game=wordle&assist", "crane\nbbybg\n", ".advice-strip .chip", "dark"],
] as const;

const [host, browser] = await Promise.all([serve(), launch()]);
const page = await browser.newPage({ ...PHONE, viewport: SIZE, deviceScaleFactor: 1, reducedMotion: "reduce" });
const phones: string[] = [];
for (const [link, typed, ready, colorScheme] of SCENES) {
  await page.emulateMedia({ colorScheme });
  await page.goto(host.address + link);
  await page
    .locator(typed ? ".stage" : ready)
    .first()
    .waitFor();
  await page.keyboard.type(typed);
  await page.locator(ready).first().waitFor();
  const picture = (await page.screenshot()).toString("base64");
  phones.push(`<img src="data:image/png;base64,${picture}" style="border: 1px solid #888; border-radius: 18px">`);
}
const sheet = await browser.newPage({
  viewport: { width: SCENES.length * (SIZE.width + 18), height: SIZE.height + 2 },
});
await sheet.setContent(`<body style="margin: 0; display: flex; justify-content: space-between">${phones.join("")}`);
await sheet.screenshot({ path: "../../docs/page.png", omitBackground: true });
await browser.close();
host.close();
