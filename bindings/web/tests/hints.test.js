// The choice of a plan for hints. It needs no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import init from "../target/js/package/jiugong.js";
import { Hints } from "../target/js/page/hints.js";
import { answer, namedGoal, respond } from "../target/js/page/library.js";

await init();

const GOAL = namedGoal("ordered", "3x3");
// Sliding 5 and then 6 solves it.
const START = answer("read", "123 405 786", "3x3").board;
const solve = (board) => respond(JSON.stringify({ solution: [GOAL, board, 1] }));
const tilesOf = (plan) => plan.steps.map(({ tile }) => tile);

function planAfter(turns, search) {
  const wayBack = answer("wayBack", START, GOAL, turns);
  return new Hints().plan(wayBack, solve(START), () => search(wayBack.boards[0]));
}

test("on the plan, a hint takes no search", () => {
  assert.deepEqual(tilesOf(planAfter([5], assert.fail)), [6]);
});

test("off the plan, the way back beats a longer search, and leaves out detours", () => {
  const poorSearch = () => ({ steps: Array(50), boards: Array(51), atLeast: 0 });
  assert.deepEqual(tilesOf(planAfter([5, 3, 2, 2, 2], poorSearch)), [2, 3, 6]);
});

test("off the plan, a shorter search beats the way back", () => {
  // Twelve moves round one square of cells lead back to the start. These are the first ten.
  const plan = planAfter([2, 1, 4, 2, 1, 4, 2, 1, 4, 2], solve);
  assert.deepEqual(tilesOf(plan), [1, 4, 5, 6]);
});
