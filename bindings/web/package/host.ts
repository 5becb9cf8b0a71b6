// What the WebAssembly module imports. `src/host.rs` declares the same.

/** What every function throws for input that it refuses. */
export interface JiugongError extends Error {
  name: "JiugongError";
  /**
   * `input` for a bad board or option, `request` for an illegal move or random boards that don't exist, `time-limit` for a
   * search that ran out of time, and `memory` for a table that doesn't fit.
   */
  kind: string;
}

export function newError(kind: string, message: string): JiugongError {
  return Object.assign(new Error(message), { name: "JiugongError" as const, kind });
}

/** How far a search or a build has come. */
export interface Progress {
  /** The part of a table that has been built, from 0 to 1. */
  share?: number;
  /** The moves that a search has proved to be needed. */
  atLeast?: number;
}

/** The page's worker sets this hook. The package reports no progress. */
export const hooks: { onProgress?: (progress: Progress) => void } = {};

export function reportProgress(name: keyof Progress, value: number): void {
  hooks.onProgress?.({ [name]: value });
}
