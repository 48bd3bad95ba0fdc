/** Where the program comes from: files beside the page, or the page itself when it is a single file. */

import { XzReadableStream } from "xz-decompress";
import { Observed } from "../page/observed";

/** What `tools/site.ts` writes into the page. */
export type Site = {
  /** An address, or in a single file the worker's source. */
  worker: string;
  /** An address, or in a single file Base64. It is packed with xz, which saves a quarter over gzip. */
  program: string;
  /** Its size as it is downloaded. */
  programBytes: number;
  /** The address of each file that the program may ask for, by its path. */
  downloads: Record<string, string>;
  /** The address of the page's own words in each language but English. */
  catalogues: Record<string, string>;
  /** An address, or in a single file Base64. */
  licences: string;
  isSingleFile: boolean;
};

export const site: Site = JSON.parse(document.getElementById("site")?.textContent ?? "");

/** How much of the program has come, from 0 to 1, or why it has not. */
export const loading = new Observed<number | Error>(0);

async function download(): Promise<Blob> {
  if (site.isSingleFile) return (await fetch(`data:;base64,${site.program}`)).blob();
  const response = await fetch(site.program);
  if (!response.ok || !response.body) throw new Error(`${response.status} ${response.statusText}`);
  let bytes = 0;
  const counter = new TransformStream<Uint8Array<ArrayBuffer>, BufferSource>({
    transform(chunk, next) {
      bytes += chunk.length;
      loading.set(Math.min(0.99, bytes / site.programBytes));
      next.enqueue(chunk);
    },
  });
  const packed = await new Response(response.body.pipeThrough(counter)).blob();
  if (packed.size !== site.programBytes) throw new Error(`${packed.size} / ${site.programBytes}`);
  return packed;
}

/** Unpacking is slow on a phone, so the result is kept where the browser allows it. */
async function unpacked(): Promise<Response> {
  const name = `wordsh program ${new URL(".", location.href)}`;
  const cache = site.isSingleFile ? undefined : await window.caches?.open(name).catch(() => undefined);
  const kept = await cache?.match(site.program).catch(() => undefined);
  if (kept) return kept;
  const headers = { "content-type": "application/wasm" };
  const response = new Response(new XzReadableStream((await download()).stream()), { headers });
  const keep = async (cache: Cache, copy: Response): Promise<void> => {
    await Promise.all((await cache.keys()).map((older) => cache.delete(older)));
    await cache.put(site.program, copy);
  };
  if (cache) keep(cache, response.clone()).catch(() => {});
  return response;
}

/** The compiled program. If it cannot be had, this never settles and `loading` says why. */
export const program = new Promise<WebAssembly.Module>((resolve) => {
  WebAssembly.compileStreaming(unpacked()).then(
    (module) => {
      loading.set(1);
      resolve(module);
    },
    (cause) => loading.set(cause instanceof Error ? cause : new Error(String(cause))),
  );
});

let hasMeanings = site.isSingleFile;

/** Gets the words' meanings ready while a game is played, so that its end does not wait for them. */
export function prefetchMeanings(): void {
  const address = site.downloads["/dictionaries/meanings.txt"];
  if (address && !hasMeanings)
    fetch(address, { priority: "low" })
      .then((response) => response.blob())
      .catch(() => {});
  hasMeanings = true;
}

export const workerAddress = site.isSingleFile
  ? URL.createObjectURL(new Blob([site.worker], { type: "text/javascript" }))
  : site.worker;
