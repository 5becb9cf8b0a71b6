// A program that uses the installed package. `package.test.js` compiles and runs it.

import assert from "node:assert/strict";
import init, {
  bounds,
  check,
  distance,
  hint,
  legalMoves,
  play,
  random,
  solve,
  type Grade,
} from "jiugong";

const refuses = (call: () => unknown, message: RegExp, kind = "input") =>
  assert.throws(call, { name: "JiugongError", kind, message });

assert.throws(() => distance("12345678."), /await its default export/);
await init();

// The contest's second sample, in each form.
const start = [1, 3, 5, 2, 4, 6, 7, 8, 0];
const goal = [4, 6, 7, 5, 8, 1, 2, 3, 0];
const rows = (cells: number[]) => [cells.slice(0, 3), cells.slice(3, 6), cells.slice(6)];
const forms = [
  (cells: number[]) => cells,
  (cells: number[]) => cells.join(""),
  (cells: number[]) => cells.map((cell) => cell || null),
  (cells: number[]) => Float64Array.from(cells),
  rows,
];
for (const one of forms)
  for (const other of forms) assert.equal(distance(one(start), other(goal)), 22);

assert.equal(distance("283104765", "spiral"), 4);
assert.equal(distance([4, 1, 2, 5, 0, 3], null, { size: "2x3" }), 5);
assert.equal(distance("012345687", null, { blank: 8 }), 1);
for (const call of [distance, solve, hint]) assert.equal(call([2, 1, 3, 4, 5, 6, 7, 8, 0]), null);
assert.equal(solve("12345678.", "123.46758", { notation: "tile" }), "rdr");
assert.equal(solve("12345678.", "123.46758", { notation: "numbers" }), "8 5 4");
assert.equal(solve("0 3/2 1", null, { order: "rdlu" }), "rdlurd");
assert.equal(distance("1234567*8", undefined, { blank: "*" }), 1);
assert.equal(hint("12345678."), "");
assert.equal(hint("0 3/2 1", null, { order: "rdlu" }), "rd");
const grade: Grade = check("1234.5786", "So <answer>R</answer>", null, { extract: true });
assert.deepEqual(
  [grade.verdict, grade.shortest, grade.played, grade.remaining],
  ["incomplete", 2, 1, 1],
);
assert.equal(check("1234.5786", [5, 6], null, { notation: "numbers" }).verdict, "optimal");

assert.deepEqual(
  ["lrrd", "rr", "no idea", "unsolvable"].map((moves) => check("1234.5786", moves).verdict),
  ["longer", "illegal", "unreadable", "wrong"],
);

// Moves are played in any notation, and an illegal one is named.
const solved = rows([1, 2, 3, 4, 5, 6, 7, 8, 0]);
assert.deepEqual(play("123.46758", "rdr"), solved);
assert.deepEqual(play("123.46758", ["right", "down", "right"]), solved);
assert.deepEqual(play("123.46758", "lul", { notation: "tile" }), solved);
assert.deepEqual(play("123.46758", Uint8Array.of(4, 5, 8), { notation: "numbers" }), solved);
assert.deepEqual(play(solved, ""), solved);
assert.deepEqual(play(solved, []), solved);
assert.deepEqual(play(play(start, "u"), "d"), rows(start));
assert.deepEqual(play(start, solve(start, goal)!), rows(goal));
assert.deepEqual(play("012345687", "r", { blank: 8 }), rows([0, 1, 2, 3, 4, 5, 6, 7, 8]));
assert.deepEqual(play("412503", "u", { size: "3x2" }).flat(), [4, 1, 0, 5, 2, 3]);
refuses(() => play("123.46758", "rdd"), /move 3 \(d\)/, "request");
refuses(() => play(solved, "banana"), /can't be read/);
assert.equal(legalMoves(solved), "ul");
assert.equal(legalMoves("1234.5678"), "udlr");
assert.equal(legalMoves(solved, { notation: "numbers" }), "6 8");

// A claimed distance is graded, with moves or without.
const claimed = (moves: string | null, distance: number) =>
  check("1234.5786", moves, null, { distance }).verdict;
assert.deepEqual(
  [claimed(null, 2), claimed(null, -1), claimed("rd", 2), claimed("rd", 4)],
  ["right", "wrong", "optimal", "wrong"],
);

// Only the assistant's last message is read, and with a marker only what that marks.
const chat = (content: string) => [
  { role: "user", content: "Answer as in <answer>RD</answer>" },
  { role: "assistant", content },
];
const replied = (reply: object, marker?: string) =>
  check("1234.5786", reply, null, { extract: true, marker }).verdict;
assert.equal(replied(chat("\ud83d <answer>R</answer>")), "incomplete");
assert.equal(replied({ choices: [{ message: chat("#### RD")[1] }] }, "####"), "optimal");
assert.equal(replied(chat("Answer: RD"), "####"), "unreadable");
assert.equal(check("1234.5786", null, null, { extract: true }).verdict, "unreadable");
assert.equal(check("1234.5786", null).verdict, "unreadable");

// Past the sizes that have tables, a near board is exact.
const near = Array.from({ length: 64 }, (_, at) => (at < 61 ? at + 1 : at === 61 ? 0 : at));
assert.deepEqual([distance(near), solve(near), hint(near), bounds(near)], [2, "rr", "r", [2, 2]]);
assert.deepEqual([bounds(start, goal), bounds("213456780")], [[22, 22], null]);

// A shuffled 6x6 board is only bounded.
const [far] = random(1, { size: "6x6", seed: 1 });
const [atLeast, atMost] = bounds(far)!;
const quick = check(far, solve(far, null, { quick: true }), null, { quick: true });
assert.ok(atLeast < atMost);
assert.deepEqual(
  [quick.verdict, quick.shortest, quick.played, quick.atLeast, quick.atMost],
  ["solved", null, atMost, atLeast, atMost],
);
const [tightLeast, tightMost] = bounds(far, null, { effort: 4 })!;
assert.ok(atLeast <= tightLeast && tightMost <= atMost);
const harder = check(far, solve(far, null, { effort: 4 }), null, { effort: 4 });
assert.deepEqual([harder.played, harder.atLeast], [tightMost, tightLeast]);
assert.ok(bounds(far, null, { effort: 1e9, timeLimit: 0.05 })![0] <= tightMost);
refuses(() => bounds(far, null, { effort: 0.5 }), /effort is a whole number/);
refuses(() => distance(far, null, { timeLimit: 0.05 }), /timeLimit option/, "time-limit");
refuses(() => distance(far, null, { timeLimit: -1 }), /timeLimit is a number of seconds/);
// @ts-expect-error A hint is always exact.
refuses(() => hint(far, null, { quick: true }), /always exact/);

// Every distance on 3x3 agrees with a breadth-first search.
const moves = new Map([[goal.join(""), 0]]);
for (const [board, count] of moves) {
  const cells = [...board].map(Number);
  assert.equal(distance(cells, goal), count);
  const blank = cells.indexOf(0);
  for (const at of [
    blank - 3,
    blank + 3,
    blank % 3 ? blank - 1 : -1,
    blank % 3 < 2 ? blank + 1 : -1,
  ]) {
    if (at < 0 || at > 8) continue;
    const next = cells.with(blank, cells[at]).with(at, 0).join("");
    if (!moves.has(next)) moves.set(next, count + 1);
  }
}
assert.equal(moves.size, 181440);

// What `jiugong random --distance 31 --count 2 --unique --seed 1` prints.
const hardest = random(2, { distance: 31, unique: true, seed: 1n });
assert.deepEqual(
  hardest.map((board) => board.flat().join("")),
  ["867254301", "647850321"],
);
// A seed gives the same boards in every version.
assert.equal(random(1, { size: "2x3", distance: [3, 9], seed: 7 })[0].join("/"), "2,4,3/0,1,5");
assert.equal(
  random(1, { size: "4x4", goal: "spiral", seed: 7 })[0].join("/"),
  "0,6,5,14/10,13,4,2/7,3,8,9/15,12,11,1",
);

refuses(() => distance([1, 1, 3, 4, 5, 6, 7, 8, 0]), /tile 1 appears twice/);
refuses(() => distance([1, 2, 3, 4, 5, 6, 7, 8, NaN]), /holds NaN/);
refuses(() => distance([1, 2, 3, 4, 5, 6, 7, 8.5, 0]), /./);
refuses(() => distance([4, 1, 2, 5, 0, 3]), /say which with the size option/);
refuses(() => distance(start, [1, 2, 3, 0]), /2x2/);
refuses(() => random(1, { distance: 32 }), /distances run from 0 to 31/, "request");
refuses(() => random(-1), /count is a whole number/);
// @ts-expect-error A number is not a board.
refuses(() => distance(123456780), /text or an array/);
// @ts-expect-error There is no such option.
refuses(() => solve(start, goal, { notaton: "tile" }), /notaton/);

console.log(JSON.stringify(random(5)));
