/** The page's side of the WebAssembly boundary, whose other side is `exports.rs`. */

import type { Bytes, Request } from "./protocol";

type Exports = {
  memory: WebAssembly.Memory;
  wordsh_input(length: number): number;
  wordsh_step(): void;
};

/** What the program needs from whatever runs it. */
export type Host = {
  send(json: string, bytes: Bytes): void;
  download(path: string): Bytes | undefined;
};

export type Step = (request: Request, bytes?: Bytes) => void;

/** The date where the user is. */
function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** Starts the program, and gives its one function. */
export async function instantiate(module: WebAssembly.Module, host: Host): Promise<Step> {
  // Addresses above 2 GB arrive as negative numbers.
  const view = (start: number, length: number): Bytes =>
    new Uint8Array(program.memory.buffer, start >>> 0, length >>> 0);
  const decoder = new TextDecoder();
  const write = (...parts: Bytes[]): void => {
    let start = program.wordsh_input(parts.reduce((sum, part) => sum + part.length, 0)) >>> 0;
    for (const part of parts) {
      view(start, part.length).set(part);
      start += part.length;
    }
  };
  const page = {
    now: (): number => performance.now(),
    random: (start: number, length: number): void => void crypto.getRandomValues(view(start, length)),
    send: (json: number, jsonLength: number, bytes: number, length: number): void =>
      host.send(decoder.decode(view(json, jsonLength)), view(bytes, length).slice()),
    download: (path: number, length: number): boolean => {
      const bytes = host.download(decoder.decode(view(path, length)));
      if (bytes) write(bytes);
      return bytes !== undefined;
    },
  };
  const program = (await WebAssembly.instantiate(module, { page })).exports as Exports;
  const encoder = new TextEncoder();
  return (request, bytes = new Uint8Array()) => {
    write(encoder.encode(`${JSON.stringify({ today: today(), request })}\n`), bytes);
    program.wordsh_step();
  };
}
