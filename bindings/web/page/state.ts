// The one value that the page draws, and its spelling as an address.

import { answer, isSame, named, sizeOf, type Board, type Pair, type Side } from "./library.js";
import type { Words } from "./words.js";

export interface State extends Pair {
  /** The game so far, as the tile that each turn pushed towards the blank. */
  turns: number[];
  /** How many steps of the solution have been shown. */
  step: number;
  isPlaying: boolean;
  /** Text in a board's box that is not the page's own spelling of that board. */
  drafts: Partial<Record<Side, Draft>>;
  /** Whether some of the address that was opened could not be read. */
  isLinkBad: boolean;
}

export interface Draft {
  text: string;
  /** `pending` text is not wrong, but is not the board that is shown either. */
  status: "taken" | "pending" | "refused";
  remark?: (words: Words) => string;
}

/** Other boards begin the game and the solution afresh. */
export function withBoards(state: State, boards: Partial<Pair>): State {
  const next = { ...state, ...boards, drafts: {} };
  const isNew = !isSame([next.start, next.goal], [state.start, state.goal]);
  return isNew ? { ...next, turns: [], step: 0 } : next;
}

/** The name of a usual goal, or else nothing. */
export function goalName(goal: Board): string {
  const isGoal = (name: string) => isSame(named(name, sizeOf(goal)), goal);
  return ["ordered", "blank-first", "spiral"].find(isGoal) ?? "";
}

/** The same pair if it has this size, and else a shuffled one with the same kind of goal. */
export function pairOfSize({ start, goal }: Pair, size: string): Pair {
  if (sizeOf(goal) === size) return { start, goal };
  const resized = named(goalName(goal) || "ordered", size);
  return { start: answer("shuffle", resized), goal: resized };
}

/** Whether the boards are what their boxes say, so that a verdict on them can't mislead. */
export function isSettled({ drafts }: State): boolean {
  return Object.values(drafts).every(({ status }) => status === "taken");
}

/**
 * It begins with `step` and ends with the start, so that a cut anywhere can be told. It has no space
 * and no final dot, at which a chat program would end the link.
 */
export function toAddress({ start, goal, turns, step, isPlaying }: State): string {
  const game = (turns.length > 0 ? `&moves=${turns.join()}` : "") + (isPlaying ? "&play" : "");
  return `#step=${step}${game}&goal=${goal.join("/")}&start=${start.join("/")}`;
}

/** Takes what it can of an address. Text that is no board becomes a draft, with the reason. */
export function fromAddress(address: string): State {
  const fields = new URLSearchParams(address.slice(1));
  // A part with an unknown name may be a missing board, as in `#123046758`.
  const strays = [...fields]
    .filter(([name]) => !["start", "goal", "play", "step", "moves"].includes(name))
    .map(([name, value]) => (value ? `${name}=${value}` : name));
  const drafts: State["drafts"] = {};
  const read = (side: Side, size: string, wanted?: Board) => {
    const text = fields.get(side) ?? strays.shift();
    if (text === undefined) return;
    const reading = answer("read", text, size);
    if ("flaw" in reading) {
      drafts[side] = { text, status: "refused", remark: (words) => words.badText(reading) };
    } else if (wanted && sizeOf(reading.board) !== size) {
      const remark = (words: Words) => words.otherSize(size, sizeOf(reading.board));
      drafts[side] = { text, status: "refused", remark };
    } else return reading;
  };
  const first = read("start", "3x3");
  if (!first && fields.has("step")) drafts.start ??= { text: "", status: "pending" };
  const size = first ? sizeOf(first.board) : "3x3";
  const goal = read("goal", size, first?.board)?.board ?? first?.goal ?? named("ordered", size);
  const start = first?.board ?? (drafts.start ? goal : answer("shuffle", goal));

  const isNumber = (text: string) => /^\d{1,4}$/.test(text);
  const [step, moves] = [fields.get("step") ?? "0", fields.get("moves")?.split(",") ?? []];
  const tiles = moves.map((tile) => (isNumber(tile) ? +tile : 0));
  const turns = tiles.slice(0, answer("play", start, goal, tiles).turns);
  const isWhole = isNumber(step) && turns.length === moves.length && !isCut(address);
  return {
    start,
    goal,
    turns,
    step: isNumber(step) ? +step : 0,
    isPlaying: fields.has("play"),
    drafts,
    isLinkBad: !isWhole || strays.length > 0 || Object.keys(drafts).length > 0,
  };
}

/**
 * An address may begin with its start. Cut to `#start=1,2,3/4,5,6`, that is still a board, whose
 * blank is 6. The page always wrote the blank as 0.
 */
function isCut(address: string): boolean {
  return (
    address.endsWith("&") || (/^#start=[\d,]+\/[\d,/]*$/.test(address) && !/\b0/.test(address))
  );
}
