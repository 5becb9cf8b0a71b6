// Back, Forward, Undo and reloads.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  back,
  cells,
  forward,
  open,
  press,
  reload,
  sees,
  tile,
  travel,
  TWENTY_TWO,
} from "./browser.js";

/** All that a player would miss if it changed. */
async function game(page) {
  const boards = ["start", "goal", "game"].map((name) => cells(page, name));
  return Promise.all([...boards, page.textContent("#played"), page.textContent("#best")]);
}

const isEnabled = (page, selector) => page.locator(selector).isEnabled();

test("a first visit's address holds the puzzle that was generated", async (t) => {
  const page = await open(t, "#play");
  const other = await open(t, new URL(page.url()).hash);
  assert.deepEqual(await game(other), await game(page));
});

test("Back takes back each change and gives the game back, and Forward makes it again", async (t) => {
  const page = await open(t, `${TWENTY_TWO}&play`);
  for (const number of [7, 1]) await tile(page, "game", number).click();
  await sees(page, "#played", "4");
  const played = await game(page);
  for (const change of [
    () => press(page, "New puzzle"),
    () => page.selectOption("#size", "2x3"),
    () => tile(page, "start", 1).dragTo(tile(page, "start", 2)),
    () => page.fill("#goal-text", "123456780"),
    () => press(page, "Restart"),
  ]) {
    await change();
    const changed = await game(page);
    assert.notDeepEqual(changed, played);
    await back(page);
    assert.deepEqual(await game(page), played);
    await forward(page);
    assert.deepEqual(await game(page), changed);
    await reload(page);
    await back(page);
    assert.deepEqual(await game(page), played);
  }
});

test("in a game, Undo stops at the start, and Forward still has the later game", async (t) => {
  const page = await open(t, `${TWENTY_TWO}&play`);
  for (let puzzle = 0; puzzle < 3; puzzle++) await press(page, "New puzzle");
  for (const key of ["ArrowUp", "ArrowDown"]) await page.keyboard.press(key);
  const last = await game(page);
  await back(page);
  const earlier = await game(page);
  for (const key of ["ArrowUp", "ArrowDown"]) await page.keyboard.press(key);
  for (let click = 0; click < 4; click++) await page.click("#undo", { force: true });
  assert.deepEqual(await game(page), earlier);
  assert.equal(await isEnabled(page, "#undo"), false);
  await forward(page);
  assert.deepEqual(await game(page), last);
});

test("elsewhere Undo is Back, and never leaves the page", async (t) => {
  const page = await open(t, `${TWENTY_TWO}&moves=7,1`);
  assert.equal(await isEnabled(page, "#undo-edit"), false);
  await press(page, "Shuffle");
  const shuffled = await cells(page, "start");
  await reload(page);
  const clickTwice = (button) => {
    button.click();
    button.click();
  };
  await travel(page, () => page.locator("#undo-edit").evaluate(clickTwice));
  assert.equal(await isEnabled(page, "#undo-edit"), false);
  await press(page, "Play it yourself");
  await sees(page, "#played", "4");
  await forward(page);
  assert.equal(await cells(page, "start"), shuffled);
});

test("fast play stays under Safari's limit, and no move is lost to what comes next", async (t) => {
  for (const next of ["reload", "reload with no state", "new puzzle", "back"]) {
    const page = await open(t, "#start=46758123.&goal=13524678.&play", { reducedMotion: "reduce" });
    await press(page, "Reverse");
    const writes = await page.evaluate((next) => {
      let writes = 0;
      const replaceState = history.replaceState.bind(history);
      history.replaceState = (...details) => {
        writes++;
        replaceState(...details);
      };
      for (let turn = 0; turn < 101; turn++) {
        dispatchEvent(new KeyboardEvent("keydown", { key: turn % 2 ? "ArrowLeft" : "ArrowRight" }));
      }
      // No timer can run before this, so the address is still behind.
      if (next === "reload with no state") replaceState(null, "");
      if (next.startsWith("reload")) {
        document.querySelector("#played").textContent = "";
        location.reload();
      }
      if (next === "new puzzle") document.querySelector("#new-puzzle").click();
      if (next === "back") history.back();
      return writes;
    }, next);
    assert.ok(writes > 0 && writes <= 20, `${writes} writes`);
    if (!next.startsWith("reload")) {
      await sees(page, "#played", "0");
      await (next === "back" ? forward(page) : back(page));
    }
    await sees(page, "#played", "101");
    assert.equal(await cells(page, "game"), "1 3 5 2 4 6 7 0 8");
  }
});
