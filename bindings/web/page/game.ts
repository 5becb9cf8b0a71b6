// Lets a person solve the pair, and deals new ones.

import { enable, find, onClick, write } from "./dom.js";
import { ARROWS, Grid } from "./grid.js";
import { answer, isSame, type Board, type Pair } from "./library.js";
import { Latest, type Tables } from "./tables.js";

export class Game {
  #grid = new Grid(find("#game-board"), "button");
  #slider = find<HTMLInputElement>("#deal-distance");
  /** The goal whose distances the slider spans. Finding them reads a whole table. */
  #sliderGoal: Board = [];
  #note = find("#game-note");
  /** Hints and deals, which a move makes needless. */
  #searches = new Latest();
  #measures = new Latest();
  #pair?: Pair;
  /** The start, and the board after each move. */
  #boards: Board[] = [];
  /** Where each turn began in `#boards`. One turn may push several tiles. */
  #turns: number[] = [];
  /** `null` if the pair is unsolvable, and `undefined` while that isn't known. */
  #best?: number | null;

  constructor(
    private readonly tables: Tables,
    private readonly onDeal: (start: Board) => void,
  ) {
    // A press is quicker than a click, and begins a swipe. The click after it finds the blank.
    for (const type of ["pointerdown", "click"] as const) {
      this.#grid.element.addEventListener(type, (event) => {
        const tile = this.#grid.board.flat()[this.#grid.cellOf(event.target)];
        if (tile && event.button === 0) this.#play(answer("push", this.#grid.board, tile));
      });
    }
    find("#game").addEventListener("keydown", (event) => {
      if (!ARROWS[event.key] || event.altKey || event.metaKey) return;
      if (event.target === this.#slider) return;
      event.preventDefault();
      const next = answer("nudge", this.#grid.board, event.key.replace("Arrow", ""));
      this.#play(next ? [next] : []);
    });
    onClick("#undo", () => this.#rewind(this.#turns.length - 1));
    onClick("#restart", () => this.#rewind(0));
    onClick("#hint", () => this.#hint());
    onClick("#deal", () => this.#deal());
    this.#slider.addEventListener("input", () => this.#showDistance());
  }

  /** The game goes on if the pair is the one that it has. */
  show(pair: Pair): void {
    if (pair !== this.#pair) {
      [this.#pair, this.#boards, this.#turns, this.#best] = [pair, [pair.start], [], undefined];
    }
    this.#slider.disabled = !isSame(pair.goal, this.#sliderGoal);
    this.#showDistance();
    this.#draw();
    this.#measures.run(async (signal) => {
      const hasTable = (await this.tables.ask(signal, "distance", pair.goal, pair.goal)) === 0;
      if (hasTable && this.#slider.disabled) {
        this.#slider.max = String(await this.tables.ask(signal, "farthest", pair.goal));
        this.#sliderGoal = pair.goal;
      }
      this.#slider.disabled = !hasTable;
      this.#showDistance();
      this.#best = await this.tables.ask(signal, "distance", pair.start, pair.goal);
      this.#showScore();
    });
  }

  hide(): void {
    this.#searches.abort();
    this.#measures.abort();
  }

  get #goal(): Board {
    return this.#pair?.goal ?? [];
  }

  get #isSolved(): boolean {
    return isSame(this.#grid.board, this.#goal);
  }

  #play(boards: Board[]): void {
    if (boards.length === 0 || (this.#isSolved && this.#turns.length > 0)) return;
    const blank = this.#grid.board.flat().indexOf(0);
    this.#turns.push(this.#boards.length);
    const moves = this.#boards.push(...boards) - 1;
    this.#draw();
    write(find("#game-news"), (words) => words.slid(boards[0].flat()[blank], moves));
  }

  #rewind(turns: number): void {
    this.#boards.length = this.#turns.splice(turns)[0];
    this.#draw();
  }

  #draw(): void {
    this.#searches.abort();
    this.#grid.show(this.#boards[this.#boards.length - 1], this.#goal);
    for (const id of ["#undo", "#restart"]) enable(find(id), this.#turns.length > 0);
    this.#showScore();
  }

  #showScore(): void {
    const [moves, best] = [this.#boards.length - 1, this.#best];
    const isWon = this.#isSolved && moves > 0;
    find("#played").textContent = String(moves);
    find("#best").textContent = best === null ? "–" : String(best ?? "?");
    find("#game").classList.toggle("won", isWon);
    enable(find("#hint"), typeof best === "number" && !this.#isSolved);
    write(this.#note, (words) => {
      if (best === null) return words.hopeless;
      if (!isWon) return this.#slider.disabled ? words.noHint : words.howToPlay;
      if (best === undefined) return words.won(moves);
      return moves === best ? words.wonBest(moves) : words.wonLonger(moves, best);
    });
  }

  #showDistance(): void {
    const { value, max, disabled } = this.#slider;
    find("#deal-value").textContent = disabled ? "?" : value;
    this.#slider.style.setProperty("--share", String((+value - 1) / (+max - 1)));
  }

  #hint(): void {
    write(this.#note, "searching");
    this.#searches.run(async (signal) => {
      const left = await this.tables.ask(signal, "distance", this.#grid.board, this.#goal);
      const tiles = await this.tables.ask(signal, "hint", this.#grid.board, this.#goal);
      this.#grid.mark(tiles ?? []);
      write(this.#note, tiles && left ? (words) => words.slide(tiles, left) : "noHint");
    });
  }

  #deal(): void {
    write(this.#note, "searching");
    this.#searches.run(async (signal) => {
      const distance = this.#slider.disabled ? null : this.#slider.valueAsNumber;
      const start = await this.tables.ask(signal, "deal", this.#goal, distance);
      if (start) this.onDeal(start);
    });
  }
}
