// The addresses of the second release, b17e380. Each must open the same puzzle for ever.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cells, open } from "./browser.js";

const ORDERED = "1 2 3 4 5 6 7 8 0";
const ADDRESSES = [
  ["#start=1,2,3/4,5,6/7,0,8&goal=1,2,3/4,5,6/7,8,0", "1 2 3 4 5 6 7 0 8", ORDERED],
  ["#start=1,2,3/4,5,6/7,0,8&goal=spiral&play", "1 2 3 4 5 6 7 0 8", "1 2 3 8 0 4 7 6 5"],
  ["#goal=123.46758&start=12345678.", ORDERED, "1 2 3 0 4 6 7 5 8"],
  ["#start=12345678.+123.46758", ORDERED, "1 2 3 0 4 6 7 5 8"],
  ["#123046758", "1 2 3 0 4 6 7 5 8", ORDERED],
  ["?lang=zh#play&start=%5B%5B4,1,2%5D,%5B5,0,3%5D%5D", "4 1 2 5 0 3", "1 2 3 4 5 0"],
  ["?lang=en#start=1%202/0%203&goal=blank-first", "1 2 0 3", "0 1 2 3"],
  [
    "#start=123456789ab0defc",
    "1 2 3 4 5 6 7 8 9 10 11 0 13 14 15 12",
    "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 0",
  ],
  ["#goal=spiral&play", null, "1 2 3 8 0 4 7 6 5"],
];

test("a released address opens the same boards, view and language", async (t) => {
  const page = await open(t);
  for (const [address, start, goal] of ADDRESSES) {
    const url = new URL(`/${address}`, page.url()).href;
    await page.goto("about:blank");
    await page.goto(url);
    await page.locator(address.includes("play") ? "#game" : "#solution").waitFor();
    if (start) assert.equal(await cells(page, "start"), start, address);
    assert.equal(await cells(page, "goal"), goal, address);
    assert.match(await page.getAttribute("html", "lang"), address.includes("zh") ? /^zh/ : /^en/);
  }
});
