// The main ways through the page, in Firefox and WebKit as Debian builds them. Playwright drives
// only its own builds of these, so Firefox has Puppeteer, and WebKit is spoken to in WebDriver.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { origin } from "./server.js";

/** Tries until `attempt` doesn't throw, for up to a minute. */
async function eventually(attempt) {
  for (const end = Date.now() + 60_000; Date.now() < end; await sleep(100)) {
    try {
      return await attempt();
    } catch {
      // The last try, below, says why.
    }
  }
  return attempt();
}

async function openFirefox(t) {
  const executablePath =
    process.env.FIREFOX ?? execFileSync("which", ["firefox-esr"], { encoding: "utf8" }).trim();
  const browser = await puppeteer.launch({ browser: "firefox", executablePath });
  t.after(() => browser.close());
  const page = await browser.newPage();
  return {
    go: (url) => page.goto(url),
    reload: () => page.reload(),
    run: (expression) => page.evaluate(expression),
    click: (selector) => page.click(selector),
    type: (selector, text) => page.type(selector, text),
    pressLeft: () => page.keyboard.press("ArrowLeft"),
    pressEnter: () => page.keyboard.press("Enter"),
  };
}

async function openWebKit(t) {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const driver = spawn("xvfb-run", ["--auto-servernum", "WebKitWebDriver", `--port=${port}`], {
    detached: true,
    stdio: "ignore",
  });
  t.after(() => process.kill(-driver.pid));
  let path = `http://127.0.0.1:${port}/session`;
  const post = async (command, body = {}) => {
    const response = await fetch(path + command, { method: "POST", body: JSON.stringify(body) });
    const { value } = await response.json();
    assert.ok(response.ok, value?.message);
    return value;
  };
  path += `/${(await eventually(() => post("", { capabilities: {} }))).sessionId}`;
  const element = async (value) =>
    `/element/${Object.values(await post("/element", { using: "css selector", value }))[0]}`;
  const pressKey = (value) => {
    const actions = ["keyDown", "keyUp"].map((type) => ({ type, value }));
    return post("/actions", { actions: [{ type: "key", id: "keys", actions }] });
  };
  return {
    go: (url) => post("/url", { url }),
    reload: () => post("/refresh"),
    run: (expression) => post("/execute/sync", { script: `return ${expression}`, args: [] }),
    click: async (selector) => post(`${await element(selector)}/click`),
    type: async (selector, text) => post(`${await element(selector)}/value`, { text }),
    // These are WebDriver's codes for the keys.
    pressLeft: () => pressKey("\uE012"),
    pressEnter: () => pressKey("\uE007"),
  };
}

for (const [name, open] of Object.entries({ Firefox: openFirefox, WebKit: openWebKit })) {
  test(`${name} solves, edits, plays, reloads, goes back and searches`, async (t) => {
    const { go, reload, run, click, type, pressLeft, pressEnter } = await open(t);
    const sees = (selector, wanted) =>
      eventually(async () =>
        assert.match(await run(`document.querySelector("${selector}").textContent`), wanted),
      );
    await go(`${origin}?lang=en#start=13524678.&goal=46758123.`);
    await sees("#distance", /^22$/);
    await type("#start-text", " 5 5 ");
    await sees("#unit", /Waiting/);

    await go(`${origin}?lang=en#start=13524678.&goal=46758123.&step=1`);
    await sees("#distance", /^22$/);
    await run('document.querySelector("#start-text").value = ""');
    await type("#start-text", "1 2 3/4 0 5");
    await sees("#start-remark", /press Enter/);
    await pressEnter();
    await sees("#distance", /^1$/);
    await run('document.querySelector("#size").focus()');
    await pressLeft();
    assert.equal(await run('document.querySelector("#size").value'), "2x3");

    await go(`${origin}?lang=en#start=123456708`);
    await sees("#instruction", /Slide 8 left/);
    for (const tile of [7, 0]) await click(`#start-board [data-tile="${tile}"]`);
    await sees("#distance", /^2$/);
    await click("#play-tab");
    await pressLeft();
    await sees("#played", /^1$/);
    await reload();
    await sees("#played", /^1$/);
    await click("#new-puzzle");
    await sees("#best", /^12$/);
    await run("history.back()");
    await sees("#played", /^1$/);
    await click("#hint");
    await click("#game-board .marked");
    await sees("#game-note", /Perfect/);

    // The twelfth of Korf's 100 boards (1985), which takes 45 moves.
    await go(`${origin}?lang=zh#start=14,1,9,6,4,8,12,5,7,2,3,0,10,11,13,15&goal=blank-first`);
    await sees("#distance", /^45$/);
  });
}
