// Draws a board. Its cells stay in reading order, and a tile glides from the cell that it had.

import { label } from "./dom.js";
import { sizeOf, type Board } from "./library.js";

const GLIDE = { duration: 170, easing: "cubic-bezier(0.2, 0.8, 0.3, 1)" };
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** The rows down and the columns across that each arrow key goes. */
export const ARROWS: Partial<Record<string, [number, number]>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export class Grid {
  board: Board = [[]];
  cells: HTMLElement[] = [];

  /** A grid of `span` is one picture to a screen reader. */
  constructor(
    readonly element: HTMLElement,
    private readonly cellTag: "button" | "span",
  ) {}

  /** Tiles that stand as in `goal` are coloured. */
  show(board: Board, goal: Board): void {
    const isResized = sizeOf(board) !== sizeOf(this.board);
    if (isResized) this.#resize(board);
    const [before, wanted, cols] = [this.board.flat(), goal.flat(), board[0].length];
    this.board = board;
    board.flat().forEach((tile, at) => {
      const cell = this.cells[at];
      const face = cell.children[0];
      face.textContent = tile ? String(tile) : "";
      cell.dataset.tile = String(tile);
      cell.classList.toggle("home", tile === wanted[at]);
      if (this.cellTag === "button") {
        label(cell, (words) => words.cell(tile, Math.floor(at / cols) + 1, (at % cols) + 1));
      }
      if (isResized || tile === before[at]) return;
      for (const animation of face.getAnimations()) animation.cancel();
      if (tile === 0 || reducedMotion.matches) return;
      const from = this.cells[before.indexOf(tile)];
      const offset = `${from.offsetLeft - cell.offsetLeft}px ${from.offsetTop - cell.offsetTop}px`;
      face.animate({ translate: [offset, "0 0"] }, GLIDE);
    });
    if (this.cellTag === "span") label(this.element, (words) => words.board(board));
    this.mark([]);
  }

  mark(tiles: number[]): void {
    const marked = this.board.flat().map((tile) => tiles.includes(tile));
    this.cells.forEach((cell, at) => cell.classList.toggle("marked", marked[at]));
  }

  /** The index of the cell that holds this element, or -1. */
  cellOf(target: EventTarget | null): number {
    return this.cells.findIndex((cell) => target instanceof Node && cell.contains(target));
  }

  /** Makes one cell the board's only stop for the Tab key. */
  setTabStop(stop: number): void {
    this.cells.forEach((cell, at) => (cell.tabIndex = at === stop ? 0 : -1));
  }

  #resize(board: Board): void {
    this.cells = board.flat().map(() => {
      const cell = document.createElement(this.cellTag);
      cell.className = "cell";
      cell.append(document.createElement("span"));
      return cell;
    });
    this.element.replaceChildren(...this.cells);
    this.element.style.setProperty("--rows", String(board.length));
    this.element.style.setProperty("--cols", String(board[0].length));
    if (this.cellTag === "button") this.setTabStop(0);
  }
}
