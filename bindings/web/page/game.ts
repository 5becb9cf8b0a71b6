// Lets a person solve the puzzle, and gives hints.

import type { Arrow, ArrowTarget } from "./arrows.js";
import { enable, find, onClick, write } from "./dom.js";
import { Grid } from "./grid.js";
import { Hints } from "./hints.js";
import { answer, isSame, isShortest, type Plan, type Solution } from "./library.js";
import type { Searcher } from "./searcher.js";
import { goalName, type State } from "./state.js";
import type { Store } from "./store.js";
import { distanceOf, type Verdict } from "./verdict.js";
import { words } from "./words.js";

export class Game implements ArrowTarget {
  readonly boardElement = find("#game-board");
  #grid = new Grid(this.boardElement, "button");
  #goalGrid = new Grid(find("#game-goal-board"), "span");
  #hints = new Hints();
  /** The state in which Hint was pressed. Any change drops the hint. */
  #hintAskedIn?: State;

  constructor(
    private readonly store: Store,
    private readonly searcher: Searcher,
    redraw: () => void,
  ) {
    // A press may begin a scroll, so only a whole click pushes a tile.
    this.boardElement.addEventListener("click", ({ target }) => {
      this.#push(this.#grid.board.flat()[this.#grid.cellOf(target)]);
    });
    onClick("#undo", () => store.amend({ turns: store.state.turns.slice(0, -1) }));
    onClick("#restart", () => store.change({ ...store.state, turns: [] }));
    onClick("#hint", () => {
      this.#hintAskedIn = store.state;
      searcher.resume();
      redraw();
    });
  }

  /** Slides the tile that can go in the arrow's direction. */
  takeArrow({ down, across }: Arrow): boolean {
    const { board } = this.#grid;
    const blankRow = board.findIndex((cells) => cells.includes(0));
    const blankCol = board[blankRow].indexOf(0);
    this.#push(board[blankRow - down]?.[blankCol - across]);
    return true;
  }

  draw(verdict: Verdict): void {
    const { start, goal, turns } = this.store.state;
    const { board, moves } = answer("play", start, goal, turns);
    const isOver = isSame(board, goal);
    const solution = verdict.kind === "solved" ? verdict.solution : undefined;
    const hint = solution && this.#isHintWanted ? this.#plan(solution) : undefined;
    const hintedTile = hint?.steps[0].tile;

    // Everybody knows the ordered goal, and the board can use its room.
    find("#game-goal").hidden = goalName(goal) === "ordered";
    this.#goalGrid.show(goal, goal, []);
    this.#grid.show(board, goal, hintedTile ? [hintedTile] : []);
    this.#grid.reveal(hintedTile ?? 0);

    write("#played", String(moves));
    write("#best", solution ? distanceOf(solution) : verdict.kind === "unsolvable" ? "–" : "?");
    write("#game-note", isOver ? outcome(moves, solution) : this.#advice(verdict, hint));
    write("#game-announcement", moves > 0 ? words.slid(turns[turns.length - 1], moves) : "");
    find("#game").classList.toggle("won", isOver && moves > 0);
    enable("#undo", moves > 0);
    enable("#restart", moves > 0);
    enable("#hint", !isOver && (verdict.kind === "solved" || verdict.kind === "searching"));
  }

  get #isHintWanted(): boolean {
    return this.#hintAskedIn === this.store.state;
  }

  #push(tile: number | undefined): void {
    if (!tile) return;
    const { start, goal } = this.store.state;
    const turns = [...this.store.state.turns, tile];
    const isLegal = answer("play", start, goal, turns).turns === turns.length;
    if (isLegal) this.store.amend({ turns });
  }

  #plan(solution: Solution): Plan | undefined {
    const { start, goal, turns } = this.store.state;
    const wayBack = answer("wayBack", start, goal, turns);
    const search = () => this.searcher.ask("solution", goal, wayBack.boards[0], 1);
    return this.#hints.plan(wayBack, solution, search);
  }

  #advice(verdict: Verdict, hint: Plan | undefined): string {
    if (verdict.kind === "unsettled") return words.unsettled;
    if (verdict.kind === "unsolvable") return words.hopeless;
    if (hint) return words.hinted(hint.steps[0], hint.steps.length, isShortest(hint));
    const isSearching = this.#isHintWanted && !this.searcher.job?.halt;
    return isSearching ? words.searching : words.howToPlay;
  }
}

/** What to say when the board is the goal. */
function outcome(moves: number, solution: Solution | undefined): string {
  if (moves === 0) return words.noGame;
  if (moves === solution?.atLeast) return words.wonBest(moves);
  if (solution && isShortest(solution)) return words.wonLonger(moves, solution.atLeast);
  return words.won(moves);
}
