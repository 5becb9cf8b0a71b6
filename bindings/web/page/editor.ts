// A board whose cells swap: by choosing two with taps or keys, or by a drag with a mouse.
// A finger's drag is left to scroll the page.

import { arrowOf } from "./arrows.js";
import { Grid } from "./grid.js";
import { isSame, type Board } from "./library.js";

/** A press that moves less than this is a click. */
const LEAST_DRAG_PX = 6;
/** A tap may have been a slip, so the cell that it chose is let go after this long. */
const MS_CHOSEN_BY_A_TAP = 5000;

export class Editor {
  #grid: Grid;
  /** The first cell of a swap. */
  #chosen?: number;
  #letGoTimer?: ReturnType<typeof setTimeout>;
  #drag?: { from: number; x: number; y: number; hasMoved: boolean };

  constructor(
    element: HTMLElement,
    private readonly onChange: (board: Board) => void,
  ) {
    this.#grid = new Grid(element, "button");
    element.addEventListener("click", (event) => this.#click(event));
    element.addEventListener("keydown", (event) => this.#key(event));
    element.addEventListener("pointerdown", (event) => this.#press(event));
    addEventListener("pointermove", (event) => this.#move(event));
    addEventListener("pointerup", (event) => this.#release(event));
    addEventListener("pointercancel", (event) => this.#release(event));
    // Turning to anything else ends a swap that was begun.
    for (const type of ["click", "focusin"]) {
      document.addEventListener(type, ({ target }) => {
        if (this.#grid.cellOf(target) < 0) this.#choose(undefined);
      });
    }
  }

  show(board: Board, goal: Board, marked: number[]): void {
    const isNew = !isSame(board, this.#grid.board);
    this.#grid.show(board, goal, marked);
    if (isNew) this.#choose(undefined);
  }

  #choose(chosen: number | undefined): void {
    clearTimeout(this.#letGoTimer);
    this.#chosen = chosen;
    this.#grid.cells.forEach((cell, at) => (cell.ariaPressed = String(at === chosen)));
  }

  #swap(one: number, other: number): void {
    const tiles = this.#grid.board.flat();
    const swapped = tiles.with(one, tiles[other]).with(other, tiles[one]);
    this.onChange(this.#grid.board.map((row) => swapped.splice(0, row.length)));
  }

  #click(event: MouseEvent): void {
    const at = this.#grid.cellOf(event.target);
    if (at < 0) return;
    this.#grid.setTabStop(at);
    if (this.#chosen === at) {
      this.#choose(undefined);
    } else if (this.#chosen !== undefined) {
      this.#swap(this.#chosen, at);
    } else {
      this.#choose(at);
      const isFromKeyboard = event.detail === 0;
      if (isFromKeyboard) return;
      this.#letGoTimer = setTimeout(() => this.#choose(undefined), MS_CHOSEN_BY_A_TAP);
    }
  }

  #key(event: KeyboardEvent): void {
    if (event.key === "Escape") this.#choose(undefined);
    const arrow = arrowOf(event);
    if (!arrow) return;
    event.preventDefault();
    const { board } = this.#grid;
    const from = this.#grid.placeOf(this.#grid.cellOf(event.target));
    const row = from.row + arrow.down;
    const col = from.col + arrow.across;
    if (board[row]?.[col] === undefined) return;
    const to = row * board[0].length + col;
    this.#grid.setTabStop(to);
    this.#grid.cells[to].focus();
  }

  #press(event: PointerEvent): void {
    const from = this.#grid.cellOf(event.target);
    if (from < 0 || event.pointerType !== "mouse" || event.button !== 0) return;
    this.#drag = { from, x: event.pageX, y: event.pageY, hasMoved: false };
  }

  #move(event: PointerEvent): void {
    if (!this.#drag) return;
    const x = event.pageX - this.#drag.x;
    const y = event.pageY - this.#drag.y;
    this.#drag.hasMoved ||= Math.hypot(x, y) >= LEAST_DRAG_PX;
    if (!this.#drag.hasMoved) return;
    const cell = this.#grid.cells[this.#drag.from];
    cell.classList.add("dragged");
    cell.style.setProperty("--drag", `${x}px ${y}px`);
  }

  #release(event: PointerEvent): void {
    if (!this.#drag) return;
    const { from, hasMoved } = this.#drag;
    this.#drag = undefined;
    this.#grid.cells[from].classList.remove("dragged");
    const to = this.#grid.cellOf(event.target);
    const isDropped = event.type === "pointerup" && hasMoved;
    if (isDropped && to >= 0 && to !== from) this.#swap(from, to);
  }
}
