// A program written against the second release, b17e380. It must compile and pass for ever, so add
// to it but change nothing. It leaves room for more options, verdicts and fields, and for new wording.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import init, { check, distance, hint, random, solve } from "jiugong";
import type * as jiugong from "jiugong";

type Cells = ArrayLike<number | null>;
type Board = string | Cells | ArrayLike<Cells>;
type Goal = Board | null;
type Read = { size?: string; blank?: string | number };
type Moves = Read & { notation?: "blank" | "tile" | "numbers"; order?: string };
type Check = Omit<Moves, "order"> & { extract?: boolean };
type Random = Read & {
  goal?: Goal;
  distance?: number | readonly [number, number] | null;
  seed?: number | bigint | null;
  unique?: boolean;
};
type Verdict = "optimal" | "longer" | "incomplete" | "illegal" | "unreadable" | "right" | "wrong";
type Grade = {
  verdict: Verdict;
  shortest: number | null;
  played: number | null;
  remaining: number | null;
  detail: string;
  extracted: string | null;
};

// The calls take and give what they did, so a `switch` over the verdicts stays complete.
export const calls: {
  init: (source?: string | URL | BufferSource | WebAssembly.Module) => Promise<void>;
  distance: (start: Board, goal?: Goal, options?: Read) => number | null;
  solve: (start: Board, goal?: Goal, options?: Moves) => string | null;
  hint: (start: Board, goal?: Goal, options?: Moves) => string | null;
  check: (
    start: Board,
    moves: string | ArrayLike<string | number>,
    goal?: Goal,
    options?: Check,
  ) => Grade;
  random: (count?: number, options?: Random) => number[][][];
} = { init, distance, solve, hint, check, random };

// A value of a released type still has the type of that name.
type Fits<Value extends Type, Type> = [Value, Type];
export type Named = [
  Fits<Board, jiugong.Board>,
  Fits<Goal, jiugong.Goal>,
  Fits<Read, jiugong.ReadOptions>,
  Fits<Moves, jiugong.MoveOptions>,
  Fits<Check, jiugong.CheckOptions>,
  Fits<Random, jiugong.RandomOptions>,
  Fits<Grade, jiugong.Grade>,
  Fits<jiugong.Grade, Grade>,
  Fits<jiugong.JiugongError, Error & { name: "JiugongError"; kind: string }>,
];

assert.throws(() => distance("12345678."));
const bytes = readFileSync(new URL(import.meta.resolve("jiugong/jiugong.wasm")));
for (const source of [bytes, new WebAssembly.Module(bytes), undefined]) await init(source);

// The contest's samples take 3 and 22 moves.
assert.equal(distance("12345678.", "123.46758"), 3);
assert.equal(
  distance(Uint8Array.of(1, 3, 5, 2, 4, 6, 7, 8, 0), [
    [4, 6, 7],
    [5, 8, 1],
    [2, 3, null],
  ]),
  22,
);
assert.equal(distance("283104765", "spiral"), 4);
assert.equal(distance("1 0/2 3", "blank-first"), 1);
assert.equal(distance([4, 1, 2, 5, 0, 3], "ordered", { size: "2x3" }), 5);
assert.equal(distance("012345687", null, { blank: 8 }), 1);
assert.equal(distance("1234567*8", undefined, { blank: "*" }), 1);
for (const call of [distance, solve, hint]) assert.equal(call("213456780"), null);

assert.equal(solve("12345678.", "123.46758"), "lul");
assert.equal(solve("12345678.", "123.46758", { notation: "tile" }), "rdr");
assert.equal(solve("12345678.", "123.46758", { notation: "numbers" }), "8 5 4");
assert.equal(solve("0 3/2 1"), "druldr");
assert.equal(solve("0 3/2 1", null, { order: "rdlu" }), "rdlurd");
assert.equal(hint("0 3/2 1"), "dr");
assert.equal(hint("0 3/2 1", null, { order: "rdlu", notation: "numbers" }), "3 2");
assert.equal(hint("12345678."), "");

const graded = ({ verdict, shortest, played, remaining, extracted, detail }: Grade) => {
  assert.equal(typeof detail, "string");
  return [verdict, shortest, played, remaining, extracted];
};
const TWO = "1234.5786";
for (const [grade, wanted] of [
  [check(TWO, "right, down"), ["optimal", 2, 2, 0, null]],
  [check(TWO, ["l", "u"], null, { notation: "tile" }), ["optimal", 2, 2, 0, null]],
  [check(TWO, Uint8Array.of(5, 6), null, { notation: "numbers" }), ["optimal", 2, 2, 0, null]],
  [check(TWO, "lrrd"), ["longer", 2, 4, 0, null]],
  [check(TWO, "So <answer>R</answer>", null, { extract: true }), ["incomplete", 2, 1, 1, "R"]],
  [check(TWO, "rr"), ["illegal", 2, 1, 1, null]],
  [check(TWO, "no idea"), ["unreadable", 2, null, null, null]],
  [check("213456780", "unsolvable"), ["right", null, null, null, null]],
  [check(TWO, "unsolvable"), ["wrong", 2, null, null, null]],
] as const) {
  assert.deepEqual(graded(grade), wanted);
}

// A seed deals the boards that it dealt.
const dealt = (count: number, options: Random) =>
  random(count, options).map((rows) => rows.join("/"));
assert.deepEqual(dealt(2, { distance: 31, unique: true, seed: 1n }), [
  "8,6,7/2,5,4/3,0,1",
  "6,4,7/8,5,0/3,2,1",
]);
assert.deepEqual(dealt(1, { size: "2x3", distance: [3, 9], seed: 7 }), ["2,4,3/0,1,5"]);
assert.deepEqual(dealt(1, { size: "4x4", goal: "spiral", seed: 7 }), [
  "0,6,5,14/10,13,4,2/7,3,8,9/15,12,11,1",
]);
assert.deepEqual(
  random().map((rows) => [rows.length, rows[0].length]),
  [[3, 3]],
);

assert.throws(() => distance("113456780"), { name: "JiugongError", kind: "input" });
assert.throws(() => random(1, { distance: 32 }), { name: "JiugongError", kind: "request" });
