import { newError } from "./host.js";
import { isList, Packed } from "./pack.js";
import instantiate, * as wasm from "./wasm/module.js";

export type { JiugongError } from "./host.js";

/** Text in any form that jiugong reads, the cells in order, or the rows. The blank is 0 or `null`. */
export type Board = string | ArrayLike<number | null> | ArrayLike<ArrayLike<number | null>>;

/** A board, or `"ordered"`, `"blank-first"` or `"spiral"`. Without one, it is the ordered board. */
export type Goal = Board | null;

export interface ReadOptions {
  /** Rows by columns, such as `"3x4"`, where a board doesn't show them. */
  size?: string;
  /** The blank's sign, where the usual ones would mislead: 8, if a 3x3 board's tiles count from 0. */
  blank?: string | number;
}

export interface MoveOptions extends ReadOptions {
  /** Whether `u d l r` say where the blank goes (the default) or the tile, or moves are tiles' numbers. */
  notation?: "blank" | "tile" | "numbers";
  /** The alphabet that chooses among shortest solutions. The default is `"dlru"`. */
  order?: string;
}

export interface CheckOptions extends Omit<MoveOptions, "order"> {
  /** Whether the text is a whole reply, of which only the marked answer is graded. */
  extract?: boolean;
}

export interface RandomOptions extends ReadOptions {
  goal?: Goal;
  /** A distance from the goal, or the least and the greatest. Without it, any but 0. */
  distance?: number | readonly [number, number] | null;
  /** The same seed gives the same boards as the command does. Without one, each deal differs. */
  seed?: number | bigint | null;
  /** No board twice. */
  unique?: boolean;
}

export interface Grade {
  verdict: "optimal" | "longer" | "incomplete" | "illegal" | "unreadable" | "right" | "wrong";
  /** The puzzle's distance, or `null` if it is unsolvable. */
  shortest: number | null;
  /** The number of moves before any illegal one, if moves were read. */
  played: number | null;
  /** The distance left after them. */
  remaining: number | null;
  /** An explanation for a person. */
  detail: string;
  /** The part of a reply that was graded, with `extract`. */
  extracted: string | null;
}

let isLoaded = false;

/**
 * Loads the WebAssembly module, which the other functions need.
 *
 * @param source Its address, bytes or compiled form, if it is not to be found beside this file.
 */
export default async function init(
  source?: string | URL | BufferSource | WebAssembly.Module,
): Promise<void> {
  source ??= new URL("./wasm/module_bg.wasm", import.meta.url);
  // Node can't fetch a file. An import of its reader would trouble a browser's bundler.
  if (source instanceof URL && source.protocol === "file:" && "process" in globalThis) {
    source = await process.getBuiltinModule("node:fs/promises").readFile(source);
  }
  await instantiate({ module_or_path: source });
  isLoaded = true;
}

const [packedStart, packedGoal, noGoal] = [new Packed(), new Packed(), new Packed()];

/** The least number of moves from `start` to `goal`, or `null` if no moves lead there. */
export function distance(start: Board, goal?: Goal, options?: ReadOptions): number | null {
  const from = packedStart;
  const to = goal == null ? noGoal : packedGoal;
  if (isLoaded && options == null && from.take(start) && (goal == null || to.take(goal))) {
    const moves = wasm.distanceOfPacked(from.shape, from.low, from.high, to.shape, to.low, to.high);
    if (moves >= -1) return moves === -1 ? null : moves;
  }
  return loaded().distance(text(start, "the start"), json(options, goal)) ?? null;
}

/** A shortest solution, such as `"lul"`, or `null` if there is none. */
export function solve(start: Board, goal?: Goal, options?: MoveOptions): string | null {
  return loaded().solve(text(start, "the start"), json(options, goal)) ?? null;
}

/** Every move that begins a shortest solution, or `null` if there is no solution. */
export function hint(start: Board, goal?: Goal, options?: MoveOptions): string | null {
  return loaded().hint(text(start, "the start"), json(options, goal)) ?? null;
}

/** Grades moves, written as letters, words, arrows or tiles' numbers. */
export function check(
  start: Board,
  moves: string | ArrayLike<string | number>,
  goal?: Goal,
  options?: CheckOptions,
): Grade {
  const grade = loaded().check(
    text(start, "the start"),
    text(moves, "an answer"),
    json(options, goal),
  );
  return JSON.parse(grade) as Grade;
}

/** Deals solvable boards, each as its rows. Every board that the options allow is equally likely. */
export function random(count = 1, options?: RandomOptions): number[][][] {
  return JSON.parse(loaded().random(count, json(options))) as number[][][];
}

function loaded(): typeof wasm {
  if (!isLoaded) throw new Error("jiugong is not loaded: await its default export first");
  return wasm;
}

/** Arrays go to the library's reader too, so that one set of rules holds. */
function text(value: unknown, name: string): string {
  if (typeof value === "string") return value;
  if (isList(value)) return stringify(value, name);
  throw newError(
    "input",
    `${name} is text or an array, not ${value === null ? "null" : typeof value}`,
  );
}

function json(options: unknown, goal?: unknown): string {
  options ??= {};
  if (typeof options !== "object" || isList(options)) {
    throw newError("input", 'the options are an object, such as { size: "3x4" }');
  }
  goal ??= (options as RandomOptions).goal;
  return stringify({ ...options, goal: goal == null ? null : text(goal, "the goal") }, "an option");
}

function stringify(whole: unknown, name: string): string {
  return JSON.stringify(whole, function (this: unknown, _, value: unknown) {
    // JSON would turn these into `null`, which is the blank or no option at all.
    if (typeof value === "number" ? !Number.isFinite(value) : value === undefined && isList(this)) {
      throw newError("input", `${name} holds ${String(value)}`);
    }
    if (typeof value === "bigint") return String(value);
    return isList(value) ? Array.from(value) : value;
  });
}
