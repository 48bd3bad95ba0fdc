/** One running copy of the program, in a worker of its own. */

import { text } from "../page/text";
import { type Files, isConfiguration } from "../storage/files";
import type { Bytes, Message, Outcomes, Request } from "./protocol";
import { program, site, workerAddress } from "./site";
import type { Order, Report, Setup } from "./worker";

export type Listener = (message: Message) => void;

type Waiting = { request: Request; hear: Listener; finish(outcome: unknown): void };

const RELOAD: Request = { kind: "command", data: [":reload"] };

export class Engine {
  private worker: Worker | undefined;
  /** The files as the worker has them. */
  private known = new Map<string, Bytes>();
  /** The first is being answered. */
  private queue: Waiting[] = [];

  constructor(private readonly files: Files) {}

  get isBusy(): boolean {
    return this.queue.length > 0;
  }

  /** Asks after all earlier requests. Gives null if this one fails, and undefined if the program ends. */
  ask<R extends Request>(request: R, hear: Listener): Promise<Outcomes[R["kind"]] | null | undefined> {
    return new Promise((finish) => {
      if (this.queue.push({ request, hear, finish: finish as Waiting["finish"] }) === 1) void this.next();
    });
  }

  /** Ends the program, whatever it is doing. The next request starts a new one. */
  stop(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.known.clear();
    for (const { finish } of this.queue.splice(0)) finish(undefined);
  }

  private async next(): Promise<void> {
    const waiting = this.queue[0];
    const [module] = await Promise.all([program, this.files.ready]);
    if (!waiting || waiting !== this.queue[0]) return;
    const files = this.changes();
    if (this.worker && files.some(([path]) => isConfiguration(path))) {
      const hear: Listener = (message) => void (message.kind === "failure" && waiting.hear(message));
      this.queue.unshift({ request: RELOAD, hear, finish: () => {} });
    }
    this.worker ??= this.start(module);
    this.worker.postMessage({ files, request: (this.queue[0] ?? waiting).request } satisfies Order);
  }

  private changes(): Order["files"] {
    const paths = new Set([...this.files.all.keys(), ...this.known.keys()]);
    const changed = [...paths].filter((path) => this.files.all.get(path) !== this.known.get(path));
    this.known = new Map(this.files.all);
    return changed.map((path) => [path, this.known.get(path)]);
  }

  private start(module: WebAssembly.Module): Worker {
    const worker = new Worker(workerAddress);
    const addresses = Object.entries(site.downloads);
    const downloads = Object.fromEntries(addresses.map(([path, at]) => [path, new URL(at, location.href).href]));
    const take = (message: Message, bytes?: Bytes): void => {
      if (worker === this.worker) this.take(message, bytes);
    };
    worker.onmessage = ({ data: [json, bytes] }: MessageEvent<Report>) => take(JSON.parse(json), bytes);
    worker.onerror = (event) => take({ kind: "panic", data: event.message ?? text.trouble.noWorker });
    worker.postMessage({ module, downloads } satisfies Setup);
    return worker;
  }

  private take(message: Message, bytes: Bytes | undefined): void {
    const waiting = this.queue[0];
    if (message.kind === "done") {
      this.queue.shift()?.finish(message.data);
      void this.next();
    } else if (message.kind === "panic") {
      waiting?.hear({ kind: "failure", data: { text: text.trouble.crashed(message.data), place: null } });
      this.stop();
    } else {
      if (message.kind === "wrote") this.write(message.data, bytes);
      if (message.kind === "removed") this.write(message.data, undefined);
      waiting?.hear(message);
    }
  }

  private write(path: string, bytes: Bytes | undefined): void {
    this.files.change(path, this.known.get(path), bytes);
    if (bytes) this.known.set(path, bytes);
    else this.known.delete(path);
  }
}
