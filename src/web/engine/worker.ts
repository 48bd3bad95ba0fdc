/** The worker that runs the program, so that nothing it does can hold up the page. */

import { gunzipSync } from "fflate";
import { instantiate, type Step } from "./module";
import type { Bytes, Request } from "./protocol";

/** The program, and the address of each file that it may download. */
export type Setup = { module: WebAssembly.Module; downloads: Record<string, string> };
/** A request, after the files that have changed since the last. */
export type Order = { files: [string, Bytes | undefined][]; request: Request };
/** A message's JSON and its bytes. */
export type Report = [string, Bytes];

let isQuiet = false;
let started: Promise<Step> | undefined;

function send(json: string, bytes: Bytes): void {
  if (!isQuiet) postMessage([json, bytes] satisfies Report, { transfer: [bytes.buffer] });
}

/** The program cannot wait for a promise, and a worker may block. */
function download(address: string | undefined): Bytes | undefined {
  if (address === undefined) return undefined;
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.responseType = "arraybuffer";
    request.send();
    return gunzipSync(new Uint8Array(request.response)) as Bytes;
  } catch {
    // The program says that the file cannot be read.
    return undefined;
  }
}

async function obey({ files, request }: Order): Promise<void> {
  try {
    const step = await started;
    isQuiet = true;
    for (const [path, bytes] of files) step?.({ kind: bytes ? "put" : "remove", data: path }, bytes);
    isQuiet = false;
    step?.(request);
  } catch (cause) {
    isQuiet = false;
    send(JSON.stringify({ kind: "panic", data: String(cause) }), new Uint8Array());
  }
}

addEventListener("message", ({ data }: MessageEvent<Setup | Order>) => {
  if (!("module" in data)) void obey(data);
  else started = instantiate(data.module, { send, download: (path) => download(data.downloads[path]) });
});
