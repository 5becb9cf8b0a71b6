// The start and the goal, and the controls that change them.

import { enable, find, findAll, isInView, onClick } from "./dom.js";
import { Editor } from "./editor.js";
import { Field } from "./field.js";
import { Keypad } from "./keypad.js";
import { answer, namedGoal, SIDES, sizeOf, type Board, type Pair, type Side } from "./library.js";
import { boardsOf, goalName, isSettled, pendingDraft, withBoards } from "./state.js";
import type { Store } from "./store.js";
import type { Verdict } from "./verdict.js";
import { words } from "./words.js";

export class Puzzle {
  #sizeMenu = find<HTMLSelectElement>("#size");
  #sizeGroups = findAll<HTMLOptGroupElement>("#size optgroup");
  #goalMenu = find<HTMLSelectElement>("#goal-name");
  #sides: { side: Side; editor: Editor; field: Field }[];

  constructor(private readonly store: Store) {
    this.#sides = SIDES.map((side) => ({
      side,
      editor: new Editor(find(`#${side}-board`), (board) => this.#set({ [side]: board })),
      field: new Field(store, side),
    }));

    const keypad = new Keypad();
    onClick("#start-tap", () => {
      keypad.open(words.tapStart, store.state.goal, (start) => this.#takeTappedStart(start));
    });
    onClick("#goal-tap", () => {
      keypad.open(words.tapGoal, store.state.goal, (goal) => this.#set({ goal }));
    });

    const [squares, rectangles] = this.#sizeGroups;
    for (const size of answer("sizes")) {
      const [rows, cols] = size.split("x");
      const group = rows === cols ? squares : rectangles;
      group.append(new Option(`${rows} × ${cols}`, size));
    }
    this.#sizeMenu.addEventListener("change", () => this.#resize(this.#sizeMenu.value));
    this.#goalMenu.addEventListener("change", () => {
      this.#set({ goal: namedGoal(this.#goalMenu.value, sizeOf(store.state.goal)) });
    });

    onClick("#shuffle", () => {
      this.#set({ start: answer("shuffle", store.state.goal, store.state.start) });
    });
    onClick("#reverse", () => this.#set({ start: store.state.goal, goal: store.state.start }));
    onClick("#undo-edit", () => store.goBack());
    onClick("#edit", () => {
      find("#puzzle").focus({ preventScroll: true });
      find("#puzzle").scrollIntoView();
    });
  }

  draw(verdict: Verdict): void {
    const { state } = this.store;
    // Setting a menu, even to what it has, would disturb one that is open.
    const size = sizeOf(state.goal);
    if (this.#sizeMenu.value !== size) this.#sizeMenu.value = size;
    const name = goalName(state.goal) ?? "";
    if (this.#goalMenu.value !== name) this.#goalMenu.value = name;
    [words.squares, words.rectangles].forEach((label, at) => {
      if (this.#sizeGroups[at].label !== label) this.#sizeGroups[at].label = label;
    });

    enable("#undo-edit", this.store.canGoBack);
    enable("#reverse", isSettled(state));
    find("#boards").style.setProperty("--cols", String(state.goal[0].length));
    const tilesToSwap = verdict.kind === "unsolvable" ? verdict.obstacle.tiles : [];
    for (const { side, editor, field } of this.#sides) {
      editor.show(state[side], state.goal, side === "start" ? tilesToSwap : []);
      field.draw();
    }
  }

  #set(boards: Partial<Pair>): void {
    this.store.change(withBoards(this.store.state, boards));
  }

  /** Text such as `412503` may only have lacked a size. It is taken if it fits the new one. */
  #resize(size: string): void {
    const { state } = this.store;
    const boards: Partial<Pair> = {};
    for (const side of SIDES) {
      const reading = answer("read", pendingDraft(state, side)?.text ?? "", size);
      const fits = "board" in reading && sizeOf(reading.board) === size;
      if (fits) Object.assign(boards, boardsOf(reading, side));
    }
    this.store.change(withBoards(state, boards, size));
  }

  /** Whoever copies a real puzzle wants its first step next, which on a phone is further up. */
  #takeTappedStart(start: Board): void {
    this.#set({ start });
    if (isInView(find("#stage"))) return;
    find("#stage").focus({ preventScroll: true });
    scrollTo(0, 0);
  }
}
