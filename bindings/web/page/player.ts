// Tells a solution step by step, and spells its moves.

import { copyOnClick, enable, find, onClick, setSlider, write } from "./dom.js";
import { Grid } from "./grid.js";
import type { Notation, Solution } from "./library.js";
import type { Searcher } from "./searcher.js";
import { isSettled } from "./state.js";
import type { Store } from "./store.js";
import { words } from "./words.js";

const NOTATIONS: Notation[] = ["blank", "tile", "numbers"];

export class Player {
  #grid = new Grid(find("#solution-board"), "span");
  #slider = find<HTMLInputElement>("#step");
  #solution?: Solution;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly store: Store,
    private readonly searcher: Searcher,
    redraw: () => void,
  ) {
    onClick("#first", () => this.#goTo(0));
    onClick("#back", () => this.#goTo(this.#step - 1));
    onClick("#forward", () => this.#goTo(this.#step + 1));
    onClick("#last", () => this.#goTo(this.#steps));
    onClick("#run", () => {
      if (!this.#timer) return this.#runFrom(this.#step % this.#steps);
      this.#pause();
      redraw();
    });
    this.#slider.addEventListener("input", () => this.#goTo(this.#slider.valueAsNumber));
    for (const name of NOTATIONS) {
      copyOnClick(`#copy-${name}`, () => this.#solution?.moves[name] ?? "");
    }
  }

  /** Left and right step through the solution. Up and down are left to scroll the page. */
  takeArrow(_down: number, across: number): boolean {
    if (across && this.#solution?.boards[this.#step + across]) this.#goTo(this.#step + across);
    return across !== 0;
  }

  draw(isSolvable: boolean): void {
    const { state } = this.store;
    const { start, goal, isPlaying } = state;
    const isAsked = isSolvable && isSettled(state) && !isPlaying;
    const solution = isAsked ? this.searcher.ask("solution", goal, start) : undefined;
    if (solution !== this.#solution) this.#load(solution);
    find("#solution").hidden = isPlaying;
    if (isPlaying) return;

    const [step, steps] = [this.#step, this.#steps];
    const next = solution?.steps.at(step);
    this.#grid.show(solution?.boards[step] ?? start, goal, next ? [next.tile] : []);
    write("#instruction", next ? words.slide(next) : steps ? words.arrived : "");
    write("#step-of", steps ? words.stepOf(step, steps) : "");
    write("#solution-note", this.#note(isSolvable));
    setSlider(this.#slider, step, steps);
    this.#slider.disabled = steps === 0;
    for (const id of ["#first", "#back"]) enable(id, step > 0);
    for (const id of ["#forward", "#last"]) enable(id, step < steps);
    enable("#run", steps > 0);
    find("#run").ariaLabel = this.#timer ? words.pause : words.run;
    find("#run").classList.toggle("running", !!this.#timer);
    for (const name of NOTATIONS) {
      const list = find(`#moves-${name}`);
      const [last, now] = [
        list.querySelector(".now"),
        list.children[step] as HTMLElement | undefined,
      ];
      if (now === last) continue;
      last?.classList.remove("now");
      now?.classList.add("now");
      // `scrollIntoView` would move the page too.
      if (now) list.scrollTop = now.offsetTop - now.offsetHeight * 1.5;
    }
  }

  get #steps(): number {
    return this.#solution?.steps.length ?? 0;
  }

  get #step(): number {
    return Math.min(this.store.state.step, this.#steps);
  }

  #note(isSolvable: boolean): string {
    const { state } = this.store;
    if (!isSettled(state)) return words.unsettled;
    if (!this.#solution) return isSolvable ? words.unknown : words.noSolution;
    if (this.#steps === 0) return words.solvedAlready;
    if (this.#solution.atLeast < this.#steps) return words.shortSolution;
    const count = this.searcher.ask("count", state.goal, state.start);
    return count ? words.solutions(count) : words.shortestSolution;
  }

  #load(solution: Solution | undefined): void {
    this.#pause();
    this.#solution = solution;
    find("#spellings").hidden = this.#steps === 0;
    for (const name of NOTATIONS) {
      // A move is a number or a letter, and a space between two stays plain text.
      const parts = solution?.moves[name].match(/\d+|./g) ?? [];
      const nodes = parts.map((textContent) =>
        textContent === " " ? " " : Object.assign(document.createElement("span"), { textContent }),
      );
      find(`#moves-${name}`).replaceChildren(...nodes);
    }
  }

  #goTo(step: number): void {
    this.#pause();
    this.store.amend({ step });
  }

  /** Each step is told for a while before it is made, so that a hand can follow it. */
  #runFrom(step: number): void {
    const delay = +find<HTMLSelectElement>("#speed").value;
    this.#timer = step < this.#steps ? setTimeout(() => this.#runFrom(step + 1), delay) : undefined;
    this.store.amend({ step });
  }

  #pause(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }
}
