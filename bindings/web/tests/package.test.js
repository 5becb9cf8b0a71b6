import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";

const home = mkdtempSync(join(tmpdir(), "jiugong-"));
after(() => rmSync(home, { recursive: true }));
const run = (command, ...args) => execFileSync(command, args, { cwd: home, encoding: "utf8" });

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

test("a typed program uses the installed package, and each run deals other boards", () => {
  const script = compile("consumer");
  assert.notEqual(run("node", script), run("node", script));
});

test("a program written against the release compiles and passes", () => {
  run("node", compile("released"));
});

test("the README's example gives what it says", () => {
  const [, example] = /```js\n(.*?)```/s.exec(readFileSync("pkg/README.md", "utf8"));
  const checked = example.replace(/^(.+); \/\/ (.+)$/gm, "assert.equal($1, $2);");
  assert.notEqual(checked, example);
  run("node", "--input-type=module", "-e", `import assert from "node:assert/strict";\n${checked}`);
});

test("a table that doesn't fit is an error, after which small sizes work", () => {
  const program = `
    import init, { distance, random } from "jiugong";
    await init();
    try { distance(random(1, { size: "4x4" })[0]) } catch (error) { console.log(error.kind) }
    console.log(distance("12345678.", "123.46758"));`;
  const output = run("node", "--wasm-max-mem-pages=1000", "--input-type=module", "-e", program);
  assert.equal(output, "memory\n3\n");
});
