// A board whose cells swap: by choosing two with taps or keys, or by a drag with a mouse.
// A finger's drag is left to scroll the page.

import { arrowOf } from "./dom.js";
import { Grid } from "./grid.js";
import { isSame, type Board } from "./library.js";

/** A press that moves less than this is a click. */
const LEAST_DRAG_PX = 6;

export class Editor {
  private readonly grid: Grid;
  #chosen = -1;
  #drag?: { from: number; x: number; y: number; hasMoved: boolean };

  constructor(
    element: HTMLElement,
    private readonly onChange: (board: Board) => void,
  ) {
    this.grid = new Grid(element, "button");
    element.addEventListener("click", (event) => this.#click(event));
    element.addEventListener("keydown", (event) => this.#key(event));
    element.addEventListener("pointerdown", (event) => this.#press(event));
    addEventListener("pointermove", (event) => this.#move(event));
    addEventListener("pointerup", (event) => this.#release(event));
    addEventListener("pointercancel", (event) => this.#release(event));
  }

  show(board: Board, goal: Board, marked: number[]): void {
    const isNew = !isSame(board, this.grid.board);
    this.grid.show(board, goal, marked);
    if (isNew) this.#choose(-1);
  }

  #choose(chosen: number): void {
    this.#chosen = chosen;
    this.grid.cells.forEach((cell, at) => cell.setAttribute("aria-pressed", String(at === chosen)));
  }

  #swap(one: number, other: number): void {
    const cells = this.grid.board.flat();
    [cells[one], cells[other]] = [cells[other], cells[one]];
    this.onChange(this.grid.board.map((row) => cells.splice(0, row.length)));
  }

  #click(event: MouseEvent): void {
    const at = this.grid.cellOf(event.target);
    if (at < 0) return;
    this.grid.setTabStop(at);
    if (this.#chosen < 0) this.#choose(at);
    else if (this.#chosen === at) this.#choose(-1);
    else this.#swap(this.#chosen, at);
  }

  #key(event: KeyboardEvent): void {
    if (event.key === "Escape") this.#choose(-1);
    const arrow = arrowOf(event);
    if (!arrow) return;
    event.preventDefault();
    const [at, cols] = [this.grid.cellOf(event.target), this.grid.board[0].length];
    const [row, col] = [Math.floor(at / cols) + arrow[0], (at % cols) + arrow[1]];
    if (this.grid.board[row]?.[col] === undefined) return;
    this.grid.setTabStop(row * cols + col);
    this.grid.cells[row * cols + col].focus();
  }

  #press(event: PointerEvent): void {
    const from = this.grid.cellOf(event.target);
    if (from < 0 || event.pointerType !== "mouse" || event.button !== 0) return;
    this.#drag = { from, x: event.pageX, y: event.pageY, hasMoved: false };
  }

  #move(event: PointerEvent): void {
    if (!this.#drag) return;
    const [x, y] = [event.pageX - this.#drag.x, event.pageY - this.#drag.y];
    this.#drag.hasMoved ||= Math.hypot(x, y) >= LEAST_DRAG_PX;
    if (!this.#drag.hasMoved) return;
    const cell = this.grid.cells[this.#drag.from];
    cell.classList.add("dragged");
    cell.style.setProperty("--drag", `${x}px ${y}px`);
  }

  #release(event: PointerEvent): void {
    if (!this.#drag) return;
    const { from, hasMoved } = this.#drag;
    this.#drag = undefined;
    const to = this.grid.cellOf(event.target);
    this.grid.cells[from].classList.remove("dragged");
    if (event.type === "pointerup" && hasMoved && to >= 0 && to !== from) this.#swap(from, to);
  }
}
