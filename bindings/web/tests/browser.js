// Opens the built page in headless Chromium.

import assert from "node:assert/strict";
import { after } from "node:test";
import { launch } from "./chromium.js";
import { origin } from "./server.js";

export const phone = (width, height) => ({
  viewport: { width, height },
  hasTouch: true,
  isMobile: true,
});
export const PHONE = phone(320, 568);

// The contest's two samples, whose answers are 3 and 22.
export const THREE = "#start=12345678.&goal=123.46758";
export const TWENTY_TWO = "#start=13524678.&goal=46758123.";

const browser = await launch();
after(() => browser.close());

/** Opens the page for a test, which fails on an uncaught error, a dialog or an outside request. */
export async function open(test, address = "", options = {}) {
  const context = await browser.newContext({
    locale: "en",
    permissions: ["clipboard-read", "clipboard-write"],
    viewport: { width: 1280, height: 900 },
    ...options,
  });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  page.on("dialog", (dialog) => faults.push(dialog.message()));
  page.on("request", (request) => {
    if (!request.url().startsWith(origin)) faults.push(request.url());
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(origin + address);
  await page.locator("main").waitFor();
  return page;
}

/** Waits until an element is seen with this whole text, or with text that matches. */
export async function sees(page, selector, text, timeout = 30_000) {
  const element = page.locator(selector);
  const wanted = text instanceof RegExp ? { hasText: text } : { hasText: new RegExp(`^${text}$`) };
  await element
    .filter(wanted)
    .waitFor({ timeout })
    .catch(async () =>
      assert.fail(`${selector} has "${await element.textContent()}", not ${text}`),
    );
}

/** A board's cells in order, with spaces. */
export function cells(page, name) {
  const all = page.locator(`#${name}-board .cell`);
  return all.evaluateAll((cells) => cells.map((cell) => cell.textContent || "0").join(" "));
}

export function clipboard(page) {
  return page.evaluate(() => navigator.clipboard.readText());
}

export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

export async function reload(page) {
  await page.reload();
  await page.locator("main").waitFor();
}

/** Pastes at the end of the text in the start's or the goal's box. */
export async function paste(page, side, text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.focus(`#${side}-text`);
  await page.keyboard.press("Control+End");
  await page.keyboard.press("Control+v");
}

/** Empties a box, and types in it key by key. */
export async function type(page, side, text) {
  await page.fill(`#${side}-text`, "");
  await page.keyboard.type(text);
}

/** Does something that goes back or forward in the history, and waits until the page has followed. */
export async function travel(page, action) {
  await page.evaluate(() => {
    window.arrival = new Promise((arrive) => addEventListener("popstate", () => arrive()));
  });
  await action();
  await page.evaluate(() => window.arrival);
}

export const back = (page) => travel(page, () => page.evaluate(() => history.back()));
export const forward = (page) => travel(page, () => page.evaluate(() => history.forward()));

/** Two taps on one spot. They carry their times, so a busy machine can't make them two single taps. */
export async function doubleTap(page, element) {
  await element.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await element.boundingBox();
  const point = { x: x + width / 2, y: y + height / 2 };
  const screen = await page.context().newCDPSession(page);
  const now = Date.now() / 1000;
  for (const timestamp of [now, now + 0.15]) {
    await screen.send("Input.dispatchTouchEvent", {
      type: "touchStart",
      touchPoints: [point],
      timestamp,
    });
    await screen.send("Input.dispatchTouchEvent", {
      type: "touchEnd",
      touchPoints: [],
      timestamp: timestamp + 0.03,
    });
    await nextFrame(page);
  }
  await screen.detach();
}

export function nextFrame(page) {
  return page.evaluate(
    () => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn))),
  );
}

/** Those of these selectors whose elements are not wholly within the window. */
export function outOfView(page, selectors) {
  return page.evaluate(
    (selectors) =>
      selectors.filter((selector) => {
        const { top, bottom, left, right, height } = document
          .querySelector(selector)
          .getBoundingClientRect();
        return height === 0 || top < -0.5 || left < 0 || bottom > innerHeight || right > innerWidth;
      }),
    selectors,
  );
}

export function tile(page, name, number) {
  return page.locator(`#${name}-board [data-tile="${number}"]`);
}
