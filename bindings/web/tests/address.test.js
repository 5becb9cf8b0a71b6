// What needs no browser: the page's state as an address, and its random puzzles.

import assert from "node:assert/strict";
import { test } from "node:test";
import init from "../target/js/package/jiugong.js";
import { answer, namedGoal, respond } from "../target/js/page/library.js";
import { fromAddress, toAddress } from "../target/js/page/address.js";

await init();

test("on every size an address gives its state, and any cut of it is noticed and keeps the goal", () => {
  for (const size of answer("sizes")) {
    const goal = namedGoal("spiral", size);
    const start = answer("shuffle", goal, goal);
    const turns = start
      .find((row) => row.includes(0))
      .filter(Boolean)
      .slice(0, 1);
    const state = {
      start,
      goal,
      turns,
      step: 12,
      effort: 4,
      isPlaying: true,
      drafts: {},
      isLinkBad: false,
    };
    const address = toAddress(state);
    assert.deepEqual(fromAddress(address), state);
    // Larger boards have too many places to cut.
    if (goal.flat().length > 16) continue;
    for (let end = "#s".length; end < address.length; end++) {
      const cut = fromAddress(address.slice(0, end));
      if (!cut.isLinkBad) assert.deepEqual(cut, state, address.slice(0, end));
      const isCutInStart = end >= address.indexOf("&start");
      if (isCutInStart) assert.deepEqual(cut.goal, goal, address.slice(0, end));
    }
  }
});

test("an address may write its boards in any form, and its parts in any order", () => {
  const ordered = "1,2,3/4,5,6/7,8,0";
  const spiral = "1,2,3/8,0,4/7,6,5";
  const hexadecimal = "1,2,3,4/5,6,7,8/9,10,11,0/13,14,15,12";
  for (const [address, start, goal] of [
    ["#start=1,2,3/4,5,6/7,0,8&goal=1,2,3/4,5,6/7,8,0", "1,2,3/4,5,6/7,0,8", ordered],
    ["#start=1,2,3/4,5,6/7,0,8&goal=spiral&moves=7&play", "1,2,3/4,5,6/7,0,8", spiral],
    ["#goal=123.46758&start=12345678.", ordered, "1,2,3/0,4,6/7,5,8"],
    ["#start=12345678.+123.46758", ordered, "1,2,3/0,4,6/7,5,8"],
    ["#123046758", "1,2,3/0,4,6/7,5,8", ordered],
    ["#play&start=%5B%5B4,1,2%5D,%5B5,0,3%5D%5D", "4,1,2/5,0,3", "1,2,3/4,5,0"],
    ["#start=412503&goal=12/34/50", "4,1/2,5/0,3", "1,2/3,4/5,0"],
    ["#start=1%202/0%203&goal=blank-first", "1,2/0,3", "0,1/2,3"],
    ["#start=123456789ab0defc", hexadecimal, "1,2,3,4/5,6,7,8/9,10,11,12/13,14,15,0"],
  ]) {
    const state = fromAddress(address);
    assert.deepEqual(
      [state.start.join("/"), state.goal.join("/"), state.isLinkBad],
      [start, goal, false],
      address,
    );
  }
  const { start, goal, isLinkBad } = fromAddress("#goal=spiral&play");
  assert.deepEqual(
    [goal.join("/"), answer("obstacle", start, goal), isLinkBad],
    [spiral, null, false],
  );
  assert.notDeepEqual(start, goal);
});

test("a game is kept as far as its moves are legal", () => {
  const { turns, isLinkBad } = fromAddress("#start=123405786&moves=2,1,9,4");
  assert.deepEqual([turns, isLinkBad], [[2, 1], true]);
});

test("each size generates puzzles as far as its slider goes, with no large table", () => {
  const ask = (name, ...details) => respond(JSON.stringify({ [name]: details }));
  for (const size of ["2x2", "5x2", "3x4", "6x2", "3x5", "8x8", "2x32"]) {
    const goal = namedGoal("spiral", size);
    const farthest = answer("farthest", goal);
    const { atLeast, steps } = ask("solution", goal, ask("generate", goal, farthest, goal), 1);
    assert.ok(atLeast <= farthest && farthest <= steps.length, size);
  }
});
