import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { cells, open, origin, sees, tile } from "./browser.js";

// The contest's two samples, whose answers are 3 and 22.
const THREE = "#start=12345678.&goal=123.46758";
const TWENTY_TWO = "#start=13524678.&goal=46758123.";
// The first of Korf's 100 boards (1985), which takes 57 moves.
const KORF = "#start=14,13,15,7,11,12,9,5,6,0,2,1,4,8,10,3&goal=blank-first";
// One of the 17 boards that take 80 moves.
const HARDEST = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1";
const PHONE = { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true };
const MS_FOR_A_BUILD = 300_000;

const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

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
  assert.equal(await page.inputValue("#goal-text"), "12345.786");
  await sees(page, "#distance", "3");
});

test("taps and a finger's drag swap cells", async (t) => {
  const page = await open(t, "#start=123456780", PHONE);
  await tile(page, "start", 8).tap();
  await tile(page, "start", 0).tap();
  await sees(page, "#distance", "1");
  const screen = await page.context().newCDPSession(page);
  for (const [type, number] of [
    ["touchStart", 7],
    ["touchMove", 0],
  ]) {
    const { x, y } = await tile(page, "start", number).boundingBox();
    await screen.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: [{ x: x + 20, y: y + 20 }],
    });
  }
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await sees(page, "#distance", "2");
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

test("bad or half-typed text loses nothing", async (t) => {
  const page = await open(t, TWENTY_TWO);
  await page.fill("#start-text", "11345678.");
  await sees(page, "#start-remark", /tile 1 appears twice, and tile 2 is missing/);
  assert.equal(await page.inputValue("#start-text"), "11345678.");
  await sees(page, "#distance", "22");
  // Its first four cells are a 2x2 board.
  await page.fill("#start-text", "");
  await page.locator("#start-text").pressSequentially("123046758");
  assert.equal(await cells(page, "start"), "1 2 3 0 4 6 7 5 8");
  assert.equal(await cells(page, "goal"), "4 6 7 5 8 1 2 3 0");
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
  await press(page, "Step forward");
  await press(page, "Step forward");
  await press(page, "Step back");
  assert.equal(await cells(page, "solution"), "1 2 3 4 5 6 7 0 8");
  for (const [notation, moves] of Object.entries({ blank: "lul", tile: "rdr", numbers: "8 5 4" })) {
    await page.click(`#copy-${notation}`);
    await sees(page, `#copy-${notation}`, "Copied");
    assert.equal(await clipboard(page), moves);
  }
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 3_600_000);
  await press(page, "Play");
  await press(page, "Pause");
  await page.clock.runFor(5000);
  await sees(page, "#step-of", "Move 2 of 3");
  await press(page, "To the start");
  await press(page, "Play");
  await page.clock.runFor(5000);
  assert.equal(await cells(page, "solution"), "1 2 3 0 4 6 7 5 8");
});

test("a 2x2 board that is half way round has two solutions", async (t) => {
  await sees(await open(t, "#start=0,3/2,1"), "#solution-note", "One of 2 shortest solutions");
});

test("a dealt puzzle is solved by its hints", async (t) => {
  const page = await open(t);
  await page.getByLabel("Play it yourself").first().check({ force: true });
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
    ["#start=123456780&go", "goal", "go="],
  ];
  for (const [link, side, text] of links) {
    const page = await open(t, link);
    await sees(page, `#${side}-remark`, /The link's board was not read: \w/);
    assert.equal(await page.inputValue(`#${side}-text`), text);
    assert.equal(page.url(), origin + link);
    await sees(page, "#distance", /\d/);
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
  await sees(page, "#step-of", "Move 1 of 3");
  await page.reload();
  await sees(page, "#solution-note", "The only shortest solution");
  const tree = await page.locator("body").ariaSnapshot();
  assert.match(tree, /button "Blank, row 3, column 3"/);
  assert.doesNotMatch(tree, /- (button|textbox|slider|radio|combobox|img|group)(?! ")/);
});

test("every size fits a phone, and up to 10 cells is answered at once", async (t) => {
  const page = await open(t, "?lang=zh", PHONE);
  const sizes = await page
    .locator("#size option")
    .evaluateAll((all) => all.map(({ value }) => value));
  assert.equal(sizes.length, 13);
  for (const size of sizes) {
    await page.selectOption("#size", size);
    const [rows, cols] = size.split("x");
    await (rows * cols <= 10 ? sees(page, "#distance", /\d/) : sees(page, "#cost", /\d+ MB/));
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320, size);
  }
});

test("the 15-puzzle fails to build, is cancelled, and then is built and solved", async (t) => {
  const page = await open(t, KORF);
  await page.route("**/worker.js", (route) => route.abort(), { times: 1 });
  await press(page, "Build the table");
  await sees(page, "#failure", /The table failed/);

  await press(page, "Build the table");
  await page.waitForFunction(() => document.querySelector("progress").value > 0);
  await press(page, "Cancel");
  await press(page, "Build the table");
  await page.selectOption("#size", "3x3");
  await page.fill("#start-text", "123.46758");
  await sees(page, "#distance", "3");
  assert.ok(await page.locator("progress").isVisible());
  await page.selectOption("#size", "4x4");
  await sees(page, "#distance", "57", MS_FOR_A_BUILD);
  await sees(page, "#step-of", "Move 0 of 57");

  // Counting the hardest board's solutions takes long, and a new board stops it.
  const worker = page.workers().at(-1);
  await worker.evaluate(() => {
    const post = self.postMessage;
    self.postMessage = (reply) => {
      self.wasCancelled ||= reply.kind === "cancelled";
      post(reply);
    };
  });
  await page.getByLabel("Usual goals").selectOption("In order");
  await page.fill("#start-text", HARDEST);
  await sees(page, "#distance", "80", MS_FOR_A_BUILD);
  await page.fill("#start-text", "1 2 3 4/5 6 7 8/9 10 0 12/13 14 11 15");
  await sees(page, "#moves-numbers", "11 15");
  assert.ok(await worker.evaluate(() => self.wasCancelled));

  await page.getByLabel("Play it yourself").first().check({ force: true });
  await page.getByRole("slider", { name: "Distance" }).fill("30");
  await press(page, "Deal a puzzle");
  await sees(page, "#best", "30");
});
