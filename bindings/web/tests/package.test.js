import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import * as vite from "vite";
import { launch } from "./chromium.js";

const home = mkdtempSync(join(tmpdir(), "jiugong-"));
after(() => rmSync(home, { recursive: true }));
const run = (command, ...args) => execFileSync(command, args, { cwd: home, encoding: "utf8" });
const IMPORTS = 'import init, { distance, hint, random } from "jiugong";';
const node = (program, ...flags) =>
  run("node", ...flags, "--input-type=module", "-e", IMPORTS + program);

writeFileSync(join(home, "package.json"), '{ "type": "module" }');
run(
  "npm",
  "install",
  "--offline",
  "--no-audit",
  run("npm", "pack", "--silent", resolve("pkg")).trim(),
);

/** Compiles a program in `tests/` against the installed package, and gives its script's name. */
function compile(name) {
  copyFileSync(`tests/${name}.ts`, join(home, `${name}.ts`));
  const types = ["--typeRoots", resolve("node_modules/@types"), "--types", "node"];
  const options = ["--strict", "--module", "nodenext", "--target", "es2023", ...types];
  run(resolve("node_modules/.bin/tsc"), ...options, `${name}.ts`);
  return `${name}.js`;
}

test("a typed program uses the installed package, and each run generates other boards", () => {
  const script = compile("consumer");
  assert.notEqual(run("node", script), run("node", script));
});

test("publint finds no fault, and the types need neither the DOM's nor Node's", () => {
  execFileSync("node_modules/.bin/publint", ["--strict", "pkg"]);
  writeFileSync(join(home, "bare.ts"), 'export * from "jiugong";');
  run(
    resolve("node_modules/.bin/tsc"),
    "--strict",
    "--module",
    "nodenext",
    "--lib",
    "es2022",
    "--noEmit",
    "bare.ts",
  );
});

test("in Node, init takes a path, a file address, bytes or a module", () => {
  const path = "node_modules/jiugong/wasm/module_bg.wasm";
  const bytes = 'fs.readFileSync(new URL(import.meta.resolve("jiugong/jiugong.wasm")))';
  const names = [path, join(home, path), pathToFileURL(join(home, path)).href];
  for (const source of [
    ...names.map((name) => JSON.stringify(name)),
    bytes,
    `new WebAssembly.Module(${bytes})`,
  ]) {
    const program = `import fs from "node:fs"; await init(${source}); console.log(distance("123046758"))`;
    assert.equal(node(program), "3\n");
  }
});

test("init finds its module under Vite's dev server, and in its build", async (t) => {
  const script =
    'import init, { distance } from "jiugong"; init().then(() => (document.title = distance("123046758")));';
  writeFileSync(join(home, "main.js"), script);
  writeFileSync(join(home, "index.html"), '<script type="module" src="main.js"></script>');
  const address = { host: "127.0.0.1", port: 0 };
  const config = { root: home, logLevel: "error", server: address, preview: address };
  const browser = await launch();
  t.after(() => browser.close());
  const page = await browser.newPage();
  await vite.build(config);
  for (const server of [
    await vite.preview(config),
    await (await vite.createServer(config)).listen(),
  ]) {
    t.after(() => server.close());
    await page.goto(server.resolvedUrls.local[0]);
    await page.waitForFunction(() => document.title === "3");
  }
});

/** The blocks of one language in a Markdown file. */
function blocks(path, language) {
  const fenced = new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms");
  return [...readFileSync(path, "utf8").matchAll(fenced)].map(([, block]) => block);
}

test("the README's examples give what their comments say", () => {
  const examples = blocks("pkg/README.md", "js").join("");
  const checked = examples.replace(/^(.+); \/\/ (.+)$/gm, "assert.deepEqual($1, $2);");
  assert.notEqual(checked, examples);
  run("node", "--input-type=module", "-e", `import assert from "node:assert/strict";\n${checked}`);
});

test("the manual's game plays as its transcript shows", () => {
  const [program] = blocks("../../docs/web.md", "js");
  const [transcript] = blocks("../../docs/web.md", "text");
  writeFileSync(join(home, "game.mjs"), program);
  const typed = /(?<=^> ).*\n/gm;
  const input = transcript.match(typed).join("");
  const output = execFileSync("node", ["game.mjs", "1"], { cwd: home, input, encoding: "utf8" });
  assert.equal(output, transcript.replace(typed, ""));
});

test("a first hint on the 15-puzzle takes at most 128 MiB", () => {
  // The first of Korf's 100 boards (1985).
  const program = `
    await init();
    const board = [14, 13, 15, 7, 11, 12, 9, 5, 6, 0, 2, 1, 4, 8, 10, 3];
    console.log(JSON.stringify([hint(board, "blank-first"), process.resourceUsage().maxRSS]));`;
  const [moves, kibibytes] = JSON.parse(node(program));
  assert.match(moves, /^[dlru]+$/);
  assert.ok(kibibytes <= 128 * 1024, `${kibibytes} KiB`);
});

test("a table that doesn't fit is an error, after which small sizes work", () => {
  const program = `
    await init();
    try { random(1, { size: "3x4", distance: 53, seed: 1 }) } catch (error) { console.log(error.kind) }
    console.log(distance("12345678.", "123.46758"));`;
  assert.equal(node(program, "--wasm-max-mem-pages=1000"), "memory\n3\n");
});
