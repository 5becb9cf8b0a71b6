// Serves the built page, and opens it in headless Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { after } from "node:test";
import { chromium } from "playwright-core";

const server = spawn(process.execPath, ["target/js/tools/serve.js", "dist", "0"]);
after(() => server.kill());
export const [origin] = /http\S+/.exec((await once(server.stdout, "data"))[0]);

const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
  ],
});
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
    if (!request.url().replace("blob:", "").startsWith(origin)) faults.push(request.url());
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

export function tile(page, name, number) {
  return page.locator(`#${name}-board [data-tile="${number}"]`);
}
