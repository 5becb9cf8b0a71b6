// A seeded random walk over the page's controls, with checks after every step. `SEED` chooses
// another walk.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  back,
  doubleTap,
  forward,
  open,
  paste,
  reload,
  travel,
  TWENTY_TWO,
  type,
} from "./browser.js";

const STEPS = 120;

/** Reads the page in one go. A board is its cells as digits, since none here has more than 9. */
function look(page) {
  return page.evaluate(() => {
    const find = (selector) => document.querySelector(selector);
    const board = (name) =>
      [...find(`#${name}-board`).children].map((cell) => cell.dataset.tile).join("");
    const isPlaying = !find("#game").hidden;
    return {
      entry: window.navigation.currentEntry.index,
      entries: window.navigation.entries().length,
      puzzle: { size: find("#size").value, start: board("start"), goal: board("goal") },
      game: isPlaying ? { board: board("game"), played: find("#played").textContent } : undefined,
      best: isPlaying ? find("#best").textContent : undefined,
      texts: [find("#start-text").value, find("#goal-text").value],
      distance: find("#distance").textContent,
      isUnsolvable: find("#verdict").classList.contains("warning"),
    };
  });
}

/** The distance by a breadth-first search from both ends, or `null` if the two never meet. */
function distanceOf({ size, start, goal }) {
  const cols = Number(size.split("x")[1]);
  const neighbours = (board) => {
    const blank = board.indexOf("0");
    const cells = [blank - cols, blank + cols];
    if (blank % cols > 0) cells.push(blank - 1);
    if (blank % cols < cols - 1) cells.push(blank + 1);
    const tiles = cells.map((cell) => board[cell]).filter(Boolean);
    return tiles.map((tile) => board.replace(tile, "*").replace("0", tile).replace("*", "0"));
  };
  const ends = [start, goal].map((board) => ({ seen: new Set([board]), edge: [board] }));
  // No board of 9 cells or fewer is more than 36 moves from a goal that it can reach.
  for (let distance = 0; distance <= 36; distance++) {
    const [near, far] = ends;
    if (near.edge.some((board) => far.seen.has(board))) return distance;
    near.edge = [...new Set(near.edge.flatMap(neighbours))].filter(
      (board) => !near.seen.has(board),
    );
    for (const board of near.edge) near.seen.add(board);
    ends.reverse();
  }
  return null;
}

function checkNumbers({ puzzle, texts, distance, best, isUnsolvable }) {
  const [start, goal] = texts.map((text) => text.replace(/\D/g, ""));
  const isPair = (digits) => digits === puzzle.start + puzzle.goal;
  const textsAreShown =
    (start === puzzle.start || isPair(start)) && (goal === puzzle.goal || isPair(goal));
  const hasVerdict = distance !== "" || isUnsolvable;
  assert.equal(hasVerdict, textsAreShown, "there is a verdict just when the text is the boards");
  if (hasVerdict) assert.equal(isUnsolvable ? null : Number(distance), distanceOf(puzzle));
  if (best !== undefined) assert.equal(best.replace(/[?–]/, ""), distance);
}

test("a random walk loses no game, and every number is for the boards and text shown", async (t) => {
  let seed = Number(process.env.SEED ?? 21);
  const pick = (choices) => {
    seed = (seed * 48271) % 2147483647;
    return choices[seed % choices.length];
  };
  const page = await open(t, `${TWENTY_TWO}&play`, { reducedMotion: "reduce", hasTouch: true });
  // The page's random boards draw on this, so they are the same on each run too.
  await page.addInitScript(() => {
    crypto.getRandomValues = (bytes) => {
      sessionStorage.draws = Number(sessionStorage.draws ?? 0) + 1;
      return bytes.fill(Number(sessionStorage.draws));
    };
  });
  await reload(page);
  let now = await look(page);

  const control = async (selector) =>
    pick(await page.locator(`:is(${selector}):visible:not([aria-disabled=true])`).all());
  const click = async (selector) => (await control(selector))?.click();
  const side = () => pick(["start", "goal"]);
  const tapIn = async () => {
    await page.click(`#${side()}-tap`);
    const keys = await page.locator("#keys button").all();
    const last = pick(keys);
    for (const key of keys) if (key !== last) await key.dispatchEvent("click");
    await doubleTap(page, last);
  };
  const undo = async () => {
    const button = await control("#undo-edit");
    if (button) await travel(page, () => button.click());
  };
  const arrow = async () => {
    await page.evaluate(() => document.activeElement.blur());
    await page.keyboard.press(`Arrow${pick(["Up", "Down", "Left", "Right"])}`);
  };

  // The kind of an action says what it may do to the game and the history.
  const actions = [
    ["harmless", () => click(".tabs button, #language, #hint, #forward, #last")],
    ["harmless", () => click("#play-tab")],
    ["harmless", () => page.evaluate(() => document.activeElement.blur())],
    ["harmless", () => type(page, side(), pick(["9 8 7 6 5/4 3 2 0 1", "11"]))],
    ["harmless", () => paste(page, side(), pick(["113456780", "1 2 3 4 0"]))],
    ["harmless", () => reload(page)],
    ["move", () => click("#game-board .cell")],
    ["move", () => click("#undo")],
    ["move", arrow],
    ["move", arrow],
    ["move", arrow],
    ["change", () => click("#shuffle, #reverse, #fix, #new-puzzle, #restart")],
    ["change", () => click("#boards .cell").then(() => click("#boards .cell"))],
    ["change", () => page.selectOption("#size", pick(["2x2", "2x3", "3x3", "4x2"]))],
    ["change", () => page.selectOption("#goal-name", pick(["ordered", "blank-first", "spiral"]))],
    ["change", () => paste(page, side(), pick(["123046758", "412/503", "123456780 123046758"]))],
    ["change", () => type(page, side(), "41/25/03\n")],
    ["change", tapIn],
    ["travel", undo],
    ["travel", () => now.entry > 0 && back(page)],
    ["travel", () => now.entry > 0 && back(page)],
    ["travel", () => now.entry < now.entries - 1 && forward(page)],
    ["travel", () => now.entry < now.entries - 1 && forward(page)],
  ];

  // What each entry of the history held when it was last seen. Its game shows only in one view.
  const entries = [];
  const remember = ({ entry, puzzle, game }) => {
    entries[entry] = { puzzle, game: game ?? entries[entry]?.game };
  };
  const checkEntry = ({ entry, puzzle, game }) => {
    assert.deepEqual(puzzle, entries[entry].puzzle);
    if (game && entries[entry].game) assert.deepEqual(game, entries[entry].game);
  };

  let stepsInGames = 0;
  remember(now);
  for (let step = 0; step < STEPS; step++) {
    const [kind, action] = pick(actions);
    const before = now;
    await action();
    now = await look(page);
    try {
      if (kind === "change" && now.entry !== before.entry) {
        assert.equal(now.entry, before.entry + 1, "a change adds one entry");
        entries.length = now.entry;
      } else {
        assert.equal(now.entries, before.entries, "only a change drops what Forward leads to");
        if (kind !== "travel") assert.equal(now.entry, before.entry);
        checkEntry(kind === "move" ? { ...now, game: undefined } : now);
      }
      checkNumbers(now);
    } catch (error) {
      t.diagnostic(`step ${step}, ${action}: ${JSON.stringify({ before, now })}`);
      throw error;
    }
    remember(now);
    if (Number(now.game?.played) > 0) stepsInGames++;
  }

  // Every earlier game is still there.
  while (now.entry > 0) {
    await back(page);
    await page.click("#play-tab");
    now = await look(page);
    checkEntry(now);
  }
  assert.ok(
    entries.length > 8 && stepsInGames > 8,
    `${entries.length} entries, ${stepsInGames} steps in games`,
  );
});
