// Packs an array of small numbers into three, since text is slow to pass to WebAssembly.
// `unpack` in `src/package.rs` is the other side, and checks that the cells make a board.

type List = ArrayLike<unknown>;

export class Packed {
  /** The rows times 256, plus the columns. A flat array is one row. */
  shape = 0;
  /** Four bits a cell, from the lowest: the first eight cells, and the rest. */
  low = 0;
  high = 0;

  /** Takes a flat or nested array, or says false if it doesn't fit. */
  take(board: unknown): boolean {
    if (!isList(board)) return false;
    const first = board[0];
    const isNested = isList(first);
    const rows = isNested ? board.length : 1;
    const cols = isNested ? first.length : board.length;
    if (cols === 0 || rows * cols > 16) return false;
    let [low, high, at] = [0, 0, 0];
    for (let row = 0; row < rows; row++) {
      const cells = isNested ? board[row] : board;
      if (!isList(cells) || cells.length !== cols) return false;
      for (let col = 0; col < cols; col++, at++) {
        const cell = cells[col];
        if (typeof cell !== "number" || cell !== (cell & 15)) return false;
        if (at < 8) low |= cell << (4 * at);
        else high |= cell << (4 * (at - 8));
      }
    }
    this.shape = (rows << 8) | cols;
    this.low = low;
    this.high = high;
    return true;
  }
}

export function isList(value: unknown): value is List {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}
