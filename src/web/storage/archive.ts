/** All the files as one zip. Its folder `wordsh` serves as a terminal's `WORDSH_HOME`, and the reverse. */

import { unzipSync, zipSync } from "fflate";
import type { Bytes } from "../engine/protocol";
import { text } from "../page/text";
import { HOME } from "./files";

/** The most bytes that an archive may hold, unpacked. */
const LARGEST = 256 << 20;

export function pack(files: ReadonlyMap<string, Bytes>): Bytes {
  return zipSync(Object.fromEntries([...files].map(([path, bytes]) => [path.slice(1), bytes]))) as Bytes;
}

/** The files of `archive`, or an error that says why it is refused whole. */
export function unpack(archive: Bytes): [string, Bytes][] {
  let size = 0;
  let files: [string, Bytes][];
  try {
    const unzipped = unzipSync(archive, {
      filter: ({ name, originalSize }) => {
        size += originalSize;
        return size <= LARGEST && name.split("/").every((part) => !["", ".", "..", "__MACOSX"].includes(part));
      },
    });
    files = Object.entries(unzipped).map(([name, bytes]) => [`/${name}`, bytes as Bytes]);
  } catch {
    throw new Error(text.settings.notAnArchive);
  }
  if (size > LARGEST) throw new Error(text.settings.archiveTooLarge);
  if (!files.some(([path]) => path.startsWith(HOME))) throw new Error(text.settings.notAnArchive);
  return files;
}
