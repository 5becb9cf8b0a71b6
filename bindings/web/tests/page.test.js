// The page as a whole: its size, editing with a mouse, the solution, and accessibility.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import axe from "axe-core";
import { cells, clipboard, open, press, sees, THREE, tile } from "./browser.js";
import { origin } from "./server.js";

test("the page is at most 600 KB gzipped", (t) => {
  const files = readdirSync("dist", { recursive: true, withFileTypes: true });
  const bytes = files
    .filter((file) => file.isFile())
    .reduce(
      (sum, file) => sum + gzipSync(readFileSync(`${file.parentPath}/${file.name}`)).length,
      0,
    );
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes > 0 && bytes <= 600_000, `it is ${bytes} bytes`);
});

test("each visitor gets another puzzle", async (t) => {
  const firstStart = async () => cells(await open(t), "start");
  const starts = [await firstStart(), await firstStart(), await firstStart()];
  assert.ok(new Set(starts).size > 1);
});

test("the footer leads to the licences of what the page is built from", async (t) => {
  const page = await open(t);
  await page.getByRole("link", { name: "Third-party notices" }).click();
  await sees(page, "body", /wasm-bindgen/);
});

test("clicks, drags and keys swap cells", async (t) => {
  const page = await open(t, "#start=123456780");
  await sees(page, "#distance", "0");
  await tile(page, "start", 8).click();
  await tile(page, "start", 0).click();
  await sees(page, "#distance", "1");
  await tile(page, "start", 5).dragTo(tile(page, "start", 0));
  assert.equal(await cells(page, "start"), "1 2 3 4 0 6 7 5 8");
  await sees(page, "#distance", "2");
  await tile(page, "goal", 0).focus();
  for (const key of ["Enter", "ArrowRight", "ArrowUp", "Space"]) await page.keyboard.press(key);
  assert.equal(await page.inputValue("#goal-text"), "1,2,3; 4,5,0; 7,8,6");
  await sees(page, "#distance", "3");
});

test("an unsolvable pair says why, and offers a swap", async (t) => {
  const page = await open(t, "#start=123456870");
  await sees(page, "#why", /1 swap apart, and their blanks 0 steps/);
  await press(page, "Swap 8 and 7 to make it solvable");
  await sees(page, "#distance", "0");
});

test("a solution steps, plays, pauses and is copied", async (t) => {
  const page = await open(t, THREE);
  await sees(page, "#solution-note", "The only shortest solution");
  await sees(page, "#instruction", "Slide 8 right");
  await press(page, "Step forward");
  await page.keyboard.press("ArrowRight");
  await press(page, "Step back");
  await sees(page, "#instruction", "Slide 5 down");
  assert.equal(await cells(page, "solution"), "1 2 3 4 5 6 7 0 8");
  for (const [notation, moves] of Object.entries({ blank: "lul", tile: "rdr", numbers: "8 5 4" })) {
    await page.click(`#copy-${notation}`);
    await sees(page, `#copy-${notation}`, "Copied");
    assert.equal(await clipboard(page), moves);
  }
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 3_600_000);
  await page.getByLabel("Speed").selectOption("Slow");
  await press(page, "Play");
  await page.clock.runFor(2900);
  await sees(page, "#step-of", "1 of 3 done");
  await page.clock.runFor(200);
  await press(page, "Pause");
  await page.clock.runFor(9000);
  await sees(page, "#step-of", "2 of 3 done");
  await page.getByLabel("Speed").selectOption("Fast");
  await press(page, "To the start");
  await press(page, "Play");
  await page.clock.runFor(1600);
  assert.equal(await cells(page, "solution"), "1 2 3 0 4 6 7 5 8");
});

test("a 2x2 board that is half way round has two solutions", async (t) => {
  await sees(await open(t, "#start=0,3/2,1"), "#solution-note", "One of 2 shortest solutions");
});

test("it follows the browser's language, theme and motion, and names its controls", async (t) => {
  const page = await open(t, THREE, {
    locale: "zh-CN",
    colorScheme: "dark",
    reducedMotion: "reduce",
  });
  await sees(page, "#solution-note", "唯一的最短解法");
  const moving = await page.getByLabel("下一步").evaluate((button) => {
    button.click();
    return document.getAnimations().length;
  });
  assert.equal(moving, 0);
  const paper = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  assert.ok(
    paper.match(/\d+/g).every((channel) => channel < 64),
    paper,
  );
  await press(page, "English");
  await sees(page, "#step-of", "1 of 3 done");
  await page.reload();
  await sees(page, "#solution-note", "The only shortest solution");
  const tree = await page.locator("body").ariaSnapshot();
  assert.match(tree, /button "Blank, row 3, column 3"/);
  assert.doesNotMatch(tree, /- (button|textbox|slider|radio|combobox|img|group)(?! ")/);
});

test("axe finds no fault in any view, theme or language", async (t) => {
  for (const colorScheme of ["light", "dark"]) {
    for (const locale of ["en", "zh"]) {
      const page = await open(t, THREE, { colorScheme, locale, reducedMotion: "reduce" });
      await page.evaluate(axe.source);
      const audit = async (view) => {
        const { violations } = await page.evaluate(() => window.axe.run());
        const faults = violations.flatMap(({ id, nodes }) =>
          nodes.map(({ target }) => `${id} ${target}`),
        );
        assert.deepEqual(faults, [], `${view}, ${colorScheme}, ${locale}`);
      };
      await audit("solution");
      await page.click("#start-tap");
      await page.click("#keys button");
      await audit("keypad");
      await page.goto(`${origin}#start=123456870&moves=x`);
      await audit("unsolvable, from a bad link");
      await page.route("**/worker.js", (route) => route.abort());
      await page.goto(`${origin}#start=1,2,3,4/5,6,7,8/9,10,0,11&play`);
      await page.locator("#work").waitFor();
      await page.fill("#start-text", "11");
      await audit("game, with a failed search and refused text");
    }
  }
});
