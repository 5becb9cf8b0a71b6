// Says how far apart the boards are, or why no moves join them.

import { find, onClick, write } from "./dom.js";
import type { Obstacle, Solution } from "./library.js";
import type { Searcher } from "./searcher.js";
import { isSettled, withBoards } from "./state.js";
import type { Store } from "./store.js";
import { words } from "./words.js";

export class Verdict {
  #obstacle: Obstacle | null = null;

  constructor(
    private readonly store: Store,
    private readonly searcher: Searcher,
  ) {
    onClick("#mend", () => {
      if (this.#obstacle) store.change(withBoards(store.state, { start: this.#obstacle.solvable }));
      // The button has gone.
      find("#verdict").focus({ preventScroll: true });
    });
  }

  draw(obstacle: Obstacle | null): void {
    const { state } = this.store;
    const { start, goal } = state;
    this.#obstacle = isSettled(state) ? obstacle : null;
    find("#obstacle").hidden = !this.#obstacle;
    find("#result").hidden = !!this.#obstacle;
    if (obstacle) {
      write("#why", words.why(obstacle.swaps, obstacle.steps));
      write("#mend", words.mend(...obstacle.tiles));
    }
    const isAsked = isSettled(state) && !obstacle;
    const solution = isAsked ? this.searcher.ask("solution", goal, start) : undefined;
    const moves = solution?.steps.length ?? 0;
    write("#distance", solution ? distanceOf(solution) : "");
    write("#unit", solution ? words.atBest(moves) : isAsked ? words.unknown : words.unsettled);
    write(
      "#bounds",
      solution && solution.atLeast < moves ? words.bounds(solution.atLeast, moves) : "",
    );
  }
}

/** One number if the distance is known, and else its bounds. */
export function distanceOf({ atLeast, steps }: Solution): string {
  return atLeast === steps.length ? String(atLeast) : `${atLeast}–${steps.length}`;
}
