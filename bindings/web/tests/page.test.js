import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import axe from "axe-core";
import { cells, open, press, sees, THREE, tile, TWENTY_TWO } from "./browser.js";
import { origin } from "./server.js";

const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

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

test("the package works in a browser, and deals each visitor other boards", async (t) => {
  const visit = async () =>
    (await open(t)).evaluate(async () => {
      const { default: init, distance, random } = await import("/package/jiugong.js");
      await init();
      return { boards: random(5), moves: distance("13524678.", [4, 6, 7, 5, 8, 1, 2, 3, 0]) };
    });
  const [one, other] = [await visit(), await visit()];
  assert.equal(one.moves, 22);
  assert.notDeepEqual(one.boards, other.boards);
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

test("text is read in the library's forms", async (t) => {
  const page = await open(t, THREE);
  const forms = [
    ["13524678.\n46758123.", "22"],
    ["目标状态：\n1 2 3\n8 _ 4\n7 6 5\n初始状态：２８３１０４７６５", "4"],
    ["id,start,goal\n7,12345678.,123.46758", "3"],
    ['{"start": [[4, 1, 2], [5, null, 3]]}', "5"],
    ["123405", "1"],
    ["1 2 3 4 5/6 7 0 8 9", "2"],
  ];
  for (const [text, distance] of forms) {
    await page.locator("#start-text").blur();
    await page.fill("#start-text", text);
    await sees(page, "#distance", distance);
    assert.equal(await page.inputValue("#start-text"), text);
  }
  await page.fill("#start-text", "123046758\n123456780\n123456708");
  await sees(page, "#start-remark", /first of 3/);
  assert.equal(await cells(page, "start"), "1 2 3 0 4 6 7 5 8");
  await page.fill("#start-text", "123046758\n123456780\n123456708\n113456780");
  await sees(page, "#start-remark", /line 4: tile 1 appears twice/);
});

test("bad or half-typed text changes nothing, and has no verdict under it", async (t) => {
  const page = await open(t, `${TWENTY_TWO}&moves=8`);
  const address = page.url();
  await page.fill("#start-text", "11345678.");
  await sees(page, "#start-remark", /tile 1 appears twice, and tile 2 is missing/);
  assert.equal(await page.inputValue("#start-text"), "11345678.");
  await sees(page, "#result", /^\s*Waiting for a whole board\s*$/);
  assert.ok(await page.locator("#spellings").isHidden());
  await page.fill("#start-text", "");
  await page.keyboard.press("Tab");
  assert.equal(await page.inputValue("#start-text"), "1,3,5; 2,4,6; 7,8,0");
  await sees(page, "#distance", "22");
  // Its first four cells are a 2x2 board.
  await page.fill("#start-text", "");
  for (const key of "12304675") {
    await page.keyboard.press(key);
    assert.equal(page.url(), address);
  }
  await page.keyboard.press("8");
  assert.equal(await cells(page, "start"), "1 2 3 0 4 6 7 5 8");
  assert.equal(await cells(page, "goal"), "4 6 7 5 8 1 2 3 0");
});

test("a smaller board is taken when its box is left, and a larger one at once", async (t) => {
  const page = await open(t, TWENTY_TWO);
  await page.fill("#start-text", "");
  await page.keyboard.type("1203");
  await sees(page, "#start-remark", /So far this is a 2x2 board/);
  await page.keyboard.press("Tab");
  await sees(page, "#distance", "1");
  // It is 2x2, 2x3 and 3x3 in turn, which one Undo takes back.
  await page.fill("#start-text", "");
  await page.keyboard.type("1 2 3/4 5 0/7 8 6");
  assert.equal(await cells(page, "start"), "1 2 3 4 5 0 7 8 6");
  await press(page, "Undo");
  assert.equal(await cells(page, "start"), "1 2 0 3");
});

test("a board that is pasted after a box's text leaves the other board alone", async (t) => {
  const page = await open(t, TWENTY_TWO);
  for (const [side, other, key] of [
    ["start", "goal", "End"],
    ["goal", "start", "Home"],
  ]) {
    const kept = await cells(page, other);
    await page.evaluate(() => navigator.clipboard.writeText("\n1 2 3\n4 0 6\n7 5 8\n"));
    await page.click(`#${side}-text`);
    for (const keys of [key, "Control+v"]) await page.keyboard.press(keys);
    assert.equal(await cells(page, side), "1 2 3 4 0 6 7 5 8");
    assert.equal(await cells(page, other), kept);
  }
});

test("on the Chinese page, the reason for a bad board is Chinese", async (t) => {
  const page = await open(t, `?lang=zh${THREE}`);
  for (const [text, reason] of [
    ["113456780", /1 出现了两次，缺少 2/],
    ["1 2 3 4 5 6 7 0 0", /空格出现了两次，缺少 8/],
    ["1 2 3 4 5 6 7 12 0", /“12”不是.*缺少 8/],
    ["1 2 3 4 0", /有 5 格，应为 9 格/],
    ["412503", /请选择尺寸/],
    [Array.from({ length: 81 }, (_, tile) => tile).join(), /最多 64 格/],
    ["123456780\n123456708\n123046758\n113456780", /第 4 行，1 出现了两次/],
    ["hello", /无法识别/],
  ]) {
    await page.fill("#start-text", text);
    await sees(page, "#start-remark", reason);
    assert.doesNotMatch(await page.textContent("#start-remark"), /[a-z]{2}/);
  }
});

test("the size menu settles text that has two sizes", async (t) => {
  const page = await open(t);
  await page.fill("#start-text", "412503");
  await sees(page, "#start-remark", /2x3 or 3x2: say which with the size menu/);
  await page.selectOption("#size", "2x3");
  assert.equal(await cells(page, "start"), "4 1 2 5 0 3");
  await sees(page, "#distance", "5");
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

test("a dealt puzzle is solved by its hints", async (t) => {
  const page = await open(t);
  await press(page, "Play it yourself");
  await page.getByRole("slider", { name: "Distance" }).fill("7");
  await press(page, "Deal a puzzle");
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
    ["#start=", "start", ""],
    ["#start=123456780&go", "goal", "go"],
  ];
  for (const [link, side, text] of links) {
    const page = await open(t, link);
    await sees(page, `#${side}-remark`, /Not read: \w/);
    assert.equal(await page.inputValue(`#${side}-text`), text);
    assert.equal(page.url(), origin + link);
    await sees(page, "#bad-link", /cut short or damaged/);
    assert.equal(await page.textContent("#distance"), "");
  }
});

test("markup stays text", async (t) => {
  const markup = '1 2 3/4 5 6/7 8 <img src=x onerror="alert(1)"><b>';
  const page = await open(t, `#start=123456780&goal=${encodeURIComponent(markup)}`);
  const elements = await page.locator("*").count();
  await page.fill("#start-text", markup);
  for (const side of ["start", "goal"]) {
    await sees(page, `#${side}-remark`, /ot read/);
    assert.equal(await page.inputValue(`#${side}-text`), markup);
  }
  assert.equal(await page.locator("*").count(), elements);
  assert.equal(await page.locator("main img").count(), 0);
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
