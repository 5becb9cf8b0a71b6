// Times `distance` on two 3x3 arrays, and the native call on the same pairs. Run `build` first.

import { execFileSync } from "node:child_process";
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
const cargo = ["run", "--quiet", "--locked", "--release", "--example", "native"];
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
  const [from, to] = [starts.map(form), goals.map(form)];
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
