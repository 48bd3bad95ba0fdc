/** The page's figures. `docs/web.md` says what each is. */

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { DESKTOP, launch, PHONE, SITE, serve } from "./browser";

const RUNS = 5;
const KEYS = 200;

const [answers, allowed] = process.argv.slice(2);
const [host, browser] = await Promise.all([serve(), launch()]);

const quantile = (values: number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)] ?? 0;
const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(2)} MB`;

async function firstVisit(): Promise<void> {
  const page = await browser.newPage(PHONE);
  await page.goto(host.address);
  await page.evaluate(() => navigator.serviceWorker.ready);
  const sizes = [...host.served].map((name) => [name, gzipSync(readFileSync(join(SITE, name))).length] as const);
  for (const [name, size] of sizes) console.log(`  ${name}: ${(size / 1e3).toFixed(1)} kB`);
  console.log(
    `A first visit, with all that is kept for offline use: ${megabytes(sizes.reduce((sum, [, size]) => sum + size, 0))} gzipped`,
  );
  console.log(`The single file: ${megabytes(readFileSync(join(SITE, "wordsh.html")).length)}`);
  await page.close();
}

/** The milliseconds from each key to the page being laid out with it. */
function timeKeys(count: number): Promise<number[]> {
  const time = (key: string): Promise<number> =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        observer.disconnect();
        document.body.getBoundingClientRect();
        resolve(performance.now() - began);
      });
      observer.observe(document.querySelector(".stage") as Node, { subtree: true, attributes: true });
      const began = performance.now();
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    });
  return (async () => {
    const times = [];
    for (let at = 0; at < count; at++) {
      times.push(await time(at % 2 ? "Backspace" : "a"));
      await new Promise(requestAnimationFrame);
    }
    return times;
  })();
}

async function enter(page: Page, line: string): Promise<void> {
  await page.locator(".line-text textarea").fill(line);
  await page.keyboard.press("Enter");
}

async function keysWhileSolving(): Promise<void> {
  const page = await browser.newPage(PHONE);
  await page.goto(`${host.address}#shell`);
  await enter(page, "solve wordle");
  await page.locator(".working").waitFor();
  for (const game of ["wordle", "quordle", "sedecordle"]) {
    await page.evaluate((name) => location.assign(`#game=${name}`), game);
    await page.getByRole("heading", { name: game }).waitFor();
    const times = await page.evaluate(timeKeys, KEYS);
    console.log(
      `A key in ${game} during \`solve\`: median ${quantile(times, 0.5).toFixed(1)} ms, 95% within ${quantile(times, 0.95).toFixed(1)} ms`,
    );
  }
  await page.close();
}

/** Both sides are timed from a new program with its lists loaded, by the difference that the proof makes. */
async function proof(): Promise<void> {
  const load = (name: (path: string) => string): string =>
    answers && allowed ? `load ${name(answers)} --allowed ${name(allowed)}` : "load common";
  const solve = "solve wordle --opener salet";
  const home = mkdtempSync(join(tmpdir(), "wordsh-"));
  const native = (lines: string): number => {
    const began = performance.now();
    execFileSync(process.env.WORDSH ?? "wordsh", ["--threads", "1", "-c", lines], { env: { WORDSH_HOME: home } });
    return performance.now() - began;
  };
  const [here, there]: [number[], number[]] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    there.push(native(`${load(String)}; ${solve}`) - native(load(String)));
    const page = await browser.newPage(DESKTOP);
    await page.goto(`${host.address}#shell`);
    if (answers && allowed) {
      await page.getByRole("button", { name: "Files" }).click();
      const [chooser] = await Promise.all([
        page.waitForEvent("filechooser"),
        page.getByRole("button", { name: "Open a file" }).click(),
      ]);
      await chooser.setFiles([answers, allowed]);
      await page.locator("dialog").waitFor({ state: "detached" });
    }
    await enter(page, load(basename));
    await page.locator(".exchange .blocks").first().waitFor();
    await page.locator(".line-text textarea").fill(solve);
    const time = await page.evaluate(
      () =>
        new Promise<number>((resolve) => {
          const isDone = (): boolean => document.querySelector(".exchange:nth-child(2) .blocks") !== null;
          new MutationObserver(() => isDone() && resolve(performance.now() - began)).observe(document.body, {
            subtree: true,
            childList: true,
          });
          const began = performance.now();
          document.querySelector("form")?.requestSubmit();
        }),
    );
    here.push(time);
    await page.close();
  }
  rmSync(home, { recursive: true });
  const [inPage, natively] = [quantile(here, 0.5), quantile(there, 0.5)];
  console.log(
    `\`${load(basename)}; ${solve}\`: ${inPage.toFixed(0)} ms in the page, ${natively.toFixed(0)} ms native on one thread: ${(inPage / natively).toFixed(2)} times`,
  );
}

try {
  await firstVisit();
  await keysWhileSolving();
  await proof();
} finally {
  await browser.close();
  host.close();
}
