// The state as the part of an address after `#`, and back.

import { answer, cellCount, namedGoal, sizeOf, type Pair } from "./library.js";
import { EFFORTS, isSettled, readDraft, type Draft, type State } from "./state.js";

const NAMES = ["start", "goal", "moves", "play", "step", "effort"];
const DEFAULT_SIZE = "3x3";

/**
 * An address begins with `step` and ends with the start, so that a cut anywhere is noticed. It has
 * no space and no final dot, at which a chat program would end the link.
 */
export function toAddress({ start, goal, turns, step, effort, isPlaying }: State): string {
  const parts = [`step=${step}`];
  if (effort > 1) parts.push(`effort=${effort}`);
  if (turns.length > 0) parts.push(`moves=${turns.join()}`);
  if (isPlaying) parts.push("play");
  parts.push(`goal=${goal.join("/")}`, `start=${start.join("/")}`);
  return `#${parts.join("&")}`;
}

/** Takes what it can of an address. Text that is not a board stays in its box, with the reason. */
export function fromAddress(address: string): State {
  const fields = new URLSearchParams(address.slice(1));
  // A part with an unknown name may be a board without its name, as in `#123046758`.
  const unnamed = [...fields]
    .filter(([name]) => !NAMES.includes(name))
    .map(([name, value]) => (value ? `${name}=${value}` : name));
  // The page always writes a start after `step`. If there is none, it was cut off.
  const startText = fields.get("start") ?? unnamed.shift() ?? (fields.has("step") ? "" : undefined);
  const goalText = fields.get("goal") ?? unnamed.shift();
  const { start, goal, drafts } = readBoards(startText, goalText);

  const tiles = fields.get("moves")?.split(",").map(wholeNumber) ?? [];
  const allTurns = tiles.map((tile) => tile ?? 0);
  const turns = allTurns.slice(0, answer("play", start, goal, allTurns).turns);
  const step = wholeNumber(fields.get("step") ?? "0");
  const effort = EFFORTS.find((effort) => String(effort) === (fields.get("effort") ?? "1"));
  const state = {
    start,
    goal,
    turns,
    step: step ?? 0,
    effort: effort ?? 1,
    isPlaying: fields.has("play"),
    drafts,
    isLinkBad: false,
  };

  const areNumbersRead =
    step !== undefined && effort !== undefined && turns.length === tiles.length;
  const isWhole = isSettled(state) && areNumbersRead && unnamed.length === 0;
  return isWhole ? { ...state, drafts: {} } : { ...state, isLinkBad: true };
}

function readBoards(startText?: string, goalText?: string): Pair & Pick<State, "drafts"> {
  const size = sizeOfLink(startText, goalText);
  const drafts: State["drafts"] = {};
  if (startText !== undefined) drafts.start = readDraft(startText, size);
  if (goalText !== undefined) drafts.goal = readDraft(goalText, size);

  const ofThisSize = (draft?: Draft) =>
    draft && "board" in draft.reading && sizeOf(draft.reading.board) === size
      ? draft.reading
      : undefined;
  const first = ofThisSize(drafts.start);
  const goal = ofThisSize(drafts.goal)?.board ?? first?.goal ?? namedGoal("ordered", size);
  // A shuffle in place of a start that can't be read would pass for the puzzle that was meant.
  const start = first?.board ?? (drafts.start ? goal : answer("shuffle", goal, goal));
  return { start, goal, drafts };
}

/**
 * A cut can leave a smaller board: `1,2,3/4,5,6` is 2x3, with 6 for its blank. So the larger of the
 * two boards gives the size.
 */
function sizeOfLink(startText = "", goalText = ""): string {
  const start = answer("read", startText, DEFAULT_SIZE);
  const startSize = "board" in start ? sizeOf(start.board) : DEFAULT_SIZE;
  const goal = answer("read", goalText, startSize);
  if ("error" in goal) return startSize;
  const isStartLarger = "board" in start && cellCount(start.board) > cellCount(goal.board);
  return isStartLarger ? startSize : sizeOf(goal.board);
}

function wholeNumber(text: string): number | undefined {
  return /^\d{1,4}$/.test(text) ? Number(text) : undefined;
}
