// The one value that the page draws, and the rules for changing its boards.

import { answer, isSame, namedGoal, SIDES, sizeOf } from "./library.js";
import type { Board, Pair, Reading, Refusal, Side } from "./library.js";

export interface State extends Pair {
  /** The game so far, as the tile that each turn pushed towards the blank. */
  turns: number[];
  /** How many steps of the solution have been shown. */
  step: number;
  /** The work spent on a solution, on sizes where the shortest is out of reach. */
  effort: number;
  isPlaying: boolean;
  /** Text that the person put in a board's box. A box without a draft spells out its board. */
  drafts: Partial<Record<Side, Draft>>;
  /** Whether some of the address that was opened could not be read. */
  isLinkBad: boolean;
}

export interface Draft {
  text: string;
  reading: Reading | Refusal;
}

/** The efforts that "Find a shorter solution" goes through. */
export const EFFORTS = [1, 4, 16, 64];

export function readDraft(text: string, size: string): Draft {
  return { text, reading: answer("read", text, size) };
}

/** The boards that a text in this side's box stands for: that side's board, or a whole pair. */
export function boardsOf({ board, goal }: Reading, side: Side): Partial<Pair> {
  return goal ? { start: board, goal } : { [side]: board };
}

/** The draft in this side's box, if it says something other than the boards that are shown. */
export function pendingDraft(state: State, side: Side): Draft | undefined {
  const draft = state.drafts[side];
  if (!draft || "error" in draft.reading) return draft;
  return changedSides(state, boardsOf(draft.reading, side)).length > 0 ? draft : undefined;
}

/** Whether both boards are what their boxes say, so that a verdict on them can't mislead. */
export function isSettled(state: State): boolean {
  return SIDES.every((side) => !pendingDraft(state, side));
}

export function changedSides(pair: Pair, boards: Partial<Pair>): Side[] {
  return SIDES.filter((side) => !isSame(boards[side] ?? pair[side], pair[side]));
}

/**
 * Sets one board or both. If the size changes, a board that isn't given is made to fit.
 *
 * Other boards begin the game and the solution afresh. A pending draft stays in its box unless
 * that board is among those given, so fixing the goal doesn't lose a half-typed start.
 */
export function withBoards(
  state: State,
  boards: Partial<Pair>,
  size = sizeOf(boards.start ?? boards.goal ?? state.goal),
): State {
  const pair = size === sizeOf(state.goal) ? boards : resized(state, boards, size);
  const drafts: State["drafts"] = {};
  for (const side of SIDES) {
    const draft = pendingDraft(state, side);
    if (draft && !boards[side]) drafts[side] = readDraft(draft.text, size);
  }
  const next = { ...state, ...pair, drafts };
  return changedSides(state, pair).length > 0 ? { ...next, turns: [], step: 0, effort: 1 } : next;
}

/** Completes a pair of another size, with the same kind of goal and a shuffled start. */
function resized(old: Pair, boards: Partial<Pair>, size: string): Pair {
  const goal = boards.goal ?? namedGoal(goalName(old.goal) ?? "ordered", size);
  return { start: boards.start ?? answer("shuffle", goal, goal), goal };
}

/** The name of a usual goal. */
export function goalName(goal: Board): string | undefined {
  const names = ["ordered", "blank-first", "spiral"];
  return names.find((name) => isSame(namedGoal(name, sizeOf(goal)), goal));
}
