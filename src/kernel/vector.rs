//! The vector kernel, written once for every back end.
//!
//! A block of records is transposed, so that one vector holds the same byte of each. From there
//! every step of the plain loop is a few byte compares and blends, with no branch.
//!
//! Everything here is inlined into a caller that has the processor's features enabled. A closure
//! would not inherit them, which is why the loops are plain.

#![allow(clippy::needless_range_loop)]

use super::{Batch, GoalCells, Job, LONGEST_RECORD};

/// The bytes of a record that are transposed together.
pub(super) const WINDOW: usize = 16;
const MOST_LANES: usize = 64;

/// Byte-wise operations. A *mask* is a vector whose bytes are 0 or 0xff.
pub(super) trait Simd: Copy {
    type Vector: Copy;
    /// The bytes in a vector: a multiple of [`WINDOW`].
    const LANES: usize;

    fn splat(self, byte: u8) -> Self::Vector;
    /// Part `p` of vector `r` is the window at the start of record `16 * p + r`.
    fn load_windows(self, records: &[u8], stride: usize) -> [Self::Vector; WINDOW];
    fn store(self, vector: Self::Vector, out: &mut [u8]);
    /// Interleaves the low halves, and the high halves, of each 16-byte part.
    fn zip(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2];
    /// `table[index]`, or 0 for an index past its end.
    fn lookup(self, table: [u8; 16], index: Self::Vector) -> Self::Vector;
    fn select(self, mask: Self::Vector, yes: Self::Vector, no: Self::Vector) -> Self::Vector;
    /// The number of lanes before the first that is clear.
    fn leading_set(self, mask: Self::Vector) -> usize;
    fn eq(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Compares as signed bytes.
    fn gt(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
}

/// Implements operations of [`Simd`] that are one expression of register-only intrinsics.
macro_rules! operations {
    ($($name:ident($($argument:ident: $type:ty),*) -> $result:ty = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $type),*) -> $result {
            // SAFETY: these intrinsics touch no memory and need only the processor's support,
            // which `self` proves.
            unsafe { $body }
        }
    )*};
}
pub(super) use operations;

/// One vector for each byte of a record, then a fixed goal. No offset needs a bounds check.
type Columns<S> = [<S as Simd>::Vector; 256];
/// For each cell, bit `t - 1` for tile `t`, or 0 for the blank.
type Cells<S> = [<S as Simd>::Vector; 9];
type Tiles<S> = [<S as Simd>::Vector; 8];

#[inline(always)]
pub(super) fn locate<S: Simd>(s: S, job: &Job<'_>, batch: &mut Batch) -> usize {
    let (template, stride) = (job.template, job.template.stride);
    let mut columns: Columns<S> = [s.splat(0); _];
    let goal_offsets = match template.goal {
        GoalCells::At(offsets) => offsets,
        GoalCells::Fixed(goal) => {
            for (column, &cell) in columns[LONGEST_RECORD..].iter_mut().zip(goal.cells()) {
                *column = s.splat(if cell == 0 { template.blanks[0] } else { b'0' + cell });
            }
            std::array::from_fn(|cell| (LONGEST_RECORD + cell) as u8)
        }
    };

    let (class_offsets, blanks) = (class_offsets(job.class_stride), blank_tables(&template.blanks));
    let mut padded = Vec::new();
    for first in (0..job.records).step_by(S::LANES) {
        let mut block = &job.bytes[first * stride..];
        if block.len() < S::LANES * stride + WINDOW {
            padded.clear();
            padded.extend_from_slice(block);
            padded.resize(S::LANES * stride + WINDOW, 0);
            block = &padded;
        }
        match stride {
            // Two packed boards on a line. As a constant, it spares an addition for every load.
            20 => transpose_block(s, block, 20, &mut columns),
            _ => transpose_block(s, block, stride, &mut columns),
        }
        let (start, start_is_good) = read_board(s, &columns, &template.start, blanks);
        let (goal, goal_is_good) = read_board(s, &columns, &goal_offsets, blanks);
        let mut is_good = s.and(start_is_good, goal_is_good);
        for &(at, byte) in &template.literals {
            is_good = s.and(is_good, s.eq(columns[usize::from(at)], s.splat(byte)));
        }
        write_entries(s, start, goal, class_offsets, batch, first);
        let good = s.leading_set(is_good);
        if good < S::LANES {
            return job.records.min(first + good);
        }
    }
    job.records
}

#[inline(always)]
fn transpose_block<S: Simd>(s: S, block: &[u8], stride: usize, columns: &mut Columns<S>) {
    let (windows, _) = columns.as_chunks_mut::<WINDOW>();
    for (number, window) in windows[..stride.div_ceil(WINDOW)].iter_mut().enumerate() {
        let rows = s.load_windows(&block[number * WINDOW..], stride);
        // The compiler drops the shuffles whose columns are past the record's end.
        match stride - number * WINDOW {
            ..=4 => window[..4].copy_from_slice(&transpose(s, rows)[..4]),
            5..=10 => window[..10].copy_from_slice(&transpose(s, rows)[..10]),
            _ => *window = transpose(s, rows),
        }
    }
}

/// The blanks by their low four bits, in two layers since `x` and `X` share theirs. A record with
/// a third blank of the same bits is left to the general reader.
fn blank_tables(blanks: &[u8]) -> [[u8; 16]; 2] {
    [0, 1].map(|layer| {
        let blank_with =
            |bits: u8| blanks.iter().copied().filter(|blank| blank & 15 == bits).nth(layer);
        std::array::from_fn(|bits| blank_with(bits as u8).unwrap_or(!(bits as u8)))
    })
}

/// Four perfect shuffles transpose 16 by 16 bytes.
#[inline(always)]
fn transpose<S: Simd>(s: S, rows: [S::Vector; WINDOW]) -> [S::Vector; WINDOW] {
    #[inline(always)]
    fn shuffle<S: Simd>(s: S, rows: [S::Vector; WINDOW]) -> [S::Vector; WINDOW] {
        let mut shuffled = rows;
        for row in 0..WINDOW / 2 {
            [shuffled[2 * row], shuffled[2 * row + 1]] = s.zip(rows[row], rows[row + WINDOW / 2]);
        }
        shuffled
    }
    shuffle(s, shuffle(s, shuffle(s, shuffle(s, rows))))
}

/// A board's cells, and a mask of the records in which they make a board.
#[inline(always)]
fn read_board<S: Simd>(
    s: S,
    columns: &Columns<S>,
    offsets: &[u8; 9],
    blanks: [[u8; 16]; 2],
) -> (Cells<S>, S::Vector) {
    const TILE_BITS: [u8; 16] = [0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];
    const XOR_OF_TILES: u8 = b'1' ^ b'2' ^ b'3' ^ b'4' ^ b'5' ^ b'6' ^ b'7' ^ b'8';
    let mut cells = [s.splat(0); 9];
    // Once all eight tiles are seen, they cancel out and leave the ninth byte.
    let (mut seen, mut ninth) = (s.splat(0), s.splat(XOR_OF_TILES));
    for cell in 0..9 {
        let byte = columns[usize::from(offsets[cell])];
        cells[cell] = s.lookup(TILE_BITS, s.xor(byte, s.splat(b'0')));
        seen = s.or(seen, cells[cell]);
        ninth = s.xor(ninth, byte);
    }
    let bits = s.and(ninth, s.splat(15));
    let has_blank =
        s.or(s.eq(s.lookup(blanks[0], bits), ninth), s.eq(s.lookup(blanks[1], bits), ninth));
    (cells, s.and(has_blank, s.eq(seen, s.splat(0xff))))
}

#[inline(always)]
fn write_entries<S: Simd>(
    s: S,
    start: Cells<S>,
    goal: Cells<S>,
    class_offsets: [[u8; 16]; 2],
    batch: &mut Batch,
    first: usize,
) {
    let zero = s.splat(0);
    let mut blank_at = goal;
    for cell in 0..9 {
        blank_at[cell] = s.eq(goal[cell], zero);
    }
    // The same turns as `Frame` makes, so that three tables serve all nine cells.
    let turn = Turn::<S> {
        mirror_rows: s.or(s.or(blank_at[6], blank_at[7]), blank_at[8]),
        mirror_cols: s.or(s.or(blank_at[2], blank_at[5]), blank_at[8]),
        transpose: s.or(blank_at[3], blank_at[5]),
    };
    let on_edge = s.or(turn.transpose, s.or(blank_at[1], blank_at[7]));
    let class = s.sub(s.and(blank_at[4], s.splat(2)), on_edge);

    let (goal_tiles, _) = drop_blank(s, turn.apply(s, goal));
    let (start_tiles, blank) = drop_blank(s, turn.apply(s, start));
    let digits = lehmer_digits(s, rename(s, start_tiles, goal_tiles));
    let mut inversions = zero;
    for digit in digits {
        inversions = s.add(inversions, digit);
    }
    let solvable = s.eq(s.and(inversions, s.splat(1)), zero);
    s.store(s.eq(solvable, zero), &mut batch.unsolvable[first..]);

    // The offset is high × 2520 + middle × 60 + low, with a byte for each of the three.
    let [class_high, class_middle] = class_offsets;
    let places = [
        s.add(s.lookup(class_high, class), s.add(times::<S, 8>(s, blank), digits[0])),
        s.add(s.lookup(class_middle, class), s.add(times::<S, 6>(s, digits[1]), digits[2])),
        s.add(times::<S, 3>(s, s.add(times::<S, 4>(s, digits[3]), digits[4])), digits[5]),
    ];
    // Unsolvable pairs all read entry 0, which stays in the cache.
    let mut bytes = [[0; MOST_LANES]; 3];
    for place in 0..3 {
        s.store(s.and(places[place], solvable), &mut bytes[place]);
    }
    for (lane, entry) in batch.entries[first..][..S::LANES].iter_mut().enumerate() {
        let rest = u16::from(bytes[1][lane]) * 60 + u16::from(bytes[2][lane]);
        *entry = u32::from(bytes[0][lane]) * 2520 + u32::from(rest);
    }
}

/// Where each class's table starts, in units of 2520 and of 60.
fn class_offsets(stride: u32) -> [[u8; 16]; 2] {
    assert!(stride.is_multiple_of(60) && stride / 2520 <= 85);
    [stride / 2520, stride % 2520 / 60]
        .map(|step| std::array::from_fn(|class| (class.min(2) as u32 * step) as u8))
}

/// Masks of the records that need each symmetry.
struct Turn<S: Simd> {
    mirror_rows: S::Vector,
    mirror_cols: S::Vector,
    transpose: S::Vector,
}

impl<S: Simd> Turn<S> {
    #[inline(always)]
    fn apply(&self, s: S, cells: Cells<S>) -> Cells<S> {
        let cells = swap_where(s, self.mirror_rows, cells, [(0, 6), (1, 7), (2, 8)]);
        let cells = swap_where(s, self.mirror_cols, cells, [(0, 2), (3, 5), (6, 8)]);
        swap_where(s, self.transpose, cells, [(1, 3), (2, 6), (5, 7)])
    }
}

#[inline(always)]
fn swap_where<S: Simd>(
    s: S,
    mask: S::Vector,
    mut cells: Cells<S>,
    swaps: [(usize, usize); 3],
) -> Cells<S> {
    for (a, b) in swaps {
        (cells[a], cells[b]) =
            (s.select(mask, cells[b], cells[a]), s.select(mask, cells[a], cells[b]));
    }
    cells
}

/// The tiles in the order they stand in, and the blank's cell.
#[inline(always)]
fn drop_blank<S: Simd>(s: S, cells: Cells<S>) -> (Tiles<S>, S::Vector) {
    let zero = s.splat(0);
    let (mut tiles, mut past_blank, mut blank) = ([zero; 8], zero, s.splat(8));
    for place in 0..8 {
        past_blank = s.or(past_blank, s.eq(cells[place], zero));
        tiles[place] = s.select(past_blank, cells[place + 1], cells[place]);
        blank = s.add(blank, past_blank);
    }
    (tiles, blank)
}

/// Each tile's place in the goal, less 7. For each bit of a place, one vector holds the set of
/// tiles that have it: three tests a tile, where comparing with every goal tile takes eight.
#[inline(always)]
fn rename<S: Simd>(s: S, tiles: Tiles<S>, goal: Tiles<S>) -> Tiles<S> {
    let zero = s.splat(0);
    let mut names = [zero; 8];
    for bit in [4, 2, 1] {
        let mut have_bit = zero;
        for place in 0..8 {
            if place & bit != 0 {
                have_bit = s.or(have_bit, goal[place]);
            }
        }
        for place in 0..8 {
            let lacks_bit = s.eq(s.and(tiles[place], have_bit), zero);
            names[place] = s.add(s.add(names[place], names[place]), lacks_bit);
        }
    }
    names
}

/// For each place, the number of smaller names after it.
#[inline(always)]
fn lehmer_digits<S: Simd>(s: S, names: Tiles<S>) -> [S::Vector; 7] {
    let mut digits = [s.splat(0); 7];
    for place in 0..7 {
        for later in 0..8 {
            if later > place {
                digits[place] = s.sub(digits[place], s.gt(names[place], names[later]));
            }
        }
    }
    digits
}

/// Multiplies by doubling, since x86 can't multiply bytes.
#[inline(always)]
fn times<S: Simd, const FACTOR: u8>(s: S, value: S::Vector) -> S::Vector {
    let mut product = value;
    for bit in (0..FACTOR.ilog2()).rev() {
        product = s.add(product, product);
        if FACTOR >> bit & 1 == 1 {
            product = s.add(product, value);
        }
    }
    product
}
