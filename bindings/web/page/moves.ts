// Spells out a solution in each notation, and marks the move to make.

import { copyOnClick, find } from "./dom.js";
import type { Notation, Solution } from "./library.js";

const NOTATIONS: Notation[] = ["blank", "tile", "numbers"];

export class MoveLists {
  #solution?: Solution;

  constructor() {
    for (const notation of NOTATIONS) {
      copyOnClick(`#copy-${notation}`, () => this.#solution?.moves[notation] ?? "");
    }
  }

  show(solution: Solution | undefined, step: number): void {
    find("#spellings").hidden = !solution?.steps.length;
    for (const notation of NOTATIONS) {
      const list = find(`#moves-${notation}`);
      if (solution !== this.#solution) fill(list, solution?.moves[notation] ?? "");
      mark(list, step);
    }
    this.#solution = solution;
  }
}

/** Gives each move an element. A move is a number or a letter, and spaces stay plain text. */
function fill(list: HTMLElement, moves: string): void {
  const parts = moves.match(/\d+|./g) ?? [];
  const nodes = parts.map((part) => {
    if (part === " ") return part;
    const move = document.createElement("span");
    move.textContent = part;
    return move;
  });
  list.replaceChildren(...nodes);
}

function mark(list: HTMLElement, step: number): void {
  const marked = list.querySelector(".now");
  const move = list.children.item(step) as HTMLElement | null;
  if (move === marked) return;
  marked?.classList.remove("now");
  if (!move) return;
  move.classList.add("now");
  // `scrollIntoView` would move the page too.
  list.scrollTop = move.offsetTop - move.offsetHeight * 1.5;
}
