// Boards that take a search. The server's policy is strict, as for every test.

import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { back, cells, open, PHONE, press, reload, sees } from "./browser.js";

// The first of Korf's 100 boards (1985), which takes 57 moves.
const KORF = "#start=14,13,15,7,11,12,9,5,6,0,2,1,4,8,10,3&goal=blank-first";
// One of the 17 boards that take 80 moves, which is out of reach without the table.
const HARDEST = "#start=0,12,9,13/15,11,10,14/3,7,2,5/4,8,6,1";
// The first of Korf and Felner's 50 boards (2002), which takes 95 moves.
const KORF_AND_FELNER =
  "#start=14,5,9,2,18,8,23,19,12,17,15,0,10,20,4,6,11,21,1,7,24,3,16,22,13&goal=blank-first";
const MS_FOR_A_BUILD = 300_000;

test("12 cells and the 15-puzzle are answered, hinted and generated with no table", async (t) => {
  const page = await open(t, `${KORF}&play`);
  await sees(page, "#best", "57");
  await press(page, "Hint");
  await sees(page, "#game-note", /The goal is 57 moves away/);
  for (const size of ["4x4", "3x4"]) {
    await page.selectOption("#size", size);
    await page.getByRole("slider", { name: "Distance" }).fill("30");
    await press(page, "New puzzle");
    await sees(page, "#best", "30");
    await page.getByRole("slider", { name: "Distance" }).press("End");
    const before = await cells(page, "game");
    await press(page, "New puzzle");
    assert.notEqual(await cells(page, "game"), before);
  }
  await sees(page, "#best", /^\d+$/);
});

test("a shuffled 5x5 board has bounds, and its hints keep to one plan", async (t) => {
  const page = await open(t, KORF_AND_FELNER);
  await sees(page, "#bounds", /No solution is shorter than \d+ moves/);
  const [least, most] = (await page.textContent("#distance")).split("–").map(Number);
  assert.ok(least <= 95 && 95 <= most, `${least} to ${most}`);
  const plan = (await page.textContent("#moves-numbers")).split(" ");
  assert.equal(plan.length, most);

  await press(page, "Play it yourself");
  for (const [at, tile] of plan.slice(0, 8).entries()) {
    await press(page, "Hint");
    await sees(page, "#game-note", new RegExp(`Slide ${tile} .* at most ${most - at} moves`));
    await page.click("#game-board .marked");
  }
  await reload(page);
  await press(page, "Hint");
  await sees(page, "#game-note", new RegExp(`Slide ${plan[8]} .* at most ${most - 8} moves`));

  // A slip costs no more than taking it back.
  const allowed = [plan[7], plan[8]];
  const slip = neighboursOfBlank(await cells(page, "game"), 5).find(
    (tile) => !allowed.includes(tile),
  );
  await page.click(`#game-board [data-tile="${slip}"]`);
  await press(page, "Hint");
  await sees(page, "#game-note", /at most \d+ moves/);
  const [, left] = /at most (\d+)/.exec(await page.textContent("#game-note"));
  assert.ok(Number(left) <= most - 8 + 1, `${left} after ${most - 8}`);
});

function neighboursOfBlank(cells, cols) {
  const tiles = cells.split(" ");
  const place = (at) => ({ row: Math.floor(at / cols), col: at % cols });
  const blank = place(tiles.indexOf("0"));
  return tiles.filter(
    (_, at) => Math.abs(place(at).row - blank.row) + Math.abs(place(at).col - blank.col) === 1,
  );
}

test("more effort finds a shorter solution, which a reload keeps and Back takes back", async (t) => {
  const page = await open(t, KORF_AND_FELNER);
  await sees(page, "#distance", /–/);
  const first = await page.textContent("#distance");
  await press(page, "Find a shorter solution");
  await page.waitForURL(/effort=4/, { timeout: MS_FOR_A_BUILD });
  const second = await page.textContent("#distance");
  const [least, most] = second.split("–").map(Number);
  assert.ok(
    least <= 95 && 95 <= most && most < Number(first.split("–")[1]),
    `${first}, then ${second}`,
  );
  await reload(page);
  await sees(page, "#distance", second, MS_FOR_A_BUILD);
  await back(page);
  await sees(page, "#distance", first);
});

test("a build ends when the puzzle can't use its table", async (t) => {
  const page = await open(t, HARDEST);
  await page.click("#build", { timeout: MS_FOR_A_BUILD });
  await page.waitForFunction(() => document.querySelector("progress").value > 0);
  await press(page, "Reverse");
  await sees(page, "#work-title", /Building/);
  const closed = once(page.workers()[0], "close");
  await page.selectOption("#size", "3x3");
  assert.ok(await page.locator("#work").isHidden());
  await closed;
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
