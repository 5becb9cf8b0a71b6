// A bar at the foot of the window, which says what is being searched or built, and can stop it.

import { enable, find, onClick, write } from "./dom.js";
import type { Job, Searcher } from "./searcher.js";
import { words } from "./words.js";

/** What the 15-puzzle's table takes, rounded up from `docs/web.md`. */
const TABLE_MEGABYTES = 600;
const TABLE_SECONDS = 20;

export class WorkBar {
  constructor(
    private readonly searcher: Searcher,
    redraw: () => void,
  ) {
    onClick("#build", () => searcher.build());
    find("#stop").addEventListener("click", ({ detail: clicks }) => {
      // The second half of a double click would take back the first.
      if (clicks > 1) return;
      if (!searcher.job?.halt) return searcher.stop();
      searcher.resume();
      redraw();
    });
  }

  draw(): void {
    const { job } = this.searcher;
    // Nobody waits for the count of shortest solutions, and it soon gives up.
    find("#work").hidden = !job || job.name === "count";
    if (!job) return;
    const isBuilding = job.name === "build";
    const isOffered = isBuilding || this.searcher.wantsTable;
    write("#work-title", title(job));
    write("#cost", words.cost(TABLE_MEGABYTES, TABLE_SECONDS));
    find("#cost").hidden = !isOffered || isBuilding;
    find("#progress").hidden = !isBuilding;
    find<HTMLProgressElement>("#progress").value = job.share ?? 0;
    // The button keeps its place during the build, so that Stop doesn't move.
    find("#build").hidden = !isOffered;
    enable("#build", !isBuilding);
    write("#stop", job.halt ? words.again : words.stop);
  }
}

function title({ name, halt, atLeast }: Job): string {
  if (halt) return words[halt];
  if (name === "build") return words.building;
  if (name === "generate") return words.generating;
  return atLeast ? words.searchingFrom(atLeast) : words.searching;
}
