// The page's questions to the library. `src/page.rs` answers them.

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

/** A tile, and the way that it slides. */
export interface Step {
  tile: number;
  way: "u" | "d" | "l" | "r";
}

export interface Solution {
  /** No solution has fewer steps. If this one has that many, it is a shortest. */
  atLeast: number;
  steps: Step[];
  /** The start, and the board after each step. */
  boards: Board[];
  moves: Record<Notation, string>;
}

/** Why a pair is unsolvable, and two tiles whose swap gives a `solvable` start. */
export interface Obstacle {
  swaps: number;
  steps: number;
  tiles: [number, number];
  solvable: Board;
}

/** What is wrong with a board, for any language to word. Tile 0 is the blank. */
export type Flaw =
  | { name: "cellCount"; found: number; wanted: number }
  | { name: "repeated"; tile: number; missing: number }
  | { name: "noTile"; text: string; missing: number }
  | { name: "noBoard" | "rows" | "unknownShape" | "tooLarge" | "tooManyBoards" | "other" };

/** Why a text was refused. The `cause` is the library's English. */
export interface Refusal {
  flaw: Flaw;
  cause: string;
  line: number | null;
}

/** The first board of a text, its goal if the text gives one, and the number of puzzles. */
export interface Reading {
  board: Board;
  goal: Board | null;
  records: number;
}

/** Those that take no search. */
interface Questions {
  sizes(): string[];
  /** The size is for text that shows none. */
  read(text: string, size: string): Reading | Refusal;
  /** Takes turns until one is illegal or the goal is reached. A turn is the tile that is pushed. */
  play(start: Board, goal: Board, turns: number[]): { board: Board; turns: number; moves: number };
  obstacle(start: Board, goal: Board): Obstacle | null;
  shuffle(goal: Board): Board;
  /** The greatest distance that can be dealt. */
  farthest(goal: Board): number;
}

/** Those that may take long. The goal comes first, and a start can reach it. */
export interface Searches {
  solution(goal: Board, start: Board): Solution;
  /** The number of shortest solutions, or `null` if they would take long to count. */
  count(goal: Board, start: Board): number | null;
  deal(goal: Board, distance: number): Board;
  /** Builds the goal's large table. */
  build(goal: Board): null;
}

export function answer<N extends keyof Questions>(name: N, ...details: Parameters<Questions[N]>) {
  return respond(JSON.stringify({ [name]: details })) as ReturnType<Questions[N]>;
}

export function respond(question: string): unknown {
  return JSON.parse(answerJson(question));
}

/** A goal by its name, such as `spiral`. */
export function named(name: string, size: string): Board {
  return (answer("read", name, size) as Reading).board;
}

export function sizeOf(board: Board): string {
  return `${board.length}x${board[0].length}`;
}

export function isSame<T extends Board | Board[]>(one: T, other: T): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}
