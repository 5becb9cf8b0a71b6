// Holds the state, and keeps it in the browser's history, which is the page's only history.
//
// Each puzzle has one entry. Moves and steps rewrite the entry's address, and a change of the
// boards adds an entry. Browsers limit how often an address may be rewritten, so in fast play the
// address falls behind for a moment. Session storage always has each entry's latest address, so
// that a reload or Back in that moment loses no move.

import { fromAddress, toAddress } from "./address.js";
import type { State } from "./state.js";

/** Safari refuses the 101st write in 30 seconds. These allow 80, and leave 20 for new entries. */
const WRITES_AT_ONCE = 20;
const MS_PER_WRITE = 500;

/** The key in session storage of the entry that is being shown. */
const CURRENT_ENTRY = "jiugong current entry";

/** What the page keeps in `history.state`. */
interface Entry {
  /** The key of its latest address in session storage. */
  key: string;
  /** Whether Back stays on this page. */
  hasPrevious: boolean;
}

export class Store {
  state!: State;
  #entry!: Entry;
  #address = "";
  /** The part of the address that names the language. Going back doesn't change it. */
  #query = location.search;
  #writesLeft = WRITES_AT_ONCE;
  #isAddressBehind = false;
  /** Back takes a moment. A second one in that moment could leave the page. */
  #isGoingBack = false;

  constructor(private readonly onChange: () => void) {
    this.#open(history.state ?? entryBeforeReload(), false);
    // This also comes when the person types another address, which then follows one of ours.
    addEventListener("popstate", () => {
      this.#open(history.state, true);
      onChange();
    });
    setInterval(() => {
      this.#writesLeft = Math.min(this.#writesLeft + 1, WRITES_AT_ONCE);
      if (this.#isAddressBehind) this.#writeAddress();
    }, MS_PER_WRITE);
  }

  get link(): string {
    return location.origin + location.pathname + this.#query + toAddress(this.state);
  }

  get canGoBack(): boolean {
    return this.#entry.hasPrevious;
  }

  /** Makes a change that Back can take back. */
  change(state: State): void {
    if (toAddress(state) !== toAddress(this.state)) this.#addEntry(toAddress(state));
    this.amend(state);
  }

  /** Makes a change within the same entry of the history, such as a move. */
  amend(part: Partial<State>): void {
    this.state = { ...this.state, ...part, isLinkBad: false };
    this.#save(toAddress(this.state));
    this.onChange();
  }

  goBack(): void {
    if (this.#isGoingBack) return;
    this.#isGoingBack = true;
    history.back();
  }

  setLanguage(language: string): void {
    this.#query = `?lang=${language}`;
    this.#writeAddress();
  }

  #open(saved: unknown, followsThisPage: boolean): void {
    const entry = saved as Partial<Entry> | null;
    this.#entry = entry?.key ? (entry as Entry) : newEntry(followsThisPage);
    this.#isGoingBack = false;
    const address = recall(this.#entry.key) ?? location.hash;
    this.state = fromAddress(address);
    // A bad address stays as it came, so that the person can fix it.
    this.#save(this.state.isLinkBad ? address : toAddress(this.state));
  }

  #addEntry(address: string): void {
    const entry = newEntry(true);
    try {
      history.pushState(entry, "", location.pathname + this.#query + address);
    } catch {
      // A key held down on Shuffle can pass the browser's limit. The change then shares an entry.
      return;
    }
    this.#entry = entry;
    this.#isGoingBack = false;
  }

  #save(address: string): void {
    this.#address = address;
    remember(this.#entry.key, address);
    remember(CURRENT_ENTRY, JSON.stringify(this.#entry));
    this.#writeAddress();
  }

  #writeAddress(): void {
    this.#isAddressBehind = true;
    if (this.#writesLeft === 0) return;
    this.#writesLeft--;
    try {
      history.replaceState(this.#entry, "", location.pathname + this.#query + this.#address);
      this.#isAddressBehind = false;
    } catch {
      // The timer tries again.
    }
  }
}

function newEntry(hasPrevious: boolean): Entry {
  return { key: `jiugong ${Math.random()}`, hasPrevious };
}

/** Chromium can lose `history.state` if the page is reloaded just as its address is rewritten. */
function entryBeforeReload(): unknown {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return navigation?.type === "reload" ? JSON.parse(recall(CURRENT_ENTRY) ?? "null") : null;
}

// A browser may forbid storage. The address alone then holds the state, but for its last moment.

function remember(key: string, value: string): void {
  try {
    sessionStorage.setItem(key, value);
  } catch {
    return;
  }
}

function recall(key: string): string | null {
  try {
    return sessionStorage.getItem(key);
  } catch {
    return null;
  }
}
