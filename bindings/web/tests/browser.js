// Opens the built page in headless Chromium.

import assert from "node:assert/strict";
import { after } from "node:test";
import { launch } from "./chromium.js";
import { origin } from "./server.js";

export const PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };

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

export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

export async function reload(page) {
  await page.reload();
  await page.locator("main").waitFor();
}

export function tile(page, name, number) {
  return page.locator(`#${name}-board [data-tile="${number}"]`);
}
