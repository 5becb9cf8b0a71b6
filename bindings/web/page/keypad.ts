// A dialog in which a board is copied from a real puzzle, by tapping or typing its tiles in order.

import { enable, find, onClick, write } from "./dom.js";
import { Grid, UNFILLED } from "./grid.js";
import type { Board } from "./library.js";
import { words } from "./words.js";

export class Keypad {
  #dialog = find<HTMLDialogElement>("#keypad");
  #grid = new Grid(find("#keypad-board"), "span");
  /** The key of each tile, with the blank's first. */
  #keys: HTMLButtonElement[] = [];
  #entered: number[] = [];
  /** Digits that could still become more than one tile, as `1` can become 1 or 12. */
  #digits = "";
  #shape: Board = [[]];
  #onDone?: (board: Board) => void;

  constructor() {
    onClick("#erase", () => this.#erase());
    onClick("#cancel", () => this.#dialog.close());
    this.#dialog.addEventListener("keydown", (event) => {
      const isShortcut = event.altKey || event.ctrlKey || event.metaKey;
      if (!isShortcut && this.#takeKey(event.key)) event.preventDefault();
    });
    // Back may change the size under it.
    addEventListener("popstate", () => this.#dialog.close());
  }

  /** Asks for a board of the same size as `shape`. */
  open(title: string, shape: Board, onDone: (board: Board) => void): void {
    this.#shape = shape;
    this.#onDone = onDone;
    this.#keys = shape.flat().map((_, tile) => {
      const key = document.createElement("button");
      key.textContent = tile === 0 ? words.blankKey : String(tile);
      key.addEventListener("click", () => this.#enter(tile));
      return key;
    });
    const [blankKey, ...tileKeys] = this.#keys;
    find("#keys").replaceChildren(...tileKeys, blankKey);
    write("#keypad-title", title);
    this.#dialog.showModal();
    this.#show([], "");
  }

  /** Returns false for a key that means nothing here. */
  #takeKey(key: string): boolean {
    const endsNumber = this.#digits !== "" && [" ", ",", "/", "Enter"].includes(key);
    if (/^\d$/.test(key)) this.#typeDigit(key);
    else if (endsNumber) this.#enter(Number(this.#digits));
    else if (key === "Backspace") this.#erase();
    else return false;
    return true;
  }

  #typeDigit(digit: string): void {
    // A space after the number must not press a key that was clicked earlier.
    this.#grid.element.focus({ preventScroll: true });
    const digits = this.#digits + digit;
    const unused = [...this.#keys.keys()].filter((tile) => !this.#entered.includes(tile));
    const matches = unused.filter((tile) => String(tile).startsWith(digits));
    if (matches.length === 1 && String(matches[0]) === digits) this.#enter(matches[0]);
    else if (matches.length > 0) this.#show(this.#entered, digits);
  }

  #enter(tile: number): void {
    if (this.#entered.includes(tile)) return this.#show(this.#entered, "");
    this.#show([...this.#entered, tile], "");
    if (this.#entered.length < this.#keys.length) return;
    this.#dialog.close();
    this.#onDone?.(this.#grid.board);
  }

  #erase(): void {
    this.#show(this.#digits === "" ? this.#entered.slice(0, -1) : this.#entered, "");
  }

  #show(entered: number[], digits: string): void {
    this.#entered = entered;
    this.#digits = digits;
    const cols = this.#shape[0].length;
    const board = this.#shape.map((cells, row) =>
      cells.map((_, col) => entered[row * cols + col] ?? UNFILLED),
    );
    this.#grid.show(board, [[]], entered.slice(-1));
    // The first cell that is unfilled is the next.
    this.#grid.reveal(UNFILLED);
    this.#grid.cells.at(entered.length)?.firstElementChild?.replaceChildren(digits);
    this.#keys.forEach((key, tile) => (key.ariaDisabled = String(entered.includes(tile))));
    enable("#erase", entered.length > 0 || digits !== "");
    const { row, col } = this.#grid.placeOf(entered.length);
    write("#keypad-place", words.place(row + 1, col + 1));
  }
}
