// A dialog in which a board is copied from a real puzzle, by tapping its tiles in order.

import { enable, find, onClick, write } from "./dom.js";
import { Grid } from "./grid.js";
import type { Board } from "./library.js";
import { words } from "./words.js";

export class Keypad {
  #dialog = find<HTMLDialogElement>("#keypad");
  #grid = new Grid(find("#keypad-board"), "span");
  #keys: HTMLButtonElement[] = [];
  #tapped: number[] = [];
  #shape: Board = [[]];
  #onDone?: (board: Board) => void;

  constructor() {
    onClick("#erase", () => this.#show(this.#tapped.slice(0, -1)));
    onClick("#cancel", () => this.#dialog.close());
    // Back may change the size under it.
    addEventListener("popstate", () => this.#dialog.close());
  }

  /** Asks for a board of the same size as `shape`. */
  open(shape: Board, onDone: (board: Board) => void): void {
    [this.#shape, this.#onDone] = [shape, onDone];
    this.#keys = shape.flat().map((_, tile) => {
      const key = document.createElement("button");
      key.textContent = tile ? String(tile) : words.blankKey;
      key.onclick = () => this.#tap(tile);
      return key;
    });
    find("#keys").replaceChildren(...this.#keys.slice(1), this.#keys[0]);
    this.#show([]);
    this.#dialog.showModal();
  }

  #tap(tile: number): void {
    if (this.#tapped.includes(tile)) return;
    this.#show([...this.#tapped, tile]);
    if (this.#tapped.length < this.#keys.length) return;
    this.#dialog.close();
    this.#onDone?.(this.#grid.board);
  }

  #show(tapped: number[]): void {
    this.#tapped = tapped;
    const cols = this.#shape[0].length;
    const board = this.#shape.map((cells, row) =>
      cells.map((_, col) => tapped[row * cols + col] ?? -1),
    );
    this.#grid.show(board, [[]], tapped.slice(-1));
    this.#keys.forEach((key, tile) => (key.ariaDisabled = String(tapped.includes(tile))));
    enable("#erase", tapped.length > 0);
    write(
      "#keypad-place",
      words.place(Math.floor(tapped.length / cols) + 1, (tapped.length % cols) + 1),
    );
  }
}
