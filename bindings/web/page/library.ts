// The page's questions to the library. `src/page.rs` answers them.

import { answer as answerJson } from "../package/wasm/module.js";

/** The rows, with 0 for the blank. */
export type Board = number[][];

export interface Pair {
  start: Board;
  goal: Board;
}

export type Notation = "blank" | "tile" | "numbers";

export interface Solution {
  /** The start, and the board after each move. */
  boards: Board[];
  /** The tile that each move slides. */
  tiles: number[];
  moves: Record<Notation, string>;
}

/** Why a pair is unsolvable, and two tiles whose swap gives a `solvable` start. */
export interface Obstacle {
  swaps: number;
  steps: number;
  tiles: [number, number];
  solvable: Board;
}

export interface Questions {
  sizes(): string[];
  read(text: string, size: string): { board: Board; goal: Board | null; records: number };
  spell(board: Board): string;
  /** The boards on the way as a tile pushes those between it and the blank. */
  push(board: Board, tile: number): Board[];
  /** The board after a tile slides this way. */
  nudge(board: Board, way: string): Board | null;
  obstacle(start: Board, goal: Board): Obstacle | null;
  distance(start: Board, goal: Board): number | null;
  solution(start: Board, goal: Board): Solution | null;
  count(start: Board, goal: Board): number;
  /** The tiles that begin a shortest solution. */
  hint(start: Board, goal: Board): number[];
  /** The greatest distance that can be dealt. */
  farthest(goal: Board): number;
  /** Without a distance, it needs no table. */
  deal(goal: Board, distance: number | null): Board;
}

export type Name = keyof Questions;
export type Question<N extends Name> = [name: N, ...details: Parameters<Questions[N]>];
export type Answer<N extends Name> = ReturnType<Questions[N]>;

/** Answers at once, or throws an error of kind `no-table` for want of a large table. */
export function answer<N extends Name>(...question: Question<N>): Answer<N> {
  return respond(question, false) as Answer<N>;
}

export function respond([name, ...details]: [Name, ...unknown[]], mayBuild: boolean): unknown {
  return JSON.parse(answerJson(JSON.stringify({ [name]: details }), mayBuild));
}

export function kindOf(error: unknown): unknown {
  return error instanceof Error && "kind" in error ? error.kind : undefined;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function sizeOf(board: Board): string {
  return `${board.length}x${board[0].length}`;
}

export function isSame(one: Board, other: Board): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}
