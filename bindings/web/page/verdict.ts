// Says how far apart the boards are, why no moves join them, or what their table will cost.

import { find, onClick, write } from "./dom.js";
import { sizeOf, type Board, type Obstacle, type Pair } from "./library.js";
import { Latest, Tables } from "./tables.js";

/** A build's megabytes and seconds, rounded up from those in `docs/web.md`. */
const COSTS = { "4x4": [510, 15], "12 cells": [310, 5] } as const;

export class Verdict {
  readonly tables = new Tables(
    (share) => (find<HTMLProgressElement>("#progress").value = share),
    (cause) => {
      write(find("#failure"), (words) => words.failed(cause));
      // Tables that were built have gone with the worker.
      queueMicrotask(this.onTablesChange);
    },
  );
  #searches = new Latest();
  #goal: Board = [];
  #obstacle: Obstacle | null = null;

  constructor(
    onMend: (start: Board) => void,
    private readonly onTablesChange: () => void,
  ) {
    onClick("#mend", () => {
      if (this.#obstacle) onMend(this.#obstacle.solvable);
      find("#verdict").focus();
    });
    onClick("#build", () => void this.#build());
    onClick("#cancel", () => this.tables.drop());
  }

  show({ start, goal }: Pair, obstacle: Obstacle | null): void {
    [this.#goal, this.#obstacle] = [goal, obstacle];
    find("#obstacle").hidden = !obstacle;
    find("#result").hidden = !!obstacle;
    if (obstacle) {
      write(find("#why"), (words) => words.why(obstacle.swaps, obstacle.steps));
      write(find("#mend"), (words) => words.mend(...obstacle.tiles));
    }
    this.#showDistance(undefined);
    find("#offer").hidden = true;
    this.#searches.run(async (signal) => {
      if ((await this.tables.ask(signal, "distance", goal, goal)) === undefined) {
        const [megabytes, seconds] = COSTS[sizeOf(goal) === "4x4" ? "4x4" : "12 cells"];
        write(find("#cost"), (words) => words.cost(megabytes, seconds));
        find("#offer").hidden = false;
        find("#result").hidden = true;
        return;
      }
      this.#showDistance(await this.tables.ask(signal, "distance", start, goal));
    });
  }

  #showDistance(distance: number | null | undefined): void {
    find("#distance").textContent = String(distance ?? "");
    write(find("#unit"), distance == null ? "searching" : (words) => words.atLeast(distance));
  }

  async #build(): Promise<void> {
    const size = sizeOf(this.#goal).replace("x", "×");
    write(find("#building-title"), (words) => words.building(size));
    write(find("#failure"), null);
    find<HTMLProgressElement>("#progress").value = 0;
    find("#offer").hidden = true;
    find("#building").hidden = false;
    find("#cancel").focus();
    await this.tables.build(this.#goal);
    if (document.activeElement === find("#cancel")) find("#verdict").focus();
    find("#building").hidden = true;
    this.onTablesChange();
  }
}
