// The Distance slider and the "New puzzle" button.

import { find, onClick, setSlider, write } from "./dom.js";
import { answer, isSame, type Board } from "./library.js";
import { onSlide } from "./pointer.js";
import type { Searcher } from "./searcher.js";
import { withBoards, type State } from "./state.js";
import type { Store } from "./store.js";
import { words } from "./words.js";

export class Generator {
  #slider = find<HTMLInputElement>("#new-distance");
  /** The distance that was chosen. The slider's last place is a shuffle, on every size. */
  #distance = this.#slider.valueAsNumber;
  /** The greatest distance for the last goal. It is kept because finding it reads a whole table. */
  #farthest?: { goal: Board; distance: number };
  /** The state in which the button was pressed. Any change drops the request. */
  #askedIn?: State;

  constructor(
    private readonly store: Store,
    private readonly searcher: Searcher,
    redraw: () => void,
  ) {
    onClick("#new-puzzle", () => {
      this.#askedIn = store.state;
      searcher.resume();
      redraw();
    });
    onSlide(this.#slider, (value) => {
      this.#distance = value > this.#farthestDistance() ? Infinity : value;
      this.#askedIn = undefined;
      redraw();
    });
  }

  /** Begins a new game, once its start has come. */
  takeResult(): void {
    const { state } = this.store;
    if (this.#askedIn !== state) return;
    const start = this.#isShuffle()
      ? answer("shuffle", state.goal, state.start)
      : this.searcher.ask("generate", state.goal, this.#distance, state.start);
    // The start may be the same again, if no other board has its distance.
    if (start) this.store.change({ ...withBoards(state, { start }), turns: [] });
  }

  draw(): void {
    const lastPlace = this.#farthestDistance() + 1;
    const label = this.#isShuffle() ? words.shuffled : String(this.#distance);
    setSlider(this.#slider, Math.min(this.#distance, lastPlace), lastPlace);
    this.#slider.ariaValueText = label;
    write("#new-distance-value", label);
  }

  #isShuffle(): boolean {
    return this.#distance > this.#farthestDistance();
  }

  #farthestDistance(): number {
    const { goal } = this.store.state;
    if (!this.#farthest || !isSame(goal, this.#farthest.goal)) {
      this.#farthest = { goal, distance: answer("farthest", goal) };
    }
    return this.#farthest.distance;
  }
}
