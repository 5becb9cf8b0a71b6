// The page's questions to the library. `src/page/` answers them.

import { answer as answerJson } from "../package/wasm/module.js";

/** The rows, with 0 for the blank. */
export type Board = number[][];

export interface Pair {
  start: Board;
  goal: Board;
}

export type Side = keyof Pair;
export const SIDES: Side[] = ["start", "goal"];

export type Notation = "blank" | "tile" | "numbers";

/** A tile, and the direction in which it slides. */
export interface Step {
  tile: number;
  direction: "u" | "d" | "l" | "r";
}

export interface Path {
  steps: Step[];
  /** The first board, and the board after each step. */
  boards: Board[];
}

/** A path to the goal. */
export interface Plan extends Path {
  /** No path has fewer steps. If this one has that many, it is a shortest. */
  atLeast: number;
}

export interface Solution extends Plan {
  moves: Record<Notation, string>;
}

/** Why a pair is unsolvable, and two tiles whose swap gives a `solvable` start. */
export interface Obstacle {
  swaps: number;
  steps: number;
  tiles: [number, number];
  solvable: Board;
}

/** What is wrong with a board, as data that each language puts into words. Tile 0 is the blank. */
export type BoardError =
  | { name: "cellCount"; found: number; wanted: number }
  | { name: "repeated"; tile: number; missing: number }
  | { name: "noTile"; text: string; missing: number }
  | { name: "noBoard" | "rows" | "unknownShape" | "tooLarge" | "tooManyBoards" | "other" };

/** Why a text was refused. The `cause` is the library's own message, in English. */
export interface Refusal {
  error: BoardError;
  cause: string;
  line: number | null;
}

/** The first board of a text, its goal if the text gives one, and the number of puzzles. */
export interface Reading {
  board: Board;
  goal: Board | null;
  records: number;
}

/**
 * The questions that take no search.
 *
 * A turn of a game is the tile that the player pushes. It slides the tiles between it and the blank
 * too, so a turn can be several moves.
 */
interface Questions {
  sizes(): string[];
  /** Reads the text as a board of this size if it can be one, and else as the size that it shows. */
  read(text: string, size: string): Reading | Refusal;
  /** Takes turns until one is illegal or the goal is reached. */
  play(start: Board, goal: Board, turns: number[]): { board: Board; turns: number; moves: number };
  /** The path that takes those turns back, without the player's detours. */
  wayBack(start: Board, goal: Board, turns: number[]): Path;
  obstacle(start: Board, goal: Board): Obstacle | null;
  /** A random start, other than the one that is `shown`. */
  shuffle(goal: Board, shown: Board): Board;
  /** The greatest distance at which a puzzle can be generated. */
  farthest(goal: Board): number;
}

/** The questions that may take long. The goal comes first, and any start can reach it. */
export interface Searches {
  solution(goal: Board, start: Board, effort: number): Solution;
  /** The number of shortest solutions, or `null` if they would take long to count. */
  count(goal: Board, start: Board): number | null;
  /** A random start at this distance, other than the one that is `shown` if there is another. */
  generate(goal: Board, distance: number, shown: Board): Board;
  /** Builds the large table for the goal's size. */
  build(goal: Board): null;
}

export function answer<Name extends keyof Questions>(
  name: Name,
  ...details: Parameters<Questions[Name]>
): ReturnType<Questions[Name]> {
  return respond(JSON.stringify({ [name]: details })) as ReturnType<Questions[Name]>;
}

/** Answers a question that is already written as JSON, as the worker receives it. */
export function respond(question: string): unknown {
  return JSON.parse(answerJson(question));
}

/** A goal by its name, such as `spiral`. */
export function namedGoal(name: string, size: string): Board {
  return (answer("read", name, size) as Reading).board;
}

export function sizeOf(board: Board): string {
  return `${board.length}x${board[0].length}`;
}

export function cellCount(board: Board): number {
  return board.length * board[0].length;
}

export function isSame(one: Board, other: Board): boolean {
  return one.join("/") === other.join("/");
}

export function isShortest(plan: Plan): boolean {
  return plan.atLeast === plan.steps.length;
}
