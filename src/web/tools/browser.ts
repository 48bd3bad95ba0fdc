/** The built site on a local server, and Chromium to open it in: for the tests and the benchmark. */

import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { delimiter, extname, join, resolve } from "node:path";
import { type Browser, chromium } from "playwright-core";

export const SITE = resolve("../../target/web");
export const PHONE = { viewport: { width: 360, height: 680 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

/** The site must work from any folder of a host. */
const FOLDER = "/any/folder/";
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export type Host = {
  address: string;
  /** The files that have been asked for. */
  served: Set<string>;
  /** What is served in place of a file of the site. */
  replaced: Map<string, string>;
  close(): void;
};

export async function serve(): Promise<Host> {
  const [served, replaced] = [new Set<string>(), new Map<string, string>()];
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://localhost");
    const name = pathname.slice(FOLDER.length) || "index.html";
    if (!pathname.startsWith(FOLDER) || !existsSync(join(SITE, name))) return void response.writeHead(404).end();
    served.add(name);
    response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(replaced.get(name) ?? readFileSync(join(SITE, name)));
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  const close = (): void => {
    server.closeAllConnections();
    server.close();
  };
  return { address: `http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}`, served, replaced, close };
}

export function launch(): Promise<Browser> {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const places = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? places.find(existsSync);
  if (!executablePath) throw new Error("Chromium is not on PATH. Install it, or name it in CHROMIUM.");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
