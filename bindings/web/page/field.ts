// The box in which a board is typed or pasted.

import { find, write } from "./dom.js";
import { answer, sizeOf, type Board, type Side } from "./library.js";
import { pairOfSize, withBoards, type Draft, type State } from "./state.js";
import type { Store } from "./store.js";
import { words } from "./words.js";

export class Field {
  #box: HTMLTextAreaElement;
  /**
   * The state before this spell of typing first made a board. Each later board replaces that one, so
   * that `1 2 3 4/5 6 7 8/9 10 11 0` on the way to a 4x4 board leaves no trace.
   */
  #before?: State;

  constructor(
    private readonly store: Store,
    private readonly side: Side,
  ) {
    const box = (this.#box = find(`#${side}-text`));
    // A whole board that is pasted replaces the text. After it, the two would read as a pair.
    box.addEventListener("beforeinput", (event) => {
      const text = event.data ?? event.dataTransfer?.getData("text/plain");
      if (text && event.cancelable && this.#takeWhole(text, sizeOf(store.state.goal))) {
        event.preventDefault();
      }
    });
    box.addEventListener("input", () => this.#take(box.value, false));
    box.addEventListener("blur", () => {
      // A box that is left empty shows its board again.
      if (box.value.trim() === "") store.amend({ drafts: withDraft(store.state, side) });
      else if (this.#draft?.status === "pending") this.#take(box.value, true);
      this.#before = undefined;
    });
  }

  /** Takes text that was refused, if it is a board of this size. */
  retry(size: string): boolean {
    return this.#draft?.status === "refused" && this.#takeWhole(this.#draft.text, size);
  }

  draw(): void {
    const { side } = this;
    const text = this.#draft?.text ?? spell(this.store.state[side]);
    if (this.#box.value !== text) this.#box.value = text;
    if (!this.#draft) this.#before = undefined;
    const isRefused = this.#draft?.status === "refused";
    this.#box.ariaInvalid = String(isRefused);
    write(`#${side}-remark`, this.#draft?.remark?.(words) ?? "");
    find(`#${side}-remark`).classList.toggle("error", isRefused);
  }

  get #draft(): Draft | undefined {
    return this.store.state.drafts[this.side];
  }

  #takeWhole(text: string, size: string): boolean {
    if ("flaw" in answer("read", text, size)) return false;
    this.#before = undefined;
    this.#take(text.replaceAll("\r\n", "\n"), true, size);
    this.#before = undefined;
    return true;
  }

  #take(text: string, isFinished: boolean, size?: string): void {
    const { store, side } = this;
    const before = this.#before ?? store.state;
    const keep = (status: Draft["status"], remark?: Draft["remark"]) =>
      store.amend({ drafts: withDraft(store.state, side, { text, status, remark }) });
    if (text.trim() === "") return keep("pending");
    const reading = answer("read", text, size ?? sizeOf(before.goal));
    if ("flaw" in reading) return keep("refused", (words) => words.badText(reading));
    const { board, goal, records } = reading;
    // `1230` is a 2x2 board, but is more likely the beginning of `123046758`.
    if (!isFinished && board.flat().length < before.goal.flat().length) {
      return keep("pending", (words) => words.smaller(sizeOf(board)));
    }
    const pair = goal
      ? { start: board, goal }
      : { ...pairOfSize(before, sizeOf(board)), [side]: board };
    const remark: Draft["remark"] = records > 1 ? (words) => words.firstOf(records) : undefined;
    const next = {
      ...withBoards(before, pair),
      drafts: { [side]: { text, status: "taken", remark } },
    };
    if (this.#before) return store.amend(next);
    if (store.change(next)) this.#before = before;
  }
}

/** A box breaks its lines at spaces, so those stand only between rows, unless a row is too long. */
function spell(board: Board): string {
  return board.map((row) => row.join(row.length > 4 ? " " : ",")).join("; ");
}

function withDraft(state: State, side: Side, draft?: Draft): State["drafts"] {
  const drafts = { ...state.drafts, [side]: draft };
  if (!draft) delete drafts[side];
  return drafts;
}
