// Playing a puzzle.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cells, open, phone, press, sees, tile, TWENTY_TWO } from "./browser.js";

test("a new puzzle is solved by its hints", async (t) => {
  const page = await open(t);
  await press(page, "Play it yourself");
  await page.getByRole("slider", { name: "Distance" }).fill("7");
  await press(page, "New puzzle");
  await sees(page, "#best", "7");
  for (let left = 7; left > 0; left--) {
    await press(page, "Hint");
    await sees(page, "#game-note", new RegExp(`is ${left} moves? away`));
    await page.locator("#game-board .marked").first().click();
  }
  await sees(page, "#game-note", /Perfect/);
  assert.equal(await cells(page, "game"), "1 2 3 4 5 6 7 8 0");
});

test("a game takes pushes, keys and undo", async (t) => {
  const page = await open(t, "#start=123456078&play");
  await tile(page, "game", 5).click();
  await sees(page, "#played", "0");
  await tile(page, "game", 1).click();
  assert.equal(await cells(page, "game"), "0 2 3 1 5 6 4 7 8");
  await sees(page, "#played", "2");
  await press(page, "Undo");
  await sees(page, "#played", "0");
  for (const way of ["Up", "Down", "Up", "Left", "Left"]) await page.keyboard.press(`Arrow${way}`);
  await sees(page, "#game-note", "Solved in 4 moves, 2 more than the best.");
});

test("the arrow keys play as soon as the game shows", async (t) => {
  const page = await open(t, "#start=123456078");
  await press(page, "Play it yourself");
  await page.keyboard.press("ArrowLeft");
  await sees(page, "#played", "1");
  await page.reload();
  await sees(page, "#played", "1");
  await page.keyboard.press("ArrowLeft");
  await sees(page, "#game-note", /Perfect/);
});

test("a start that is the goal is no game", async (t) => {
  const page = await open(t, "#start=123456780&play");
  await tile(page, "game", 8).click();
  await sees(page, "#game-note", /The start is the goal already/);
  await sees(page, "#played", "0");
});

test("New puzzle begins a new game, on another board if there is one", async (t) => {
  // On 2x2, only this board is 6 moves from the goal.
  const page = await open(t, "#start=0,3/2,1&moves=3&play");
  const slider = page.getByRole("slider", { name: "Distance" });
  await slider.fill("6");
  await press(page, "New puzzle");
  await sees(page, "#played", "0");
  assert.equal(await cells(page, "game"), "0 3 2 1");

  await slider.fill("1");
  for (let round = 0; round < 6; round++) {
    const before = await cells(page, "game");
    await press(page, "New puzzle");
    assert.notEqual(await cells(page, "game"), before);
  }
});

test("the arrow keys leave a board alone that is out of view", async (t) => {
  for (const view of ["", "&play"]) {
    const page = await open(t, TWENTY_TWO + view, phone(320, 400));
    const address = page.url();
    await press(page, "Edit");
    await page.keyboard.press("ArrowRight");
    assert.equal(page.url(), address);
    await page.evaluate(() => scrollTo(0, 0));
    await page.keyboard.press("ArrowRight");
    assert.notEqual(page.url(), address);
  }
});

test("after the size menu is used, the arrow keys play", async (t) => {
  const page = await open(t, "#start=123456780&play");
  await page.focus("#size");
  await page.selectOption("#size", "2x3");
  // Whichever row has the blank, one of these slides a tile.
  for (const key of ["ArrowDown", "ArrowUp"]) await page.keyboard.press(key);
  assert.equal(await page.inputValue("#size"), "2x3");
  await sees(page, "#played", /^[12]$/);
});
