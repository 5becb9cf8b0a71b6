// Boards that take a search. The server's policy is strict, as for every test.

import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { cells, open, PHONE, press, reload, sees } from "./browser.js";

// The first of Korf's 100 boards (1985), which takes 57 moves.
const KORF = "#start=14,13,15,7,11,12,9,5,6,0,2,1,4,8,10,3&goal=blank-first";
// One of the 17 boards that take 80 moves, which is out of reach without the table.
const HARDEST = "#start=0,12,9,13/15,11,10,14/3,7,2,5/4,8,6,1";
const MS_FOR_A_BUILD = 300_000;

test("12 cells and the 15-puzzle are answered, hinted and dealt with no table", async (t) => {
  const page = await open(t, `${KORF}&play`);
  await sees(page, "#best", "57");
  await press(page, "Hint");
  await sees(page, "#game-note", /The goal is 57 moves away/);
  for (const size of ["4x4", "3x4"]) {
    await page.selectOption("#size", size);
    await page.getByRole("slider", { name: "Distance" }).fill("30");
    await press(page, "Deal a puzzle");
    await sees(page, "#best", "30");
    await page.getByRole("slider", { name: "Distance" }).press("End");
    const before = await cells(page, "game");
    await press(page, "Deal a puzzle");
    assert.notEqual(await cells(page, "game"), before);
  }
  await sees(page, "#best", /^\d+$/);
});

test("a shuffled 5x5 board has bounds, and its hints keep to one plan", async (t) => {
  // The first of Korf and Felner's 50 boards (2002), which takes 95 moves.
  const page = await open(
    t,
    "#start=14,5,9,2,18,8,23,19,12,17,15,0,10,20,4,6,11,21,1,7,24,3,16,22,13&goal=blank-first",
  );
  await sees(page, "#bounds", /No solution is shorter than \d+ moves/);
  const [least, most] = (await page.textContent("#distance")).split("–").map(Number);
  assert.ok(least <= 95 && 95 <= most, `${least} to ${most}`);
  const plan = (await page.textContent("#moves-numbers")).split(" ");
  assert.equal(plan.length, most);

  await press(page, "Play it yourself");
  for (const [at, tile] of plan.slice(0, 8).entries()) {
    await press(page, "Hint");
    await sees(page, "#game-note", new RegExp(`Slide ${tile} .* at most ${most - at} moves`));
    await page.click("#game .marked");
  }
  await reload(page);
  await press(page, "Hint");
  await sees(page, "#game-note", new RegExp(`Slide ${plan[8]} .* at most ${most - 8} moves`));

  // Off the plan, a hint begins another.
  for (const way of ["Up", "Left", "Down", "Right"]) await page.keyboard.press(`Arrow${way}`);
  await press(page, "Hint");
  await sees(page, "#game-note", /Slide \d+ .* at most \d+ moves/);
});

test("a long search says so, and ends with Stop or another board", async (t) => {
  const page = await open(t, HARDEST);
  await sees(page, "#work-title", /It takes \d+ moves or more/);
  await Promise.all([once(page.workers()[0], "close"), page.dblclick("#stop")]);
  await sees(page, "#work-title", "Stopped.");

  await page.route("**/worker.js", (route) => route.abort(), { times: 1 });
  await press(page, "Try again");
  await sees(page, "#work-title", /could not run/);
  await press(page, "Try again");
  await sees(page, "#work-title", /It takes \d+ moves or more/);
  await page.fill("#start-text", "1 2 3 4/5 6 7 8/9 10 0 12/13 14 11 15");
  await sees(page, "#moves-numbers", "11 15");
  assert.ok(await page.locator("#work").isHidden());
});

test("the hardest board asks for the table in view, and a double click builds it", async (t) => {
  const page = await open(t, `${HARDEST}&play`, PHONE);
  await sees(page, "#cost", /\d+ MB/, MS_FOR_A_BUILD);
  const { y, height } = await page.locator("#work").boundingBox();
  assert.ok(y >= 0 && y + height <= PHONE.viewport.height);
  await page.dblclick("#build");
  await page.waitForFunction(() => document.querySelector("progress").value > 0);
  // The game goes on meanwhile.
  await page.keyboard.press("ArrowUp");
  await sees(page, "#played", "1");
  await sees(page, "#best", "80", MS_FOR_A_BUILD);
});
