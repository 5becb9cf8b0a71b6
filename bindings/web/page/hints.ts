// Chooses the plan that a game's hints follow.
//
// On a large board a search gives a short solution, and not a shortest. A new one at each move
// could lead the player in circles, and after one wrong move it may be far longer than the old. So
// hints keep to one plan. Off the plan, they take the shorter of a new search and the way back.

import { isSame, type Board, type Path, type Plan } from "./library.js";

export class Hints {
  #plan?: Plan;

  /**
   * The plan from the player's board, or `undefined` until `search` has an answer.
   *
   * @param wayBack The path from the player's board back to the start.
   * @param solution The solution from the start.
   * @param search Gives a new solution from the player's board.
   */
  plan(wayBack: Path, solution: Plan, search: () => Plan | undefined): Plan | undefined {
    const known = [solution];
    if (this.#plan && isSame(goalOf(this.#plan), goalOf(solution))) known.unshift(this.#plan);
    const candidates = known.flatMap((plan) => rejoin(wayBack, plan) ?? []);

    const [board] = wayBack.boards;
    const isOnPlan = known.some(({ boards }) => boards.some((planned) => isSame(planned, board)));
    if (!isOnPlan) {
      const found = search();
      if (!found) return undefined;
      candidates.push(found);
    }
    const shortest = candidates.reduce((best, plan) =>
      plan.steps.length < best.steps.length ? plan : best,
    );
    this.#plan = { ...shortest, atLeast: Math.max(...candidates.map((plan) => plan.atLeast)) };
    return this.#plan;
  }
}

function goalOf({ boards }: Plan): Board {
  return boards[boards.length - 1];
}

/** The shortest plan that goes some of the way back and then follows `plan`, if the two meet. */
function rejoin(wayBack: Path, plan: Plan): Plan | undefined {
  const places = new Map(plan.boards.map((board, place) => [board.join(), place]));
  let best: { back: number; place: number } | undefined;
  for (const [back, board] of wayBack.boards.entries()) {
    const place = places.get(board.join());
    if (place === undefined) continue;
    if (!best || back - place < best.back - best.place) best = { back, place };
  }
  if (!best) return undefined;
  return {
    steps: [...wayBack.steps.slice(0, best.back), ...plan.steps.slice(best.place)],
    boards: [...wayBack.boards.slice(0, best.back), ...plan.boards.slice(best.place)],
    // Each move between the plan's first board and the player's changes the distance by one.
    atLeast: plan.atLeast - best.place - best.back,
  };
}
