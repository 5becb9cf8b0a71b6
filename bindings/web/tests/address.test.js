// What needs no browser: the page's state as an address, and its deals.

import assert from "node:assert/strict";
import { test } from "node:test";
import init from "../dist/package/jiugong.js";
import { answer, named, respond } from "../dist/page/library.js";
import { fromAddress, toAddress } from "../dist/page/state.js";

await init();

test("on every size an address gives its state, and any cut of it is noticed or harmless", () => {
  for (const size of answer("sizes")) {
    const goal = named("spiral", size);
    const start = answer("shuffle", goal);
    const turns = start
      .find((row) => row.includes(0))
      .filter(Boolean)
      .slice(0, 1);
    const state = { start, goal, turns, step: 12, isPlaying: true, drafts: {}, isLinkBad: false };
    const address = toAddress(state);
    assert.deepEqual(fromAddress(address), state);
    for (let end = "#s".length; end < address.length && goal.flat().length <= 16; end++) {
      const cut = fromAddress(address.slice(0, end));
      if (!cut.isLinkBad) assert.deepEqual(cut, state, address.slice(0, end));
    }
  }
});

test("a released address is bad if it is cut within a part", () => {
  const whole = "#start=1,2,3/4,5,6/7,0,8&goal=1,2,3/8,0,4/7,6,5&play";
  const unnoticed = [...whole]
    .map((_, end) => whole.slice(0, end + 1))
    .filter((cut) => !fromAddress(cut).isLinkBad);
  assert.deepEqual(unnoticed, ["#", whole.split("&")[0], whole.replace("&play", ""), whole]);
});

test("a game is kept as far as its moves are legal", () => {
  const { turns, isLinkBad } = fromAddress("#start=123405786&moves=2,1,9,4");
  assert.deepEqual([turns, isLinkBad], [[2, 1], true]);
});

test("each size deals as far as its slider goes, with no large table", () => {
  const ask = (name, ...details) => respond(JSON.stringify({ [name]: details }));
  for (const size of ["2x2", "5x2", "3x4", "6x2", "3x5", "8x8", "2x32"]) {
    const goal = named("spiral", size);
    const farthest = answer("farthest", goal);
    const { atLeast, steps } = ask("solution", goal, ask("deal", goal, farthest));
    assert.ok(atLeast <= farthest && farthest <= steps.length, size);
  }
});
