/**
 * Joins two changes that were made to one file at once.
 *
 * Shells in a terminal take turns under a lock. A worker cannot wait for one in the middle of a
 * command, so here both write, and what each has added or removed is kept.
 */

import type { Bytes } from "../engine/protocol";

type Json = null | boolean | number | string | Json[] | Members;
type Members = { [name: string]: Json };

export function areEqual(one: Bytes | undefined, other: Bytes | undefined): boolean {
  if (one === other || !one || !other) return one === other;
  return one.length === other.length && one.every((byte, at) => byte === other[at]);
}

/** `theirs` with the change from `base` to `ours`. Of a file that is not a stored format, ours wins. */
export function merge(base: Bytes | undefined, ours: Bytes | undefined, theirs: Bytes | undefined): Bytes | undefined {
  if (areEqual(base, theirs)) return ours;
  if (areEqual(base, ours)) return theirs;
  const [was, mine, other] = [base, ours, theirs].map(stored);
  if (!mine || !other) return ours ?? theirs;
  // As in a terminal, a file from a newer wordsh is left alone.
  if (mine.version !== other.version) return Number(mine.version) > Number(other.version) ? ours : theirs;
  const merged = { ...mergeMembers(was ?? {}, mine, other), version: mine.version };
  return new TextEncoder().encode(`${JSON.stringify(merged, null, 2)}\n`);
}

function stored(bytes: Bytes | undefined): Members | undefined {
  try {
    const json: Json = JSON.parse(new TextDecoder().decode(bytes));
    return isMembers(json) && typeof json.version === "number" ? json : undefined;
  } catch {
    return undefined;
  }
}

function isMembers(json: Json | undefined): json is Members {
  return typeof json === "object" && json !== null && !Array.isArray(json);
}

function mergeMembers(base: Members, ours: Members, theirs: Members): Members {
  const own = (members: Members, name: string): Json | undefined =>
    Object.hasOwn(members, name) ? members[name] : undefined;
  const merged = Object.keys({ ...theirs, ...ours }).flatMap((name) => {
    const value = mergeValues(own(base, name), own(ours, name), own(theirs, name));
    return value === undefined ? [] : [[name, value] as const];
  });
  return Object.fromEntries(merged);
}

function mergeValues(base: Json | undefined, ours: Json | undefined, theirs: Json | undefined): Json | undefined {
  const was = JSON.stringify(base);
  if (JSON.stringify(theirs) === was) return ours;
  if (JSON.stringify(ours) === was) return theirs;
  if (isMembers(ours) && isMembers(theirs)) return mergeMembers(isMembers(base) ? base : {}, ours, theirs);
  if (Array.isArray(ours) && Array.isArray(theirs)) return mergeLists(Array.isArray(base) ? base : [], ours, theirs);
  // Numbers outside lists are all counts.
  if (typeof ours === "number" && typeof theirs === "number") {
    return Math.max(0, ours + theirs - (typeof base === "number" ? base : 0));
  }
  return ours ?? theirs;
}

function mergeLists(base: Json[], ours: Json[], theirs: Json[]): Json[] {
  const written = (list: Json[]): Set<string> => new Set(list.map((item) => JSON.stringify(item)));
  const [was, mine, other] = [written(base), written(ours), written(theirs)];
  const kept = theirs.filter((item) => mine.has(JSON.stringify(item)) || !was.has(JSON.stringify(item)));
  const added = ours.filter((item) => !was.has(JSON.stringify(item)) && !other.has(JSON.stringify(item)));
  return [...kept, ...added];
}
