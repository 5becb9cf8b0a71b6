// Boards that are typed or pasted.

import assert from "node:assert/strict";
import { test } from "node:test";
import { back, cells, open, paste, press, sees, THREE, TWENTY_TWO, type } from "./browser.js";

const START = "1 3 5 2 4 6 7 8 0";
const GOAL = "4 6 7 5 8 1 2 3 0";

async function boards(page) {
  return [await cells(page, "start"), await cells(page, "goal")];
}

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
  await sees(page, "#verdict", /^\s*Waiting for a whole board\s*$/);
  assert.ok(await page.locator("#spellings").isHidden());
  await page.fill("#start-text", "");
  await page.keyboard.press("Tab");
  assert.equal(await page.inputValue("#start-text"), "1,3,5; 2,4,6; 7,8,0");
  await sees(page, "#distance", "22");
  await page.fill("#start-text", "1 2");
  await sees(page, "#start-remark", "Not read: 2 cells, where the board has 9");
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

test("typed text changes the size on Enter, and not when its box is left", async (t) => {
  const page = await open(t, TWENTY_TWO);
  await type(page, "start", "1 3 5/2 4 6/");
  await press(page, "Play it yourself");
  await press(page, "Solution");
  assert.deepEqual(await boards(page), [START, GOAL]);
  assert.equal(await page.inputValue("#start-text"), "1 3 5/2 4 6/");
  await sees(page, "#unit", "Waiting for a whole board");

  for (const text of ["1 2 3 4 5/6 7 8 0 9", "1 2 0 3"]) {
    const before = await boards(page);
    await type(page, "start", text);
    await sees(page, "#start-remark", /press Enter/);
    assert.deepEqual(await boards(page), before);
    await page.keyboard.press("Enter");
    assert.equal(await cells(page, "start"), text.replace("/", " "));
    await sees(page, "#distance", "1");
  }
  await back(page);
  await back(page);
  assert.deepEqual(await boards(page), [START, GOAL]);
});

test("Enter after a row of the chosen size begins the next row", async (t) => {
  const page = await open(t, TWENTY_TWO);
  await type(page, "start", "1 2 3\n4 5 6\n7 0 8");
  assert.deepEqual(await boards(page), ["1 2 3 4 5 6 7 0 8", GOAL]);
  await type(page, "start", "1 2 3\n4 0 5\n\n");
  assert.equal(await page.inputValue("#size"), "2x3");
});

test("the chosen size wins when the count of cells fits it", async (t) => {
  const page = await open(t);
  await page.selectOption("#size", "2x8");
  // On 2x8 the 8 slides up, and that is all. On 4x4 this board is unsolvable or far.
  await paste(page, "start", "1 2 3 4 5 6 7 0 9 10 11 12 13 14 15 8");
  assert.equal(await page.inputValue("#size"), "2x8");
  await sees(page, "#distance", "1");
  // Rows say more than the menu does.
  await paste(page, "start", "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15");
  assert.equal(await page.inputValue("#size"), "4x4");
});

test("a pasted board replaces the text, good or bad, and a pasted row doesn't", async (t) => {
  const page = await open(t, TWENTY_TWO);
  for (const bad of ["1 2 3 4 5 6 7 7 0", "123/456/770"]) {
    await paste(page, "start", bad);
    assert.equal(await page.inputValue("#start-text"), bad);
    await sees(page, "#start-remark", /tile 7 appears twice, and tile 8 is missing/);
  }
  await paste(page, "start", "\n1 2 3\n4 0 6\n7 5 8\n");
  assert.deepEqual(await boards(page), ["1 2 3 4 0 6 7 5 8", GOAL]);
  await type(page, "goal", "1 2 3/4 5 6/");
  await paste(page, "goal", "7 8 0");
  assert.deepEqual(await boards(page), ["1 2 3 4 0 6 7 5 8", "1 2 3 4 5 6 7 8 0"]);
});

test("a refused start stays, with no verdict, however the goal is set", async (t) => {
  const page = await open(t, TWENTY_TWO);
  await paste(page, "start", "113456780");
  for (const setGoal of [
    () => page.selectOption("#goal-name", "spiral"),
    () => paste(page, "goal", "123456780"),
    () => type(page, "goal", "123456708"),
  ]) {
    await setGoal();
    assert.equal(await page.inputValue("#start-text"), "113456780");
    await sees(page, "#verdict", /^\s*Waiting for a whole board$/);
  }
  await press(page, "Play it yourself");
  await sees(page, "#best", /^\?$/);
  await paste(page, "start", "123456780");
  await sees(page, "#best", "1");
});

test("a pair sets the other board only if it is pasted", async (t) => {
  const page = await open(t, TWENTY_TWO);
  await type(page, "start", "12345678. 123.46758\n");
  await sees(page, "#start-remark", /This box takes one board/);
  await sees(page, "#unit", "Waiting for a whole board");
  assert.equal(await cells(page, "goal"), GOAL);
  await paste(page, "start", "12345678. 123.46758");
  await sees(page, "#distance", "3");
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
