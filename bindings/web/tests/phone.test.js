import assert from "node:assert/strict";
import { test } from "node:test";
import { cells, open, PHONE, sees, THREE, tile, TWENTY_TWO } from "./browser.js";
import { origin } from "./server.js";

const tap = (page, name) => page.getByRole("button", { name, exact: true }).first().tap();

test("two taps swap cells", async (t) => {
  const page = await open(t, "#start=123456780", PHONE);
  for (const number of [8, 0]) await tile(page, "start", number).tap();
  await sees(page, "#distance", "1");
});

test("a scroll that begins on a board scrolls, and changes nothing", async (t) => {
  for (const [address, board] of [
    [TWENTY_TWO, "start"],
    [`${TWENTY_TWO}&play`, "game"],
  ]) {
    const page = await open(t, address, PHONE);
    const [before, screen] = [page.url(), await page.context().newCDPSession(page)];
    const { x, y } = await tile(page, board, 8).boundingBox();
    const touch = (type, ...touchPoints) =>
      screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", { x: x + 20, y: y + 20 });
    for (const up of [20, 40, 60, 80]) await touch("touchMove", { x: x + 20, y: y + 20 - up });
    await touch("touchEnd");
    await page.waitForFunction(() => scrollY > 0);
    assert.equal(page.url(), before);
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
    await page.locator("#game .marked").tap();
  }
  await sees(page, "#game-note", /Perfect/);
  assert.deepEqual(await places(), before);
});

test("every size fits the width, and up to 8 rows a game fits one screen", async (t) => {
  const page = await open(t, "", PHONE);
  // Their searches would only slow this test.
  await page.route("**/worker.js", (route) => route.fulfill({ contentType: "text/javascript" }));
  await page.goto(`${origin}${THREE}&play`);
  const sizes = await page.evaluate(() => {
    const menu = document.querySelector("#size");
    return [...menu.options].map(({ value }) => {
      menu.value = value;
      menu.dispatchEvent(new Event("change"));
      const { bottom } = document.querySelector("#hint").getBoundingClientRect();
      return { size: value, width: document.documentElement.scrollWidth, bottom };
    });
  });
  // For each number of rows from 2 to 32, the numbers of columns that make at most 64 cells.
  assert.equal(sizes.length, 153);
  for (const { size, width, bottom } of sizes) {
    assert.equal(width, PHONE.viewport.width, size);
    if (parseInt(size) <= 8) assert.ok(bottom <= PHONE.viewport.height, size);
  }
});
