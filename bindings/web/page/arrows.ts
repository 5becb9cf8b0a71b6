// The arrow keys.

import { isInView } from "./dom.js";

export interface Arrow {
  down: number;
  across: number;
}

/** A board that the arrow keys drive. */
export interface ArrowTarget {
  readonly boardElement: HTMLElement;
  /** Returns false to leave the key to the browser, which scrolls the page. */
  takeArrow(arrow: Arrow): boolean;
}

const ARROWS: Partial<Record<string, Arrow>> = {
  ArrowUp: { down: -1, across: 0 },
  ArrowDown: { down: 1, across: 0 },
  ArrowLeft: { down: 0, across: -1 },
  ArrowRight: { down: 0, across: 1 },
};

const HAS_OWN_ARROWS = "input, textarea, dialog, #boards .board";

/** The arrow that a key is, unless it is part of a shortcut such as Alt+Left for Back. */
export function arrowOf(event: KeyboardEvent): Arrow | undefined {
  return event.altKey || event.metaKey || event.ctrlKey ? undefined : ARROWS[event.key];
}

/** Sends the arrow keys to a board, while the person can see it. */
export function sendArrowsTo(currentTarget: () => ArrowTarget): void {
  addEventListener("keydown", (event) => {
    const arrow = arrowOf(event);
    const focused = document.activeElement;
    if (!arrow || focused?.closest(HAS_OWN_ARROWS)) return;
    // A menu keeps the focus after it is used, and an arrow would then replace the puzzle. The
    // keyboard still opens it with Space, and an open menu gets its keys from the browser.
    if (focused instanceof HTMLSelectElement) {
      event.preventDefault();
      focused.blur();
    }
    const target = currentTarget();
    if (isInView(target.boardElement) && target.takeArrow(arrow)) event.preventDefault();
  });
}
