// The start and the goal, and every way to change them.

import { find, onClick, write, type Phrase } from "./dom.js";
import { Editor } from "./editor.js";
import { answer, isSame, messageOf, sizeOf, type Board, type Pair } from "./library.js";

export type Side = keyof Pair;
const SIDES: Side[] = ["start", "goal"];

const box = (side: Side) => find<HTMLTextAreaElement>(`#${side}-text`);
const named = (goal: string, size: string) => answer("read", goal, size).board;

export class Puzzle {
  pair: Pair = { start: [[]], goal: [[]] };
  readonly editors = {
    start: new Editor(find("#start-board"), (board) => this.set("start", board)),
    goal: new Editor(find("#goal-board"), (board) => this.set("goal", board)),
  };
  #sizes = find<HTMLSelectElement>("#size");
  #names = find<HTMLSelectElement>("#goal-name");
  /** The last pair of each size, so that a change of size loses nothing. */
  #pairs = new Map<string, Pair>();

  constructor(private readonly onChange: () => void) {
    this.#sizes.append(
      ...answer("sizes").map((size) => new Option(size.replace("x", " × "), size)),
    );
    this.#sizes.addEventListener("change", () => this.#resize(this.#sizes.value));
    onClick("#shuffle", () => this.set("start", answer("deal", this.pair.goal, null)));
    onClick("#reverse", () => this.#change({ start: this.pair.goal, goal: this.pair.start }));
    this.#names.addEventListener("change", () => {
      this.set("goal", named(this.#names.value, this.#sizes.value));
    });
    for (const side of SIDES) {
      // Half of `1 2 3 0 4 5` is a 2x2 board, which must not decide how the whole is read.
      let size = "3x3";
      box(side).addEventListener("focus", () => (size = this.#sizes.value));
      box(side).addEventListener("input", () => this.#type(side, size));
    }
  }

  set(side: Side, board: Board): void {
    this.#change({ ...this.pair, [side]: board }, [side]);
  }

  /** Takes a link's boards. Text that is no board stays in its box, over the reason. */
  open(texts: Record<Side, string | null>): void {
    const faults = new Map<Side, Phrase>();
    const read = (side: Side, size: string) => {
      const text = texts[side];
      try {
        return text === null ? undefined : answer("read", text, size);
      } catch (error) {
        faults.set(side, () => messageOf(error));
      }
    };
    const first = read("start", "3x3");
    const start = first?.board;
    const size = start ? sizeOf(start) : "3x3";
    let goal = read("goal", size)?.board ?? first?.goal;
    if (start && goal && sizeOf(goal) !== size) {
      const other = sizeOf(goal);
      faults.set("goal", (words) => words.otherSize(size, other));
      goal = undefined;
    }
    goal ??= named("ordered", size);
    this.#show({ start: start ?? answer("deal", goal, null), goal }, SIDES);
    for (const [side, fault] of faults) {
      box(side).value = texts[side] ?? "";
      this.#remark(side, (words) => words.badLink(fault(words)), true);
    }
  }

  /** Text that was refused is read again, since it may only have lacked a size. */
  #resize(size: string): void {
    const refused = SIDES.filter((side) => box(side).getAttribute("aria-invalid") === "true");
    const others = SIDES.filter((side) => !refused.includes(side));
    this.#change(this.#pairOf(size), others);
    for (const side of refused) this.#type(side, size);
  }

  #type(side: Side, size: string): void {
    const text = box(side).value;
    let read;
    try {
      read = answer("read", text, size);
    } catch (error) {
      const isEmpty = text.trim() === "";
      return this.#remark(
        side,
        isEmpty ? null : (words) => words.badText(messageOf(error)),
        !isEmpty,
      );
    }
    const { board, goal, records } = read;
    const pair = goal ? { start: board, goal } : { ...this.#pairOf(sizeOf(board)), [side]: board };
    const other = side === "start" ? "goal" : "start";
    this.#change(pair, pair[other] === this.pair[other] ? [] : [other]);
    this.#remark(side, records > 1 ? (words) => words.firstOf(records) : null, false);
  }

  #pairOf(size: string): Pair {
    const goal = named("ordered", size);
    return this.#pairs.get(size) ?? { start: answer("deal", goal, null), goal };
  }

  #change(pair: Pair, respelled = SIDES): void {
    this.#show(pair, respelled);
    this.onChange();
  }

  /** Boxes that are not `respelled` keep what was typed in them. */
  #show(pair: Pair, respelled: Side[]): void {
    this.pair = pair;
    const size = sizeOf(pair.goal);
    this.#sizes.value = size;
    this.#pairs.set(size, pair);
    const isGoal = (name: string) => name !== "" && isSame(named(name, size), pair.goal);
    this.#names.value = [...this.#names.options].find(({ value }) => isGoal(value))?.value ?? "";
    find("#boards").classList.toggle("wide", pair.goal[0].length > 4);
    for (const side of SIDES) this.editors[side].show(pair[side], pair.goal);
    for (const side of respelled) {
      box(side).value = answer("spell", pair[side]);
      this.#remark(side, null, false);
    }
  }

  #remark(side: Side, phrase: Phrase | null, isError: boolean): void {
    write(find(`#${side}-remark`), phrase);
    find(`#${side}-remark`).classList.toggle("error", isError);
    box(side).setAttribute("aria-invalid", String(isError));
  }
}
