/**
 * The service worker, which keeps the site for use offline.
 *
 * A new version waits until every tab of the old one is closed, so no page ever mixes the two.
 */

/** TypeScript's own types for a service worker cannot stand beside those for a page. */
type Work = { request: Request; waitUntil(work: Promise<void>): void; respondWith(response: Promise<Response>): void };
declare const self: {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  addEventListener(type: "install" | "activate" | "fetch", listener: (event: Work) => void): void;
};
/** `tools/site.ts` fills these in. The rest, such as other languages, is kept once it has been used. */
declare const VERSION: string;
declare const FIRST_FILES: string[];

const PREFIX = `wordsh ${self.registration.scope} `;
const CACHE = PREFIX + VERSION;

async function install(): Promise<void> {
  // Only the page has a name that stays the same from one version to the next.
  const page = new Request("index.html", { cache: "no-cache" });
  await (await caches.open(CACHE)).addAll([page, ...FIRST_FILES]);
}

async function dropOlder(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function serve(request: Request, path: string): Promise<Response> {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(path || "index.html");
  // A host may redirect `index.html` to its folder, and a browser refuses such a response for a page.
  if (kept) return kept.redirected ? new Response(kept.body, kept) : kept;
  const response = await fetch(request);
  if (response.ok && path.startsWith("assets/")) cache.put(path, response.clone()).catch(() => {});
  return response;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(dropOlder()));
self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const [address, { scope }] = [origin + pathname, self.registration];
  if (event.request.method === "GET" && address.startsWith(scope)) {
    event.respondWith(serve(event.request, address.slice(scope.length)));
  }
});

export type {};
