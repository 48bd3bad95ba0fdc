/** Data in a link: a format's version, a dot, and then JSON that is compressed and in Base64. */

import { bytesOf } from "../storage/device";
import { text } from "./text";

/** The most bytes that a link may hold, unpacked. */
const LARGEST = 1 << 20;

export async function packLink(version: number, value: unknown): Promise<string> {
  const json = new Blob([JSON.stringify(value)]);
  if (json.size > LARGEST) throw new Error(text.links.tooLargeToSend);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).blob();
  const base64 = btoa(Array.from(await bytesOf(packed), (byte) => String.fromCharCode(byte)).join(""));
  return `${version}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** What `link` holds, if `isValid` accepts it. Otherwise the error says what is wrong with it. */
export async function unpackLink<T>(
  version: number,
  link: string,
  isValid: (value: Partial<Record<keyof T, unknown>>) => boolean,
): Promise<T> {
  const [, given, base64 = ""] = /^(\d+)\.(.*)$/.exec(link) ?? [];
  if (Number(given) > version) throw new Error(text.links.newer);
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next) {
      size += chunk.length;
      if (size > LARGEST) next.error();
      else next.enqueue(chunk);
    },
  });
  try {
    const bytes = Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
    // The format has a checksum, so a link that is cut short or changed fails here.
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    const value = await new Response(stream.pipeThrough(limit)).json();
    if (isValid(value)) return value;
  } catch {
    // Told apart below.
  }
  throw new Error(size > LARGEST ? text.links.tooLarge : text.links.damaged);
}
