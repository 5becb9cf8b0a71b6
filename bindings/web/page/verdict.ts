// Works out how far apart the boards are, and says so.

import { find, write } from "./dom.js";
import { answer, isShortest, type Obstacle, type Solution } from "./library.js";
import type { Searcher } from "./searcher.js";
import { isSettled, type State } from "./state.js";
import { words } from "./words.js";

/** All that is known of the puzzle. Every number on the page comes from it. */
export type Verdict =
  | { kind: "unsettled" | "searching" }
  | { kind: "unsolvable"; obstacle: Obstacle }
  | { kind: "solved"; solution: Solution };

export function verdictOn(state: State, searcher: Searcher): Verdict {
  if (!isSettled(state)) return { kind: "unsettled" };
  const obstacle = answer("obstacle", state.start, state.goal);
  if (obstacle) return { kind: "unsolvable", obstacle };
  const solution = searcher.ask("solution", state.goal, state.start, state.effort);
  return solution ? { kind: "solved", solution } : { kind: "searching" };
}

export function drawVerdict(verdict: Verdict): void {
  find("#verdict").classList.toggle("warning", verdict.kind === "unsolvable");
  write("#distance", verdict.kind === "solved" ? distanceOf(verdict.solution) : "");
  write("#unit", caption(verdict));
}

/** One number if the distance is known, and else its bounds. */
export function distanceOf(solution: Solution): string {
  const moves = solution.steps.length;
  return isShortest(solution) ? String(moves) : `${solution.atLeast}–${moves}`;
}

function caption(verdict: Verdict): string {
  switch (verdict.kind) {
    case "unsettled":
      return words.unsettled;
    case "searching":
      return words.unknown;
    case "unsolvable":
      return words.unsolvable;
    case "solved":
      return words.atBest(verdict.solution.steps.length);
  }
}
