// The page's addresses, in a browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { cells, clipboard, open, press, sees, TWENTY_TWO } from "./browser.js";
import { origin } from "./server.js";

test("each example address in the manual opens a puzzle that can be solved", async (t) => {
  const examples = readFileSync("../../docs/web.md", "utf8").match(/#start=[^\s`]+/g);
  assert.ok(examples.length > 0);
  for (const address of examples) {
    const page = await open(t, address);
    await sees(page, "#distance", /^\d+$/);
    assert.ok(await page.locator("#bad-link").isHidden(), address);
  }
});

test("an address chooses the view and the language", async (t) => {
  const game = await open(t, "?lang=zh#start=1,2,3/4,5,6/7,0,8&goal=spiral&moves=7&play");
  assert.equal(await cells(game, "game"), "1 2 3 4 5 6 0 7 8");
  assert.match(await game.getAttribute("html", "lang"), /^zh/);
  const solution = await open(t, "?lang=en#start=123456708", { locale: "zh-CN" });
  await sees(solution, "#instruction", "Slide 8 left");
});

test("a shared link holds the pair", async (t) => {
  const page = await open(t);
  await page.selectOption("#size", "2x4");
  await page.fill("#start-text", "1234/5067");
  await press(page, "Reverse");
  await page.click("#share");
  await sees(page, "#share", "Copied");
  assert.equal(await clipboard(page), page.url());
  const other = await open(t, page.url().slice(origin.length));
  assert.equal(await cells(other, "goal"), "1 2 3 4 5 0 6 7");
  await sees(other, "#distance", "2");
  await other.goto(origin + TWENTY_TWO);
  await sees(other, "#distance", "22");
  await other.goto(`${origin}#start=12345678.+123.46758`);
  await sees(other, "#distance", "3");
});

test("a mangled link says what is wrong, and keeps its text", async (t) => {
  const links = [
    ["#start=1,2,3/4,5,6/7,8,0&goal=1,2,3/4,5", "goal", "1,2,3/4,5"],
    ["#start=1,2,3/4,5,6/7,8,0&goal=1,2/3,0", "goal", "1,2/3,0"],
    ["#start=%E0%A4%&goal=spiral", "start", "\ufffd%"],
    ["#start=123456780&go", "goal", "go"],
  ];
  for (const [link, side, text] of links) {
    const page = await open(t, link);
    await sees(page, `#${side}-remark`, /Not read: \w|a 2x2 board/);
    assert.equal(await page.inputValue(`#${side}-text`), text);
    assert.equal(page.url(), origin + link);
    await sees(page, "#bad-link", /cut short or damaged/);
    assert.equal(await page.textContent("#distance"), "");
  }
});
