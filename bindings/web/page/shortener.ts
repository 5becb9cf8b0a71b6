// The "Find a shorter solution" button, for a board whose distance is only bounded.

import { enable, find, onClick, write } from "./dom.js";
import { isShortest, type Solution } from "./library.js";
import type { Searcher } from "./searcher.js";
import { changedSides, EFFORTS, isSettled, type State } from "./state.js";
import type { Store } from "./store.js";
import type { Verdict } from "./verdict.js";
import { words } from "./words.js";

export class Shortener {
  /** The state in which the button was pressed. The old solution stays until the new one comes. */
  #askedIn?: State;
  /** The last result, if it was no shorter than the solution before it. */
  #noShorter?: Solution;

  constructor(
    private readonly store: Store,
    private readonly searcher: Searcher,
    redraw: () => void,
  ) {
    onClick("#shorter", () => {
      this.#askedIn = store.state;
      searcher.resume();
      redraw();
    });
  }

  /** Moves on to the greater effort, once its solution has come. */
  takeResult(): void {
    const { state } = this.store;
    const effort = nextEffort(state);
    if (!effort || !this.#isStillWanted()) {
      this.#askedIn = undefined;
      return;
    }
    const old = this.searcher.ask("solution", state.goal, state.start, state.effort);
    const found = this.searcher.ask("solution", state.goal, state.start, effort);
    if (!old || !found) return;
    this.#askedIn = undefined;
    this.#noShorter = found.steps.length < old.steps.length ? undefined : found;
    // The person keeps their place if the moves are the same.
    const step = found.moves.blank === old.moves.blank ? state.step : 0;
    this.store.change({ ...state, effort, step });
  }

  draw(verdict: Verdict): void {
    const isBounded = verdict.kind === "solved" && !isShortest(verdict.solution);
    find("#bounded").hidden = !isBounded;
    if (!isBounded) return;
    const { solution } = verdict;
    const bounds = words.bounds(solution.atLeast, solution.steps.length);
    write("#bounds", solution === this.#noShorter ? `${words.noShorter} ${bounds}` : bounds);
    const isSearching = this.#askedIn !== undefined && !this.searcher.job?.halt;
    enable("#shorter", !isSearching && nextEffort(this.store.state) !== undefined);
  }

  /** The person may step through the old solution meanwhile. Any other change drops the search. */
  #isStillWanted(): boolean {
    const { state } = this.store;
    if (!this.#askedIn || state.isPlaying || !isSettled(state)) return false;
    return state.effort === this.#askedIn.effort && changedSides(state, this.#askedIn).length === 0;
  }
}

function nextEffort(state: State): number | undefined {
  return EFFORTS.find((effort) => effort > state.effort);
}
