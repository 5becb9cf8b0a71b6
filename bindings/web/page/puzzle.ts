// The start and the goal, and the controls that change them.

import { find, findAll, onClick } from "./dom.js";
import { Editor } from "./editor.js";
import { Field } from "./field.js";
import { Keypad } from "./keypad.js";
import { answer, named, SIDES, sizeOf, type Obstacle, type Pair } from "./library.js";
import { goalName, pairOfSize, withBoards } from "./state.js";
import type { Store } from "./store.js";
import { words } from "./words.js";

export class Puzzle {
  #sizes = find<HTMLSelectElement>("#size");
  #groups = findAll<HTMLOptGroupElement>("#size optgroup");
  #names = find<HTMLSelectElement>("#goal-name");
  #sides;

  constructor(private readonly store: Store) {
    const set = (boards: Partial<Pair>) => store.change(withBoards(store.state, boards));
    const keypad = new Keypad();
    this.#sides = SIDES.map((side) => {
      onClick(`#${side}-tap`, () =>
        keypad.open(store.state.goal, (board) => set({ [side]: board })),
      );
      const editor = new Editor(find(`#${side}-board`), (board) => set({ [side]: board }));
      return { side, editor, field: new Field(store, side) };
    });
    for (const size of answer("sizes")) {
      const [rows, cols] = size.split("x");
      this.#groups[rows === cols ? 0 : 1].append(new Option(`${rows} × ${cols}`, size));
    }
    this.#sizes.addEventListener("change", () => {
      // Text that was refused may only have lacked a size.
      const size = this.#sizes.value;
      if (!this.#sides.some(({ field }) => field.retry(size))) set(pairOfSize(store.state, size));
    });
    this.#names.addEventListener("change", () => {
      set({ goal: named(this.#names.value, sizeOf(store.state.goal)) });
    });
    onClick("#shuffle", () => set({ start: answer("shuffle", store.state.goal) }));
    onClick("#reverse", () => set({ start: store.state.goal, goal: store.state.start }));
  }

  draw(obstacle: Obstacle | null): void {
    const { state } = this.store;
    // Setting a menu, even to what it has, would disturb one that is open.
    if (this.#sizes.value !== sizeOf(state.goal)) this.#sizes.value = sizeOf(state.goal);
    if (this.#names.value !== goalName(state.goal)) this.#names.value = goalName(state.goal);
    [words.squares, words.rectangles].forEach((label, at) => {
      if (this.#groups[at].label !== label) this.#groups[at].label = label;
    });
    find("#boards").style.setProperty("--cols", String(state.goal[0].length));
    for (const { side, editor, field } of this.#sides) {
      editor.show(state[side], state.goal, side === "start" && obstacle ? obstacle.tiles : []);
      field.draw();
    }
  }
}
