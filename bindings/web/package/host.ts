// What the WebAssembly module imports. `src/host.rs` declares the same.

/** What every function throws for input that it refuses. */
export interface JiugongError extends Error {
  name: "JiugongError";
  /**
   * `input` for a bad board or option, `request` for a deal that can't be made, `time-limit` for a
   * search that ran out of time, and `memory` for a table that doesn't fit.
   */
  kind: string;
}

export function newError(kind: string, message: string): JiugongError {
  return Object.assign(new Error(message), { name: "JiugongError" as const, kind });
}

/** How long work stands. */
export interface News {
  /** The part of a table that has been built, from 0 to 1. */
  share?: number;
  /** The moves that a search has proved to be needed. */
  atLeast?: number;
  /** 1 once the 15-puzzle's table would repay its cost. */
  wantsTable?: number;
}

/** The page's worker replaces it. */
export const hooks: { onNews(news: News): void } = { onNews() {} };

// The module keeps the function that it finds as it loads, so this looks up the hook each time.
export const tell = (name: keyof News, value: number): void => hooks.onNews({ [name]: value });
