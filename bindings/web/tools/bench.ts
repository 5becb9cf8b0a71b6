// `bench.js [COMMAND]` times `distance` on 3x3 against the native call, and a first `hint` on the
// 15-puzzle against the command, by default the `jiugong` on the PATH. Run `build` first.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const PAIRS = 20_000;
const ROUNDS = 50;

const built = pathToFileURL("pkg/jiugong.js").href;
const {
  default: init,
  distance,
  random,
} = (await import(built)) as typeof import("../package/jiugong.js");
await init();

const [starts, goals] = [1, 2].map((seed) => random(PAIRS, { seed }));
const input = starts.map((start, at) => JSON.stringify([start, goals[at]])).join("\n");
// The module is optimized for size, but the native call must be optimized for speed.
const forSpeed = ["--release", "--config", "profile.release.opt-level=3"];
const cargo = ["run", "--quiet", "--locked", ...forSpeed, "--example", "native"];
const [nativeSum, native] = execFileSync("cargo", cargo, { input, encoding: "utf8" })
  .split(" ")
  .map(Number);
console.log(`native: ${native.toFixed(1)} ns`);

const forms: Record<string, (rows: number[][]) => Parameters<typeof distance>[0]> = {
  "flat arrays": (rows) => rows.flat(),
  "arrays of rows": (rows) => rows,
  "typed arrays": (rows) => Uint8Array.from(rows.flat()),
  text: (rows) => rows.flat().join(""),
};
for (const [name, form] of Object.entries(forms)) {
  const from = starts.map(form);
  const to = goals.map(form);
  let least = Infinity;
  for (let round = 0; round < (name === "text" ? 3 : ROUNDS); round++) {
    const began = performance.now();
    let sum = 0;
    for (let at = 0; at < PAIRS; at++) sum += distance(from[at], to[at]) ?? 0;
    least = Math.min(least, ((performance.now() - began) * 1e6) / PAIRS);
    if (sum !== nativeSum) throw new Error(`${name} sum to ${sum}, not ${nativeSum}`);
  }
  console.log(`${name}: ${least.toFixed(1)} ns, ${(least / native).toFixed(1)} times native`);
}

// The first of Korf's 100 boards (1985). Each run is a new process, so it builds its pattern databases.
const KORF = "14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3";
const program = `
  import init, { hint } from "${built}";
  const began = performance.now();
  await init();
  const moves = hint("${KORF}", "blank-first");
  console.log(moves, performance.now() - began, process.resourceUsage().maxRSS / 1024);`;
const flags = ["solve", KORF, "blank-first", "--hint", "--threads", "1"];
const cache = mkdtempSync(join(tmpdir(), "jiugong-"));
let inNode = Infinity;
let inCommand = Infinity;
let mebibytes = 0;
for (let round = 0; round < 5; round++) {
  const began = performance.now();
  const env = { ...process.env, JIUGONG_CACHE: cache };
  const wanted = execFileSync(process.argv[2] ?? "jiugong", flags, { env, encoding: "utf8" });
  inCommand = Math.min(inCommand, performance.now() - began);
  const script = ["--input-type=module", "-e", program];
  const [moves, time, memory] = execFileSync(process.execPath, script).toString().split(" ");
  if (moves !== wanted.trim()) throw new Error(`the hint is ${moves}, not ${wanted}`);
  inNode = Math.min(inNode, Number(time));
  mebibytes = Math.max(mebibytes, Number(memory));
}
rmSync(cache, { recursive: true });
const times = (inNode / inCommand).toFixed(1);
console.log(
  `a first hint: ${inNode.toFixed(0)} ms, ${times} times the command, ${mebibytes.toFixed(0)} MiB`,
);
