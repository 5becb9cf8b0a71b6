// Lets a person solve the pair, gives hints, and deals new ones.

import { enable, find, onClick, setSlider, write } from "./dom.js";
import { Grid } from "./grid.js";
import { answer, isSame, type Board, type Solution } from "./library.js";
import type { Searcher } from "./searcher.js";
import { withBoards, type State } from "./state.js";
import type { Store } from "./store.js";
import { distanceOf } from "./verdict.js";
import { words } from "./words.js";

export class Game {
  #grid = new Grid(find("#game-board"), "button");
  #slider = find<HTMLInputElement>("#deal-distance");
  /** The distance to deal. Past the farthest that can be dealt, it is a shuffle. */
  #distance = this.#slider.valueAsNumber;
  /** The last goal, with the farthest that can be dealt, which takes reading a whole table. */
  #range: [Board, number] = [[], 0];
  /** The states in which a hint and a deal were asked for. Any change makes them needless. */
  #hintIn?: State;
  #dealIn?: State;
  /** The solution that hints follow. A new search at each move could lead a large board in circles. */
  #plan?: Solution;

  constructor(
    private readonly store: Store,
    private readonly searcher: Searcher,
    redraw: () => void,
  ) {
    // A click, and not a press, which may begin a scroll.
    this.#grid.element.addEventListener("click", ({ target }) => {
      this.#push(this.#grid.board.flat()[this.#grid.cellOf(target)]);
    });
    onClick("#restart", () => store.change({ ...store.state, turns: [] }));
    onClick("#hint", () => {
      this.#hintIn = store.state;
      searcher.resume();
      redraw();
    });
    onClick("#deal", () => {
      this.#dealIn = store.state;
      searcher.resume();
      redraw();
    });
    this.#slider.addEventListener("input", () => {
      const { value, max } = this.#slider;
      [this.#distance, this.#dealIn] = [value === max ? Infinity : +value, undefined];
      redraw();
    });
  }

  /** Slides the tile that can go this way. */
  takeArrow(down: number, across: number): boolean {
    const { board } = this.#grid;
    const row = board.findIndex((cells) => cells.includes(0));
    this.#push(board[row - down]?.[board[row].indexOf(0) - across]);
    return true;
  }

  /** Takes the board that was dealt, once it has come. */
  finishDeal(): void {
    const { state } = this.store;
    if (this.#dealIn !== state) return;
    const start = this.#isShuffle
      ? answer("shuffle", state.goal)
      : this.searcher.ask("deal", state.goal, this.#distance);
    if (start) this.store.change(withBoards(state, { start }));
  }

  draw(isSolvable: boolean): void {
    const { state } = this.store;
    const { start, goal, turns, isPlaying } = state;
    find("#game").hidden = !isPlaying;
    if (!isPlaying) return;

    const { board, moves } = answer("play", start, goal, turns);
    const isOver = isSame(board, goal);
    const best = isSolvable ? this.searcher.ask("solution", goal, start) : undefined;
    const hint = this.#hintIn === state && best ? this.#hint(board, goal, best) : undefined;
    this.#grid.show(board, goal, hint ? [hint.step.tile] : []);
    write("#played", String(moves));
    write("#best", best ? distanceOf(best) : isSolvable ? "?" : "–");
    write("#game-news", moves ? words.slid(turns[turns.length - 1], moves) : "");
    find("#game").classList.toggle("won", isOver && moves > 0);
    enable("#hint", isSolvable && !isOver);
    enable("#restart", moves > 0);

    let note = isSolvable ? words.howToPlay : words.hopeless;
    if (isOver) note = moves > 0 ? result(moves, best) : words.noGame;
    else if (hint) note = words.hinted(hint.step, hint.left, hint.isShortest);
    else if (this.#hintIn === state && !this.searcher.job?.halt) note = words.searching;
    write("#game-note", note);

    if (!isSame(goal, this.#range[0])) this.#range = [goal, answer("farthest", goal)];
    const shuffle = this.#range[1] + 1;
    setSlider(this.#slider, Math.min(this.#distance, shuffle), shuffle);
    this.#slider.ariaValueText = this.#isShuffle ? words.shuffled : String(this.#distance);
    write("#deal-value", this.#slider.ariaValueText);
  }

  get #isShuffle(): boolean {
    return this.#distance > this.#range[1];
  }

  #push(tile: number | undefined): void {
    const { start, goal, turns: before } = this.store.state;
    const turns = [...before, tile ?? 0];
    if (answer("play", start, goal, turns).turns === turns.length) this.store.amend({ turns });
  }

  #hint(board: Board, goal: Board, best: Solution) {
    const placeIn = (plan?: Solution) =>
      plan && isSame(plan.boards[plan.steps.length], goal)
        ? plan.boards.findLastIndex((planned) => isSame(planned, board))
        : -1;
    this.#plan =
      [this.#plan, best].find((plan) => placeIn(plan) >= 0) ??
      this.searcher.ask("solution", goal, board);
    if (!this.#plan) return;
    const [{ steps, atLeast }, at] = [this.#plan, placeIn(this.#plan)];
    return { step: steps[at], left: steps.length - at, isShortest: atLeast === steps.length };
  }
}

function result(moves: number, best: Solution | undefined): string {
  if (moves === best?.atLeast) return words.wonBest(moves);
  const isExact = best && best.atLeast === best.steps.length;
  return isExact ? words.wonLonger(moves, best.atLeast) : words.won(moves);
}
