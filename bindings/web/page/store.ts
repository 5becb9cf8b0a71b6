// Holds the state, and keeps the address and the browser's history in step with it.

import { fromAddress, toAddress, type State } from "./state.js";

/** Safari throws at the 101st change of history in 30 seconds. These allow 90. */
const WRITES_AT_ONCE = 30;
const MS_A_WRITE = 500;
const MOST_UNDONE = 50;
const STORAGE_KEY = "jiugong";

/** A place in the history. `past` holds the addresses that Undo leads back through. */
interface Entry {
  address: string;
  past: string[];
  isNew: boolean;
}

export class Store {
  state!: State;
  #past: string[] = [];
  /** The part of the address that names the language. Going back doesn't change it. */
  #query = location.search;
  /** Entries that wait for the browser's limit: at most one to replace, and then one to add. */
  #waiting: Entry[] = [];
  /** The latest entry, if it had to wait. A reload may have set out before it was written. */
  #late?: Entry;
  #writesLeft = WRITES_AT_ONCE;

  constructor(private readonly onChange: () => void) {
    const late = takeLate();
    this.#open(late?.address ?? location.hash, late?.past ?? pastHere() ?? []);
    addEventListener("popstate", () => {
      this.#waiting = [];
      // An address that was typed has no past of its own.
      this.#open(location.hash, pastHere() ?? this.#pastWithNow());
      onChange();
    });
    addEventListener("pagehide", () => keepLate(this.#late));
    setInterval(() => {
      this.#writesLeft = Math.min(this.#writesLeft + 1, WRITES_AT_ONCE);
      this.#flush();
    }, MS_A_WRITE);
  }

  get link(): string {
    return location.origin + location.pathname + this.#query + toAddress(this.state);
  }

  get canUndo(): boolean {
    return this.#canUndoTurn || this.#past.length > 0;
  }

  /** A change that Back and Undo can take back. It says whether there was anything to change. */
  change(state: State): boolean {
    const isNew = toAddress(state) !== toAddress(this.state);
    if (isNew) this.#past = this.#pastWithNow();
    this.#set({ ...state, isLinkBad: false }, isNew);
    return isNew;
  }

  /** A change within the same entry of the history, such as a move. */
  amend(part: Partial<State>): void {
    this.#set({ ...this.state, isLinkBad: false, ...part }, false);
  }

  /** Takes back the game's last turn, or else the last change. Back takes that back in its turn. */
  undo(): void {
    const { turns, isPlaying } = this.state;
    if (this.#canUndoTurn) return this.amend({ turns: turns.slice(0, -1) });
    const [address] = this.#past.slice(-1);
    this.#past = this.#past.slice(0, -1);
    this.#set({ ...fromAddress(address), isPlaying }, true);
  }

  setLanguage(language: string): void {
    this.#query = `?lang=${language}`;
    this.#write(false);
  }

  get #canUndoTurn(): boolean {
    return this.state.isPlaying && this.state.turns.length > 0;
  }

  #pastWithNow(): string[] {
    return [...this.#past, toAddress(this.state)].slice(-MOST_UNDONE);
  }

  #open(address: string, past: string[]): void {
    [this.state, this.#past] = [fromAddress(address), past];
    this.#write(false);
  }

  #set(state: State, isNew: boolean): void {
    this.state = state;
    this.#write(isNew);
    this.onChange();
  }

  #write(isNew: boolean): void {
    // A bad address stays as it came, so that it can be mended.
    const address = this.state.isLinkBad ? location.hash : toAddress(this.state);
    const last = this.#waiting.at(-1);
    if (last && (last.isNew || !isNew)) Object.assign(last, { address, past: this.#past });
    else this.#waiting.push({ address, past: this.#past, isNew });
    this.#flush();
    this.#late = this.#waiting.at(-1);
  }

  #flush(): void {
    for (const { address, past, isNew } of this.#waiting.splice(0, this.#writesLeft)) {
      this.#writesLeft--;
      history[isNew ? "pushState" : "replaceState"](
        past,
        "",
        location.pathname + this.#query + address,
      );
    }
  }
}

function pastHere(): string[] | undefined {
  return Array.isArray(history.state) ? (history.state as string[]) : undefined;
}

// Storage carries a late entry over a reload, if the browser allows storage.

function keepLate(entry: Entry | undefined): void {
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(entry ?? null));
  } catch {
    // Only the last second is lost.
  }
}

function takeLate(): Entry | null {
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  try {
    const entry = sessionStorage.getItem(STORAGE_KEY);
    sessionStorage.removeItem(STORAGE_KEY);
    return entry && visit.type === "reload" ? (JSON.parse(entry) as Entry | null) : null;
  } catch {
    return null;
  }
}
