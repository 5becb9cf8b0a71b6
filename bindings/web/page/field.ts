// The box in which a board is typed or pasted.
//
// Typing may be unfinished: `1 3 5/2 4 6` is a 2x3 board, and also the beginning of a 3x3 one. So
// typed text sets only its own board, and changes the size only on Enter. A paste is finished, so
// it takes effect at once, and may be a pair.

import { find, write } from "./dom.js";
import { cellCount, sizeOf, type Board, type Reading, type Side } from "./library.js";
import { boardsOf, changedSides, pendingDraft, readDraft, withBoards } from "./state.js";
import type { Draft } from "./state.js";
import type { Store } from "./store.js";
import { words } from "./words.js";

/** The smallest board is 2x2. */
const FEWEST_CELLS = 4;

export class Field {
  #box: HTMLTextAreaElement;

  constructor(
    private readonly store: Store,
    private readonly side: Side,
  ) {
    this.#box = find(`#${side}-text`);
    this.#box.addEventListener("beforeinput", (event) => {
      if (!event.cancelable) return;
      // A phone's keyboard pastes by inserting text, with no `paste` event.
      const inserted = event.data ?? event.dataTransfer?.getData("text/plain") ?? "";
      const isTaken = event.inputType === "insertLineBreak" ? this.#enter() : this.#paste(inserted);
      if (isTaken) event.preventDefault();
    });
    this.#box.addEventListener("input", () => this.#type(this.#box.value));
    this.#box.addEventListener("blur", () => {
      // A box that is left empty shows its board again.
      if (this.#box.value.trim() === "") this.#keep(undefined);
    });
  }

  draw(): void {
    const { state } = this.store;
    const text = state.drafts[this.side]?.text ?? spell(state[this.side]);
    if (this.#box.value !== text) this.#box.value = text;
    const { remark, isError } = this.#remark();
    this.#box.ariaInvalid = String(isError);
    write(`#${this.side}-remark`, remark);
    find(`#${this.side}-remark`).classList.toggle("error", isError);
  }

  get #size(): string {
    return sizeOf(this.store.state.goal);
  }

  get #cols(): number {
    return this.store.state.goal[0].length;
  }

  #type(text: string): void {
    const draft = readDraft(text, this.#size);
    const { reading } = draft;
    const fits = "board" in reading && sizeOf(reading.board) === this.#size;
    if (fits && !this.#changesOtherBoard(reading)) this.#take(text, reading);
    else this.#keep(draft);
  }

  /** Takes a board of another size. Returns false if this Enter should begin a new line instead. */
  #enter(): boolean {
    const draft = pendingDraft(this.store.state, this.side);
    if (!draft || "error" in draft.reading || this.#changesOtherBoard(draft.reading)) return false;
    // Lines that are each one row of the chosen size are a grid that is still being typed.
    const lines = draft.text.split("\n").length;
    const isUnfinishedGrid = cellCount(draft.reading.board) === lines * this.#cols;
    if (isUnfinishedGrid) return false;
    this.#take(draft.text, draft.reading);
    return true;
  }

  /**
   * Replaces the text with a pasted board, good or bad. Spliced into the old text, a good one would
   * make a pair, and a bad one would get the wrong tile blamed. Returns false for a keystroke, or
   * for a piece of a board such as one row.
   */
  #paste(text: string): boolean {
    if (text.length < FEWEST_CELLS) return false;
    const draft = readDraft(text.replaceAll("\r\n", "\n"), this.#size);
    if ("board" in draft.reading) {
      this.#take(draft.text, draft.reading);
      return true;
    }
    const looksLikeBoard = cellsIn(text) >= FEWEST_CELLS && cellsIn(text) !== this.#cols;
    if (looksLikeBoard) this.#keep(draft);
    return looksLikeBoard;
  }

  #changesOtherBoard(reading: Reading): boolean {
    const changed = changedSides(this.store.state, boardsOf(reading, this.side));
    return changed.some((side) => side !== this.side);
  }

  #take(text: string, reading: Reading): void {
    const next = withBoards(this.store.state, boardsOf(reading, this.side));
    this.store.change({ ...next, drafts: { ...next.drafts, [this.side]: { text, reading } } });
  }

  #keep(draft: Draft | undefined): void {
    this.store.amend({ drafts: { ...this.store.state.drafts, [this.side]: draft } });
  }

  #remark(): { remark: string; isError: boolean } {
    const { state } = this.store;
    const draft = state.drafts[this.side];
    if (!draft || draft.text.trim() === "") return { remark: "", isError: false };
    const { reading } = draft;
    if ("error" in reading) return { remark: words.badText(reading), isError: true };
    if (!pendingDraft(state, this.side)) {
      return { remark: reading.records > 1 ? words.firstOf(reading.records) : "", isError: false };
    }
    if (this.#changesOtherBoard(reading)) return { remark: words.oneBoard, isError: true };
    return { remark: words.pressEnter(sizeOf(reading.board)), isError: false };
  }
}

/** About how many cells a text holds. Three digits or more in a row are packed cells. */
function cellsIn(text: string): number {
  return text.normalize("NFKC").match(/\b\d\d\b|\d/g)?.length ?? 0;
}

/** A box wraps its text at spaces, so those stand only between rows, unless a row is too long. */
function spell(board: Board): string {
  return board.map((row) => row.join(row.length > 4 ? " " : ",")).join("; ");
}
