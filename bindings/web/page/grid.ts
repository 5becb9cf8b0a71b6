// Draws a board. Its cells stay in reading order, and a tile glides from the cell that it had.

import { isSame, sizeOf, type Board } from "./library.js";
import { words } from "./words.js";

const GLIDE = { duration: 170, easing: "cubic-bezier(0.2, 0.8, 0.3, 1)" };
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** More columns than this are too narrow for a finger on a phone, so they scroll sideways. */
const MOST_COLS_FITTED = 10;

export class Grid {
  board: Board = [[]];
  cells: HTMLElement[] = [];

  /** A grid of `span` is one picture to a screen reader. */
  constructor(
    readonly element: HTMLElement,
    private readonly cellTag: "button" | "span",
  ) {}

  /** Tiles that stand as in `goal` are coloured. A cell of -1 is not filled in yet. */
  show(board: Board, goal: Board, marked: number[]): void {
    const isResized = sizeOf(board) !== sizeOf(this.board);
    if (isResized) this.#resize(board);
    const [before, wanted, cols] = [this.board.flat(), goal.flat(), board[0].length];
    const glides = !isResized && !reducedMotion.matches && !isSame(board, this.board);
    // Cells are square. One is measured before any is written, or each would lay the page out again.
    const pitch = glides ? this.cells[0].offsetWidth : 0;
    this.board = board;
    board.flat().forEach((tile, at) => {
      const cell = this.cells[at];
      const face = cell.children[0];
      face.textContent = tile > 0 ? String(tile) : "";
      cell.dataset.tile = String(tile);
      cell.classList.toggle("home", tile === wanted[at]);
      cell.classList.toggle("marked", marked.includes(tile));
      if (this.cellTag === "button") {
        cell.ariaLabel = words.cell(tile, Math.floor(at / cols) + 1, (at % cols) + 1);
      }
      const from = before.indexOf(tile);
      if (!glides || tile <= 0 || from < 0 || from === at) return;
      const [down, across] = [
        Math.floor(from / cols) - Math.floor(at / cols),
        (from % cols) - (at % cols),
      ];
      face.animate({ translate: [`${across * pitch}px ${down * pitch}px`, "0 0"] }, GLIDE);
    });
    if (this.cellTag === "span") this.element.ariaLabel = words.board(board);
    if (cols > MOST_COLS_FITTED && marked.length === 1) {
      const { offsetLeft } = this.cells[board.flat().indexOf(marked[0])];
      this.element.scrollLeft = offsetLeft - this.element.clientWidth / 2;
    }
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
    this.element.classList.toggle("long", board[0].length > MOST_COLS_FITTED);
    if (this.cellTag === "button") this.setTabStop(0);
  }
}
