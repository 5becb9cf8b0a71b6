// Shows a solution step by step, or says why there is none.

import type { Arrow, ArrowTarget } from "./arrows.js";
import { enable, find, onClick, setSlider, write } from "./dom.js";
import { Grid } from "./grid.js";
import { isShortest, type Obstacle, type Solution } from "./library.js";
import { MoveLists } from "./moves.js";
import { onSlide } from "./pointer.js";
import type { Searcher } from "./searcher.js";
import { withBoards } from "./state.js";
import type { Store } from "./store.js";
import type { Verdict } from "./verdict.js";
import { words } from "./words.js";

export class Player implements ArrowTarget {
  readonly boardElement = find("#solution-board");
  #grid = new Grid(this.boardElement, "span");
  #slider = find<HTMLInputElement>("#step");
  #moveLists = new MoveLists();
  #solution?: Solution;
  #obstacle?: Obstacle;
  /** It is set while the solution plays by itself. */
  #timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly store: Store,
    private readonly searcher: Searcher,
    redraw: () => void,
  ) {
    onClick("#first", () => this.#goTo(0));
    onClick("#back", () => this.#goTo(this.#step - 1));
    onClick("#forward", () => this.#goTo(this.#step + 1));
    onClick("#last", () => this.#goTo(this.#length));
    onClick("#run", () => {
      if (this.#timer) {
        this.#pause();
        redraw();
      } else {
        this.#runFrom(this.#step < this.#length ? this.#step : 0);
      }
    });
    onSlide(this.#slider, (step) => this.#goTo(step));
    onClick("#fix", () => {
      if (this.#obstacle) store.change(withBoards(store.state, { start: this.#obstacle.solvable }));
      // The button has gone, and the focus would go with it.
      this.boardElement.focus({ preventScroll: true });
    });
  }

  /** Left and right step through the solution. Up and down are left to scroll the page. */
  takeArrow({ across }: Arrow): boolean {
    if (across === 0) return false;
    if (this.#solution?.boards[this.#step + across]) this.#goTo(this.#step + across);
    return true;
  }

  draw(verdict: Verdict): void {
    const { start, goal, isPlaying } = this.store.state;
    const solution = verdict.kind === "solved" && !isPlaying ? verdict.solution : undefined;
    if (solution !== this.#solution) this.#pause();
    this.#solution = solution;
    this.#obstacle = verdict.kind === "unsolvable" ? verdict.obstacle : undefined;
    this.#moveLists.show(solution, this.#step);
    if (isPlaying) return;

    const next = solution?.steps.at(this.#step);
    const marked = next ? [next.tile] : (this.#obstacle?.tiles ?? []);
    this.#grid.show(solution?.boards[this.#step] ?? start, goal, marked);
    this.#grid.reveal(next?.tile ?? 0);
    write("#instruction", next ? words.slide(next) : this.#length > 0 ? words.arrived : "");
    write("#solution-note", solution ? this.#describe(solution) : "");
    this.#drawControls();
    this.#drawObstacle();
  }

  get #length(): number {
    return this.#solution?.steps.length ?? 0;
  }

  /** An address can name a step past the end. */
  get #step(): number {
    return Math.min(this.store.state.step, this.#length);
  }

  #describe(solution: Solution): string {
    if (solution.steps.length === 0) return words.solvedAlready;
    if (!isShortest(solution)) return words.shortSolution;
    const { start, goal } = this.store.state;
    const count = this.searcher.ask("count", goal, start);
    return count ? words.solutions(count) : words.shortestSolution;
  }

  #drawControls(): void {
    const step = this.#step;
    const length = this.#length;
    const isRunning = this.#timer !== undefined;
    write("#step-of", length > 0 ? words.stepOf(step, length) : "");
    setSlider(this.#slider, step, length);
    this.#slider.disabled = length === 0;
    enable("#first", step > 0);
    enable("#back", step > 0);
    enable("#forward", step < length);
    enable("#last", step < length);
    enable("#run", length > 0);
    find("#run").ariaLabel = isRunning ? words.pause : words.run;
    find("#run").classList.toggle("running", isRunning);
  }

  #drawObstacle(): void {
    find("#obstacle").hidden = !this.#obstacle;
    if (!this.#obstacle) return;
    write("#why", words.why(this.#obstacle.swaps, this.#obstacle.steps));
    write("#fix", words.fix(...this.#obstacle.tiles));
  }

  #goTo(step: number): void {
    this.#pause();
    this.store.amend({ step });
  }

  /** Each step is shown for a while before it is made, so that a hand can follow it. */
  #runFrom(step: number): void {
    const delay = Number(find<HTMLSelectElement>("#speed").value);
    const isLast = step >= this.#length;
    this.#timer = isLast ? undefined : setTimeout(() => this.#runFrom(step + 1), delay);
    this.store.amend({ step });
  }

  #pause(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }
}
