/** What passes between the page and the device: downloads, opened files, the clipboard and small notes. */

import type { Bytes } from "../engine/protocol";

export function download(name: string, contents: Bytes | string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Asks for files. If none is chosen, `take` is not called. */
export function chooseFiles(
  take: (files: File[]) => void,
  settings: { accept?: string; multiple?: boolean } = {},
): void {
  const input = Object.assign(document.createElement("input"), { type: "file", ...settings });
  input.onchange = () => take([...(input.files ?? [])]);
  input.click();
}

export async function bytesOf(file: Blob): Promise<Bytes> {
  return new Uint8Array(await file.arrayBuffer());
}

/** False if the browser refuses. */
export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

type Lifetime = "localStorage" | "sessionStorage";

/** A note of the page's own, such as its theme. Nothing is lost if it cannot be kept. */
export function readNote<T>(lifetime: Lifetime, name: string): T | undefined {
  try {
    return JSON.parse(window[lifetime].getItem(`wordsh-${name}`) ?? "");
  } catch {
    return undefined;
  }
}

export function writeNote(lifetime: Lifetime, name: string, value: unknown): void {
  try {
    window[lifetime].setItem(`wordsh-${name}`, JSON.stringify(value));
  } catch {
    // The disk has given the one warning.
  }
}
