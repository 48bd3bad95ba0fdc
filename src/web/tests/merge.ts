import assert from "node:assert/strict";
import { test } from "node:test";
import { merge } from "../storage/merge";

function merged(...files: (object | undefined)[]) {
  const [base, ours, theirs] = files.map((file) => file && new TextEncoder().encode(JSON.stringify(file)));
  return JSON.parse(new TextDecoder().decode(merge(base, ours, theirs)));
}

test("merge: two games that are played at once both keep their moves", () => {
  const file = (a: number, b: number) => ({ version: 3, games: [{ a }, { b }] });
  assert.deepEqual(merged(file(1, 1), file(2, 1), file(1, 2)), { version: 3, games: [{ b: 2 }, { a: 2 }] });
});

test("merge: two results that are counted at once both count, even in a new file", () => {
  const file = (played: number) => ({ version: 1, games: { wordle: { played } } });
  assert.deepEqual(merged(file(5), file(6), file(6)), file(7));
  assert.deepEqual(merged(undefined, file(1), file(1)), file(2));
});

test("merge: a file from a newer version is left alone", () => {
  assert.deepEqual(merged({ version: 1 }, { version: 1, a: 1 }, { version: 2, b: 1 }), { version: 2, b: 1 });
});
