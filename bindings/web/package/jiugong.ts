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
  /** What stands for the blank, where the usual characters would mislead: 8, if a 3x3 board's tiles count from 0. */
  blank?: string | number;
  /** The most seconds for one search, or 0 for no limit. The default is 10 past 12 cells, but none on 4x4. */
  timeLimit?: number;
}

export interface NotationOptions extends ReadOptions {
  /** Whether `u d l r` say where the blank goes (the default) or the tile, or moves are tiles' numbers. */
  notation?: "blank" | "tile" | "numbers";
}

export interface MoveOptions extends NotationOptions {
  /** The alphabet that chooses among shortest solutions. The default is `"dlru"`. */
  order?: string;
}

export interface BoundsOptions extends ReadOptions {
  /**
   * Like `quick`, with about this many times the work, for tighter bounds and a shorter solution.
   * With a `timeLimit`, the result is the best so far.
   */
  effort?: number;
}

export interface SolveOptions extends MoveOptions, BoundsOptions {
  /** Settle for a short solution, of as many moves as the upper of the {@link bounds}. */
  quick?: boolean;
}

export interface CheckOptions extends NotationOptions, BoundsOptions {
  /** Grade against the {@link bounds}, where the distance may be out of reach. */
  quick?: boolean;
  /** Whether the text is a whole reply, of which only the marked answer is graded. */
  extract?: boolean;
  /** Like `extract`, but only this marks the answer: a tag, `\boxed`, a fence, or a label such as `####`. */
  marker?: string;
  /** A claimed distance, to grade with the moves or without them. -1 claims that there is no solution. */
  distance?: number | string | object | null;
}

export interface RandomOptions extends ReadOptions {
  goal?: Goal;
  /** A distance from the goal, or the least and the greatest. Without it, any but 0. */
  distance?: number | readonly [number, number] | null;
  /** The same seed gives the same boards as the command does. Without one, each call differs. */
  seed?: number | bigint | null;
  /** No board twice. */
  unique?: boolean;
}

export interface Grade {
  /** `solved` comes only with `quick` or `effort`: the moves reach the goal, and no fewer are known to. */
  verdict:
    "optimal" | "longer" | "solved" | "incomplete" | "illegal" | "unreadable" | "right" | "wrong";
  /** The puzzle's distance, or `null` if it is unsolvable or only bounded. */
  shortest: number | null;
  /** The bounds on that distance, or `null` if the puzzle is unsolvable. */
  atLeast: number | null;
  atMost: number | null;
  /** The number of moves before any illegal one, if moves were read. */
  played: number | null;
  /** The distance left after them, if it is known. */
  remaining: number | null;
  /** An explanation for a person. */
  detail: string;
  /** The part of a reply that was graded, with `extract`. */
  extracted: string | null;
}

/** Text, a list of moves, chat messages, or an API's response. `null` is no answer. */
export type Reply = string | object | null;

let isLoaded = false;

/**
 * Loads the WebAssembly module, which the other functions need.
 *
 * @param source Its address or path, its bytes, or a `WebAssembly.Module`, if it is not to be found
 * beside this file.
 */
export default async function init(source?: string | object): Promise<void> {
  // Before version 8, Vite's dev server moves this file to its cache and leaves the module behind.
  source ??= new URL("./wasm/module_bg.wasm", import.meta.url).href.replace(
    "/.vite/deps/",
    "/jiugong/",
  );
  // Node can't fetch a file. Its `fs` isn't imported, since a browser's bundler would fail on that.
  const files = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  if (files && (typeof source === "string" || source instanceof URL)) {
    const name = String(source);
    // A scheme has two letters or more, and a drive on Windows has one.
    const isPath = !/^[a-z][a-z\d+.-]+:/i.test(name);
    if (isPath) source = await files.readFile(name);
    else if (name.startsWith("file:")) source = await files.readFile(new URL(name));
  }
  await instantiate({ module_or_path: source });
  isLoaded = true;
}

// These are reused, so that a call of `distance` allocates nothing. `noGoal` stays empty.
const packedStart = new Packed();
const packedGoal = new Packed();
const noGoal = new Packed();

// What `distanceOfPacked` gives in place of a distance.
const UNSOLVABLE = -1;
const NOT_ANSWERED = -2;

/** The least number of moves from `start` to `goal`, or `null` if no moves lead there. */
export function distance(start: Board, goal?: Goal, options?: ReadOptions): number | null {
  const from = packedStart;
  const to = goal == null ? noGoal : packedGoal;
  const isPacked = options == null && from.take(start) && (goal == null || to.take(goal));
  if (isLoaded && isPacked) {
    const moves = wasm.distanceOfPacked(from.shape, from.low, from.high, to.shape, to.low, to.high);
    if (moves !== NOT_ANSWERED) return moves === UNSOLVABLE ? null : moves;
  }
  return loaded().distance(text(start, "the start"), json(options, goal)) ?? null;
}

/**
 * The least and the most that the distance can be, or `null` if no moves lead there. More `effort`
 * never loosens them. Up to 12 cells and on 4x4, both are the distance.
 */
export function bounds(
  start: Board,
  goal?: Goal,
  options?: BoundsOptions,
): [atLeast: number, atMost: number] | null {
  return JSON.parse(loaded().bounds(text(start, "the start"), json(options, goal))) as
    [number, number] | null;
}

/** A shortest solution, such as `"lul"`, or `null` if there is none. */
export function solve(start: Board, goal?: Goal, options?: SolveOptions): string | null {
  return loaded().solve(text(start, "the start"), json(options, goal)) ?? null;
}

/** Every move that begins a shortest solution, or `null` if there is no solution. */
export function hint(start: Board, goal?: Goal, options?: MoveOptions): string | null {
  return loaded().hint(text(start, "the start"), json(options, goal)) ?? null;
}

/** Grades moves, written as letters, words, arrows or tiles' numbers. */
export function check(start: Board, moves: Reply, goal?: Goal, options?: CheckOptions): Grade {
  const reply = replyText(moves);
  return JSON.parse(loaded().check(text(start, "the start"), reply, json(options, goal))) as Grade;
}

/**
 * The rows of the board after these moves, which are written in any way that {@link check} reads.
 * An illegal move is an error that names it.
 */
export function play(
  board: Board,
  moves: string | ArrayLike<string | number>,
  options?: NotationOptions,
): number[][] {
  const after = loaded().play(
    text(board, "the board"),
    text(moves, "a list of moves"),
    json(options),
  );
  return JSON.parse(after) as number[][];
}

/** The moves that can be played, such as `"ul"`, in the order up, down, left, right of the blank. */
export function legalMoves(board: Board, options?: NotationOptions): string {
  return loaded().legalMoves(text(board, "the board"), json(options));
}

/** Generates solvable boards, each as its rows. Every board that the options allow is equally likely. */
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

/** A missing reply is graded, as `unreadable`, so that one failed request can't stop a batch. */
function replyText(reply: Reply): string | null {
  if (reply == null) return null;
  return typeof reply === "object" ? stringify(reply, "an answer") : text(reply, "an answer");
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
    const isHole = value === undefined && isList(this);
    const isNotFinite = typeof value === "number" && !Number.isFinite(value);
    if (isHole || isNotFinite) throw newError("input", `${name} holds ${String(value)}`);
    if (typeof value === "bigint") return String(value);
    return isList(value) ? Array.from(value) : value;
  });
}
