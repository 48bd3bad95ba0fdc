/** Where the program comes from: files beside the page, or the page itself when it is a single file. */

import { Observed } from "../page/observed";

/** What `tools/site.ts` writes into the page. */
export type Site = {
  /** An address, or in a single file the worker's source. */
  worker: string;
  /** An address, or in a single file Base64. It is gzipped, since not every host would do that. */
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

async function download(): Promise<ReadableStream<BufferSource>> {
  if (site.isSingleFile) {
    const text = atob(site.program);
    const bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    return new Blob([bytes]).stream();
  }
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
  return response.body.pipeThrough(counter);
}

async function compile(): Promise<WebAssembly.Module> {
  const bytes = (await download()).pipeThrough(new DecompressionStream("gzip"));
  const headers = { "content-type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(bytes, { headers }));
}

/** The compiled program. If it cannot be had, this never settles and `loading` says why. */
export const program = new Promise<WebAssembly.Module>((resolve) => {
  compile().then(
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
