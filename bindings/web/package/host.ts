// What the WebAssembly module imports. `src/host.rs` declares the same.

/** What every function throws for input that it refuses. */
export interface JiugongError extends Error {
  name: "JiugongError";
  /**
   * `input` for a bad board or option, `request` for a deal that can't be made, and `memory` for a
   * table that doesn't fit.
   */
  kind: string;
}

export function newError(kind: string, message: string): JiugongError {
  return Object.assign(new Error(message), { name: "JiugongError" as const, kind });
}

/** Called during long work. The page's worker replaces them. */
export const hooks: { onProgress(share: number): void; isCancelled(): boolean } = {
  onProgress() {},
  isCancelled: () => false,
};

// The module keeps the functions that it finds as it loads, so these look up the hooks each time.
export const onProgress = (share: number): void => hooks.onProgress(share);
export const isCancelled = (): boolean => hooks.isCancelled();
