// The page on a small touch screen.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  back,
  cells,
  doubleTap,
  open,
  outOfView,
  phone,
  PHONE,
  sees,
  THREE,
  tile,
  TWENTY_TWO,
} from "./browser.js";
import { origin } from "./server.js";

const tap = (page, name) => page.getByRole("button", { name, exact: true }).first().tap();

test("two taps swap cells", async (t) => {
  const page = await open(t, "#start=123456780", PHONE);
  for (const number of [8, 0]) await tile(page, "start", number).tap();
  await sees(page, "#distance", "1");
});

test("a stray tap on a board is forgotten after a while, or at a tap elsewhere", async (t) => {
  const page = await open(t, "#start=123456780", PHONE);
  await page.clock.install();
  for (const distraction of [() => page.clock.runFor(5000), () => page.tap("#puzzle-title")]) {
    await tile(page, "start", 8).tap();
    await distraction();
    await tile(page, "start", 0).tap();
    assert.equal(await cells(page, "start"), "1 2 3 4 5 6 7 8 0");
    await page.keyboard.press("Escape");
  }
});

test("a scroll that begins on a board or a slider scrolls, and changes nothing", async (t) => {
  for (const [view, selector] of [
    ["", "#start-board"],
    ["", "#step"],
    ["&play", "#game-board"],
    ["&play", "#new-distance"],
  ]) {
    const page = await open(t, TWENTY_TWO + view, PHONE);
    const screen = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) =>
      screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    const settings = async () => [page.url(), await page.inputValue("#new-distance")];
    await page.locator(selector).scrollIntoViewIfNeeded();
    const before = await settings();
    const scrolled = await page.evaluate(() => scrollY);
    const box = await page.locator(selector).boundingBox();
    const x = box.x + box.width * 0.85;
    const y = box.y + box.height / 2;
    await touch("touchStart", { x, y });
    for (const up of [20, 40, 60, 80]) await touch("touchMove", { x, y: y - up });
    await touch("touchEnd");
    await page.waitForFunction((scrolled) => scrollY > scrolled, scrolled);
    assert.deepEqual(await settings(), before, selector);
  }
});

test("Tab goes down the screen, and never back up", async (t) => {
  for (const view of ["", "&play"]) {
    const page = await open(t, THREE + view, PHONE);
    const tops = [];
    while (!(await page.locator("footer a").evaluate((link) => link.matches(":focus")))) {
      await page.keyboard.press("Tab");
      const part = page.locator(":is(header, main > *, footer):focus-within");
      tops.push(await part.evaluate((part) => part.offsetTop));
    }
    assert.ok(new Set(tops).size >= 5);
    assert.deepEqual(
      tops,
      tops.toSorted((one, other) => one - other),
    );
  }
});

test("a board is entered by tapping its tiles in order", async (t) => {
  const page = await open(t, "#start=123456780", PHONE);
  await tap(page, "Tap it in");
  for (const key of "1 2 3 4 Erase Blank 4 6 7 5".split(" ")) await tap(page, key);
  assert.equal(await cells(page, "start"), "1 2 3 4 5 6 7 8 0");
  await tap(page, "8");
  assert.equal(await cells(page, "start"), "1 2 3 0 4 6 7 5 8");
  await sees(page, "#distance", "3");
  assert.deepEqual(await outOfView(page, ["#verdict", "#solution-board", "#instruction"]), []);
});

test("a double tap on the keypad's last key reaches nothing under it", async (t) => {
  const page = await open(t, "#start=123456780", PHONE);
  await page.tap("#goal-tap");
  await sees(page, "#keypad-title", "The goal");
  await page.keyboard.type("12345670");
  // Whatever the layout, Shuffle is now under every key.
  await page
    .locator("#shuffle")
    .evaluate(({ style }) => (style.cssText = "position: fixed; inset: 0; z-index: 9"));
  await doubleTap(page, page.getByRole("button", { name: "8", exact: true }));
  assert.equal(await cells(page, "goal"), "1 2 3 4 5 6 7 0 8");
  assert.equal(await cells(page, "start"), "1 2 3 4 5 6 7 8 0");
  await back(page);
  assert.equal(await cells(page, "goal"), "1 2 3 4 5 6 7 8 0");
});

test("the keypad takes digit keys, also for tiles of two digits", async (t) => {
  const page = await open(t, "#start=123456789abcdef0", PHONE);
  await tap(page, "Tap it in");
  await sees(page, "#keypad-title", "The start");
  await page.keyboard.type("1 2 3 4 5 6 7 9");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("8 9 10 11 12 13 14 0 15");
  assert.equal(await cells(page, "start"), "1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15");
});

test("the keypad of 8x8 fits the screen", async (t) => {
  const ordered = Array.from({ length: 64 }, (_, at) => (at + 1) % 64);
  for (const screen of [phone(360, 640), phone(640, 360), PHONE, phone(568, 320)]) {
    const page = await open(t, `#start=${ordered}`, screen);
    await tap(page, "Tap it in");
    const overflow = await page
      .locator("#keypad")
      .evaluate((pad) => pad.scrollHeight - pad.clientHeight);
    assert.equal(overflow, 0, JSON.stringify(screen.viewport));
    assert.deepEqual(await outOfView(page, ["#keypad", "#keys"]), []);
  }
});

test("an unsolvable pair's reason and its button fit the screen", async (t) => {
  const page = await open(t, "#start=123456870", PHONE);
  await sees(page, "#unit", "No moves lead to this goal");
  assert.deepEqual(await outOfView(page, ["#unit", "#obstacle", "#why", "#fix"]), []);
});

test("the result stays in view while the boards are edited", async (t) => {
  const page = await open(t, THREE, PHONE);
  await tap(page, "Edit");
  assert.deepEqual(await outOfView(page, ["#distance", "#start-board", "#goal-board"]), []);
});

test("a game is won without the page, its buttons or the focus moving", async (t) => {
  const page = await open(t, `${THREE}&play`, PHONE);
  const places = async () => [
    await page.locator("#hint").boundingBox(),
    await page.evaluate(() => scrollY),
  ];
  const before = await places();
  assert.equal(await page.evaluate(() => document.activeElement.tagName), "BODY");
  for (const instruction of [/Slide 8 right/, /Slide 5 down/, /Slide 4 right/]) {
    await tap(page, "Hint");
    await sees(page, "#game-note", instruction);
    assert.equal(await page.evaluate(() => document.activeElement.id), "hint");
    await page.locator("#game-board .marked").tap();
  }
  await sees(page, "#game-note", /Perfect/);
  assert.deepEqual(await places(), before);
});

test("at every size, either way up, the board is on screen with all that goes with it", async (t) => {
  const views = {
    "": ["#solution-board", "#verdict", "#instruction", "#forward"],
    "&play": ["#game-board", "#game-goal-board", "#best", "#game-note", "#hint"],
  };
  for (const screen of [PHONE, phone(568, 320)]) {
    const page = await open(t, "", { ...screen, reducedMotion: "reduce" });
    // Their searches would only slow this test.
    await page.route("**/worker.js", (route) => route.fulfill({ contentType: "text/javascript" }));
    for (const [view, selectors] of Object.entries(views)) {
      await page.goto(`${origin}#start=283104765&goal=blank-first${view}`);
      await page.locator(selectors[0]).waitFor();
      const { sizes, faults } = await page.evaluate((selectors) => {
        const menu = document.querySelector("#size");
        const isOff = (selector) => {
          const { bottom, height } = document.querySelector(selector).getBoundingClientRect();
          return height === 0 || bottom > innerHeight;
        };
        const faults = [...menu.options].flatMap(({ value }) => {
          menu.value = value;
          menu.dispatchEvent(new Event("change"));
          const isTooWide = document.documentElement.scrollWidth > screen.width;
          return [...selectors.filter(isOff), ...(isTooWide ? ["width"] : [])].map(
            (fault) => `${value} ${fault}`,
          );
        });
        return { sizes: menu.length, faults };
      }, selectors);
      // For each number of rows from 2 to 32, the numbers of columns that make at most 64 cells.
      assert.equal(sizes, 153);
      assert.deepEqual(faults, [], `${screen.viewport.width} px${view}`);
    }
  }
});

test("a board that scrolls shows the tile to slide", async (t) => {
  const oneMoveAway = Array.from({ length: 64 }, (_, at) =>
    at < 62 ? at + 1 : at === 62 ? 0 : 63,
  );
  for (const cols of [2, 32]) {
    const text = oneMoveAway.map((tile, at) => tile + ((at + 1) % cols === 0 ? "/" : ",")).join("");
    const page = await open(t, `#start=${text}`, PHONE);
    await sees(page, "#instruction", "Slide 63 left");
    const isSeen = await tile(page, "solution", 63).evaluate((cell) => {
      const { x, y, width } = cell.getBoundingClientRect();
      return cell.contains(document.elementFromPoint(x + width / 2, y + width / 2));
    });
    assert.ok(isSeen, `${cols} columns`);
  }
});
