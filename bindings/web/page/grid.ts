// Draws a board. Its cells stay in reading order, and a tile glides from the cell that it had.

import { isSame, sizeOf, type Board } from "./library.js";
import { words } from "./words.js";

/** A cell of a board that is still being entered. */
export const UNFILLED = -1;

/** With more columns or rows than these, cells would be too small on a phone, so the board scrolls. */
const MOST_COLS_FITTED = 10;
const MOST_ROWS_FITTED = 8;

const GLIDE = { duration: 170, easing: "cubic-bezier(0.2, 0.8, 0.3, 1)" };
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Grid {
  board: Board = [[]];
  cells: HTMLElement[] = [];
  #revealed?: HTMLElement;

  /** A grid of `span` is one picture to a screen reader. */
  constructor(
    readonly element: HTMLElement,
    private readonly cellTag: "button" | "span",
  ) {}

  /** Tiles that are in their goal cell get one colour, and the `marked` ones another. */
  show(board: Board, goal: Board, marked: number[]): void {
    const before = this.board;
    this.board = board;
    if (sizeOf(board) !== sizeOf(before)) this.#makeCells();
    else if (!isSame(board, before) && !reducedMotion.matches) this.#glideFrom(before);

    const goalTiles = goal.flat();
    board.flat().forEach((tile, at) => {
      const cell = this.cells[at];
      cell.children[0].textContent = tile > 0 ? String(tile) : "";
      cell.dataset.tile = String(tile);
      cell.classList.toggle("placed", tile === goalTiles[at]);
      cell.classList.toggle("marked", marked.includes(tile));
      if (this.cellTag === "button") {
        const { row, col } = this.placeOf(at);
        cell.ariaLabel = words.cell(tile, row + 1, col + 1);
      }
    });
    if (this.cellTag === "span") this.element.ariaLabel = words.board(board);
  }

  /** If the board scrolls and this tile is near its edge or past it, brings the tile to the middle. */
  reveal(tile: number): void {
    const cell = this.cells[this.board.flat().indexOf(tile)] as HTMLElement | undefined;
    if (!cell || cell === this.#revealed || !this.element.matches(".wide, .tall")) return;
    this.#revealed = cell;
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.element;
    this.element.scrollTo(
      scrollToShow(cell.offsetLeft, cell.offsetWidth, scrollLeft, clientWidth),
      scrollToShow(cell.offsetTop, cell.offsetHeight, scrollTop, clientHeight),
    );
  }

  /** The index of the cell that holds this element, or -1. */
  cellOf(target: EventTarget | null): number {
    return this.cells.findIndex((cell) => target instanceof Node && cell.contains(target));
  }

  placeOf(at: number): { row: number; col: number } {
    const cols = this.board[0].length;
    return { row: Math.floor(at / cols), col: at % cols };
  }

  /** Makes one cell the board's only stop for the Tab key. */
  setTabStop(stop: number): void {
    this.cells.forEach((cell, at) => (cell.tabIndex = at === stop ? 0 : -1));
  }

  #glideFrom(before: Board): void {
    // Cells are square, so one measure serves both directions.
    const pitch = this.cells[0].offsetWidth;
    const tilesBefore = before.flat();
    this.board.flat().forEach((tile, at) => {
      const atBefore = tilesBefore.indexOf(tile);
      if (tile <= 0 || atBefore < 0 || atBefore === at) return;
      const from = this.placeOf(atBefore);
      const to = this.placeOf(at);
      const offset = `${(from.col - to.col) * pitch}px ${(from.row - to.row) * pitch}px`;
      this.cells[at].children[0].animate({ translate: [offset, "0 0"] }, GLIDE);
    });
  }

  #makeCells(): void {
    const rows = this.board.length;
    const cols = this.board[0].length;
    this.cells = this.board.flat().map(() => {
      const cell = document.createElement(this.cellTag);
      cell.className = "cell";
      cell.append(document.createElement("span"));
      return cell;
    });
    this.element.replaceChildren(...this.cells);
    this.element.style.setProperty("--rows", String(rows));
    this.element.style.setProperty("--cols", String(cols));
    this.element.classList.toggle("wide", cols > MOST_COLS_FITTED);
    this.element.classList.toggle("tall", rows > MOST_ROWS_FITTED);
    if (this.cellTag === "button") this.setTabStop(0);
  }
}

/** Along one axis, the scroll position that shows a cell and its neighbours. */
function scrollToShow(cellAt: number, cellSize: number, scroll: number, viewSize: number): number {
  const isShown = cellAt - cellSize >= scroll && cellAt + 2 * cellSize <= scroll + viewSize;
  return isShown ? scroll : cellAt + cellSize / 2 - viewSize / 2;
}
