// Packs a board of up to 16 cells into three integers, since text is slow to pass to WebAssembly.
// `unpack` in `src/package.rs` reads them, and checks that the cells make a board.

type List = ArrayLike<unknown>;

/** `[[1, 2], [3, 0]]` is `shape` 0x0202, `low` 0x0321 and `high` 0. */
export class Packed {
  /** The rows times 256, plus the columns. A flat array is one row. */
  shape = 0;
  /** The first eight cells, at four bits each, starting from the lowest bits. */
  low = 0;
  /** The remaining cells, in the same way. */
  high = 0;

  /** Packs a flat or nested array. Returns false if it doesn't fit, and must be passed as text. */
  take(board: unknown): boolean {
    if (!isList(board)) return false;
    const first = board[0];
    const isNested = isList(first);
    const rows = isNested ? board.length : 1;
    const cols = isNested ? first.length : board.length;
    if (cols === 0 || rows * cols > 16) return false;
    let low = 0;
    let high = 0;
    for (let row = 0; row < rows; row++) {
      const cells = isNested ? board[row] : board;
      if (!isList(cells) || cells.length !== cols) return false;
      for (let col = 0; col < cols; col++) {
        const cell = cells[col];
        if (typeof cell !== "number" || cell !== (cell & 15)) return false;
        const index = row * cols + col;
        if (index < 8) low |= cell << (4 * index);
        else high |= cell << (4 * (index - 8));
      }
    }
    this.shape = (rows << 8) | cols;
    this.low = low;
    this.high = high;
    return true;
  }
}

/** Whether the value is an array or a typed array. */
export function isList(value: unknown): value is List {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}
