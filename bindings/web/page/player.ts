// Plays a shortest solution, and spells its moves.

import { copyOnClick, enable, find, label, onClick, write } from "./dom.js";
import { Grid } from "./grid.js";
import type { Notation, Pair, Solution } from "./library.js";
import { Latest, type Tables } from "./tables.js";

const MS_A_MOVE = 480;
const NOTATIONS: Notation[] = ["blank", "tile", "numbers"];

export class Player {
  #grid = new Grid(find("#solution-board"), "span");
  #slider = find<HTMLInputElement>("#step");
  #searches = new Latest();
  #pair!: Pair;
  #solution?: Solution | null;
  #step = 0;
  #timer?: ReturnType<typeof setInterval>;

  constructor(private readonly tables: Tables) {
    const stepTo = (step: number) => {
      this.#pause();
      this.#goTo(step);
    };
    onClick("#first", () => stepTo(0));
    onClick("#back", () => stepTo(this.#step - 1));
    onClick("#forward", () => stepTo(this.#step + 1));
    onClick("#last", () => stepTo(this.#steps));
    onClick("#run", () => (this.#timer ? this.#pause() : this.#run()));
    this.#slider.addEventListener("input", () => stepTo(this.#slider.valueAsNumber));
    for (const name of NOTATIONS) {
      copyOnClick(`#copy-${name}`, () => this.#solution?.moves[name] ?? "");
    }
  }

  show(pair: Pair): void {
    const note = find("#solution-note");
    this.#pair = pair;
    this.#load(undefined);
    write(note, "searching");
    this.#searches.run(async (signal) => {
      const solution = await this.tables.ask(signal, "solution", pair.start, pair.goal);
      this.#load(solution);
      if (!solution) return write(note, solution === null ? "noSolution" : "tableFirst");
      if (this.#steps === 0) return write(note, "solvedAlready");
      write(note, "counting");
      const count = await this.tables.ask(signal, "count", pair.start, pair.goal);
      write(note, count === undefined ? null : (words) => words.solutions(count));
    });
  }

  /** Stops playing and searching, which would hold up the game's hints. */
  hide(): void {
    this.#pause();
    this.#searches.abort();
  }

  get #steps(): number {
    return this.#solution?.tiles.length ?? 0;
  }

  #load(solution: Solution | null | undefined): void {
    this.#solution = solution;
    this.#slider.max = String(this.#steps);
    this.#slider.disabled = this.#steps === 0;
    enable(find("#run"), this.#steps > 0);
    find("#notations").hidden = this.#steps === 0;
    for (const name of NOTATIONS) {
      // A move is a number or a letter, and a space between two stays plain text.
      const parts = solution?.moves[name].match(/\d+|./g) ?? [];
      const nodes = parts.map((textContent) =>
        textContent === " " ? " " : Object.assign(document.createElement("span"), { textContent }),
      );
      find(`#moves-${name}`).replaceChildren(...nodes);
    }
    this.#pause();
    this.#goTo(0);
  }

  #goTo(step: number): void {
    const steps = this.#steps;
    this.#step = this.#slider.valueAsNumber = step;
    this.#slider.style.setProperty("--share", String(step / (steps || 1)));
    this.#grid.show(this.#solution?.boards[step] ?? this.#pair.start, this.#pair.goal);
    if (step < steps) this.#grid.mark(this.#solution?.tiles.slice(0, step).slice(-1) ?? []);
    write(find("#step-of"), steps ? (words) => words.stepOf(step, steps) : null);
    for (const id of ["#first", "#back"]) enable(find(id), step > 0);
    for (const id of ["#forward", "#last"]) enable(find(id), step < steps);
    for (const name of NOTATIONS) {
      [...find(`#moves-${name}`).children].forEach((move, at) =>
        move.classList.toggle("now", at === step - 1),
      );
    }
  }

  #run(): void {
    const advance = () => {
      this.#goTo((this.#step + 1) % (this.#steps + 1));
      if (this.#step === this.#steps) this.#pause();
    };
    this.#setTimer(setInterval(advance, MS_A_MOVE));
    advance();
  }

  #pause(): void {
    clearInterval(this.#timer);
    this.#setTimer(undefined);
  }

  #setTimer(timer: ReturnType<typeof setInterval> | undefined): void {
    this.#timer = timer;
    label(find("#run"), timer ? "pause" : "run");
    find("#run").classList.toggle("running", timer !== undefined);
  }
}
