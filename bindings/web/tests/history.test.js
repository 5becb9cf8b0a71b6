import assert from "node:assert/strict";
import { test } from "node:test";
import { cells, open, press, reload, sees, tile, TWENTY_TWO } from "./browser.js";

/** All that a visitor would miss if it changed. */
async function shown(page) {
  const isPlaying = await page.locator("#game").isVisible();
  const boards = ["start", "goal", isPlaying ? "game" : "solution"].map((name) =>
    cells(page, name),
  );
  const counts = ["#distance", isPlaying ? "#played" : "#step-of"].map((id) =>
    page.textContent(id),
  );
  return Promise.all([isPlaying, ...boards, ...counts, page.inputValue("#size")]);
}

test("a first visit's address holds the puzzle that was dealt", async (t) => {
  const page = await open(t);
  const other = await open(t, new URL(page.url()).hash);
  assert.deepEqual(await shown(other), await shown(page));
});

test("Back, Forward and Undo take back each change, and give the game back", async (t) => {
  const page = await open(t, `${TWENTY_TWO}&play`);
  for (const number of [7, 1]) await tile(page, "game", number).click();
  await sees(page, "#played", "4");
  const game = await shown(page);
  const go = async (way) => {
    await page.evaluate(
      (way) =>
        new Promise(
          (end) => (addEventListener("popstate", end, { once: true }), history.go(way)),
        ).then(() => {}),
      way,
    );
    return shown(page);
  };
  for (const change of [
    () => press(page, "Deal a puzzle"),
    () => page.selectOption("#size", "2x3"),
    () => tile(page, "start", 1).dragTo(tile(page, "start", 2)),
    () => page.fill("#goal-text", "123456780"),
    () => press(page, "Restart"),
  ]) {
    await change();
    const changed = await shown(page);
    assert.notDeepEqual(changed, game);
    assert.deepEqual(await go(-1), game);
    assert.deepEqual(await go(1), changed);
    await reload(page);
    await press(page, "Undo");
    assert.deepEqual(await shown(page), game);
  }
});

test("a burst of changes stays under Safari's limit, and a reload after it loses none", async (t) => {
  const page = await open(t, `${TWENTY_TWO}&play`, { reducedMotion: "reduce" });
  const writes = await page.evaluate(() => {
    let writes = 0;
    for (const name of ["pushState", "replaceState"]) {
      const write = history[name].bind(history);
      history[name] = (...details) => (writes++, write(...details));
    }
    for (let turn = 0; turn < 60; turn++) document.querySelector("#reverse").click();
    for (let turn = 0; turn < 101; turn++) {
      dispatchEvent(new KeyboardEvent("keydown", { key: turn % 2 ? "ArrowLeft" : "ArrowRight" }));
    }
    // No timer can run before this, so the last changes are still waiting.
    document.querySelector("main").remove();
    location.reload();
    return writes;
  });
  assert.ok(writes > 0 && writes <= 40, `${writes} writes`);
  await sees(page, "#played", "101");
  assert.equal(await cells(page, "game"), "1 3 5 2 4 6 7 0 8");
});

test("after each step of a random walk, a reload shows the same", async (t) => {
  let seed = 21;
  const pick = (choices) => choices[(seed = (seed * 48271) % 2147483647) % choices.length];
  const page = await open(t, TWENTY_TWO, { reducedMotion: "reduce" });
  // The page's deals draw on this, so they are the same on each run too.
  await page.addInitScript(() => {
    crypto.getRandomValues = (bytes) =>
      bytes.fill((sessionStorage.deals = +(sessionStorage.deals ?? 0) + 1));
  });
  await reload(page);
  const click = async (selector) => {
    const all = await page.locator(`${selector}:visible:not([aria-disabled=true])`).all();
    if (all.length > 0) await pick(all).click();
  };
  const actions = [
    () => click(".tabs button"),
    () => click(":is(#shuffle, #reverse, #mend, #deal, #restart, #language)"),
    () => click(":is(#undo, #undo-edit)"),
    () => click(":is(#forward, #last, #game .cell)"),
    () => click(":is(#forward, #back, #game .cell)"),
    () => page.keyboard.press(`Arrow${pick(["Up", "Down", "Left", "Right"])}`),
    () => click("#boards .cell").then(() => click("#boards .cell")),
    () => page.selectOption("#size", pick(["2x2", "2x3", "3x3", "4x2"])),
    () => page.selectOption("#goal-name", pick(["ordered", "blank-first", "spiral"])),
    () => page.fill(`#${pick(["start", "goal"])}-text`, pick(["123046758", "4 1 2/5 0 3"])),
    async () => (await page.goBack()) || page.url() !== "about:blank" || page.goForward(),
  ];
  const seen = new Set();
  for (let step = 0; step < 50; step++) {
    await pick(actions)();
    await page.locator("main").waitFor();
    const before = await shown(page);
    await reload(page);
    assert.deepEqual(await shown(page), before, `step ${step}`);
    seen.add(String(before));
  }
  assert.ok(seen.size > 20, `only ${seen.size} states`);
});
