import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import { type Host, launch, PHONE, serve } from "../tools/browser";

/** Long enough for a busy machine. A shorter one shows a failure sooner. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 90_000);

const browser = await launch();
after(() => browser.close());

/** A test in a browser of its own, which also fails on any error in the page or request to another host. */
export function pageTest(
  name: string,
  body: (page: Page, host: Host) => Promise<void>,
  options: BrowserContextOptions = {},
) {
  test(name, async () => {
    const host = await serve();
    const context = await browser.newContext({
      ...PHONE,
      baseURL: host.address,
      reducedMotion: "reduce",
      permissions: ["clipboard-read", "clipboard-write"],
      ...options,
    });
    const faults: string[] = [];
    context.setDefaultTimeout(PATIENCE_MS);
    context.on("weberror", (error) => faults.push(String(error.error().stack)));
    context.on(
      "console",
      (message) => message.text().includes("Content Security Policy") && faults.push(message.text()),
    );
    context.on(
      "request",
      (request) => /^http/.test(request.url()) && !request.url().startsWith(host.address) && faults.push(request.url()),
    );
    try {
      await body(await context.newPage(), host);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
      host.close();
    }
  });
}

export const button = (page: Page | Locator, name: string | RegExp) => page.getByRole("button", { name, exact: true });
export const sees = (page: Page | Locator, words: string | RegExp) =>
  page.getByText(words).locator("visible=true").first().waitFor();
export const clipboard = (page: Page) => page.evaluate(() => navigator.clipboard.readText());

export async function open(page: Page, link: string) {
  await page.goto(link);
  await page.locator(".stage").waitFor();
}

export const row = (page: Page, number: number, label: string) =>
  page.locator(`.row[aria-label^="Row ${number}: ${label}"]`).first().waitFor();

/** Plays `word` by the real keyboard, and waits for its colours. */
export async function guess(page: Page, word: string, number: number) {
  await page.keyboard.type(word);
  await page.keyboard.press("Enter");
  await page.locator(`.row:nth-child(${number}):not(.turning) .filled`).first().waitFor();
}

/** Types a line in the shell, and gives its exchange once that has a reply. */
export async function enter(page: Page, line: string) {
  const input = page.getByRole("textbox", { name: "Command" });
  await input.fill(line);
  const exchange = page.locator(".exchange").nth(await page.locator(".exchange").count());
  await input.press("Enter");
  await exchange.locator(".replies > *").first().waitFor();
  return exchange;
}

export async function choose(page: Page, opener: Locator, name: string, contents: string | Buffer) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), opener.click()]);
  await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(contents) });
}

export async function downloaded(page: Page, opener: Locator) {
  const [download] = await Promise.all([page.waitForEvent("download"), opener.click()]);
  return Buffer.concat(await (await download.createReadStream()).toArray());
}

/** Waits until the browser's database has a file whose text includes `words`. */
export async function stored(page: Page, path: string, words: string) {
  const read = (key: string) =>
    new Promise<string>((resolve) => {
      const opening = indexedDB.open("wordsh");
      opening.onsuccess = () => {
        const reading = opening.result.transaction("files").objectStore("files").get(key);
        reading.onsuccess = () => resolve(new TextDecoder().decode(reading.result));
      };
    });
  for (const began = Date.now(); !(await page.evaluate(read, path)).includes(words); await page.waitForTimeout(50)) {
    assert(Date.now() - began < PATIENCE_MS, `${path} lacks ${words}`);
  }
}

/** The native program, which answers each line with its JSON. */
export function native(home = mkdtempSync(join(tmpdir(), "wordsh-"))) {
  const child = spawn(process.env.WORDSH ?? "wordsh", ["--json", "--keep-going", "--seed", "1"], {
    env: { WORDSH_HOME: home },
  });
  const replies = createInterface(child.stdout)[Symbol.asyncIterator]();
  return {
    async ask(line: string) {
      child.stdin.write(`${line}\n`);
      return JSON.parse((await replies.next()).value);
    },
    close() {
      child.stdin.end();
      rmSync(home, { recursive: true });
    },
  };
}
