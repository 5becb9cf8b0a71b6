//! From text, raw cells or boards to a vector for each cell, with every byte checked.
//!
//! A block of records is transposed, so that a *column* holds the same byte of each.

use super::batch::BATCH;
use super::format::{BoardFormat, GoalPlace, RecordFormat};
use super::simd::{MOST_LANES, Simd, Task, WINDOW};
use crate::puzzle::{Board, MAX_TABLE_CELLS, Size};
use crate::table::prefetch;

/// Starts and goals of one size, which has a whole table. Bytes may end within a record.
#[derive(Clone, Copy)]
pub(crate) enum Records<'a> {
    /// Without its free fields.
    Text(&'a RecordFormat, &'a [u8]),
    /// A byte for each cell of each start, with 0 for the blank.
    Cells(Size, &'a [u8], Goals<'a>),
    /// At least one. A board of another size than the first counts as bad.
    Pairs(&'a [(Board, Board)]),
}

#[derive(Clone, Copy)]
pub(crate) enum Goals<'a> {
    One(Board),
    /// As raw cells.
    Each(&'a [u8]),
}

impl Records<'_> {
    pub(crate) fn size(self) -> Size {
        match self {
            Self::Text(format, _) => format.size,
            Self::Cells(size, ..) => size,
            Self::Pairs(pairs) => pairs[0].0.size(),
        }
    }

    /// The number that one call of the kernel looks at.
    pub(crate) fn batch_len(self) -> usize {
        BATCH.min(match self {
            Self::Text(format, text) => text.len() / format.stride,
            Self::Cells(size, starts, _) => starts.len() / size.cells(),
            Self::Pairs(pairs) => pairs.len(),
        })
    }
}

/// Where a board is among the columns, and how it is spelled.
#[derive(Clone, Copy)]
struct Place {
    offsets: [usize; MAX_TABLE_CELLS],
    /// Tile `t` is the byte `zero + t`.
    zero: u8,
    blank: u8,
}

impl Place {
    fn of_cells(first: usize) -> Self {
        Self { offsets: std::array::from_fn(|cell| first + cell), zero: 0, blank: 0 }
    }

    fn of_text(board: &BoardFormat) -> Self {
        let blank = if let [byte] = board.blank[..] { byte } else { b'0' };
        Self { offsets: board.offsets, zero: b'0', blank }
    }
}

pub(super) struct Loader<'a, S: Simd> {
    s: S,
    records: Records<'a>,
    /// The text or the raw starts, in whole windows, then a window for raw goals.
    columns: Vec<S::Vector>,
    /// Of the start and the goal.
    places: [Place; 2],
    /// A mask of the records in which no fault has been found.
    is_good: S::Vector,
    /// Room for a block that ends within a vector's reach.
    padded: Vec<u8>,
}

impl<'a, S: Simd> Loader<'a, S> {
    #[inline(always)]
    pub(super) fn new(s: S, records: Records<'a>) -> Self {
        let width = if let Records::Text(format, _) = records { format.stride } else { WINDOW };
        let goal_column = width.next_multiple_of(WINDOW);
        let raw = [Place::of_cells(0), Place::of_cells(goal_column)];
        let (places, fixed_goal) = match records {
            Records::Text(format, _) => {
                let written = |number: usize| Place::of_text(&format.boards[number]);
                match format.goal {
                    GoalPlace::First => ([written(1), written(0)], None),
                    GoalPlace::Second => ([written(0), written(1)], None),
                    GoalPlace::Fixed(goal) => ([written(0), raw[1]], Some(goal)),
                }
            }
            Records::Cells(_, _, Goals::One(goal)) => (raw, Some(goal)),
            Records::Cells(..) => (raw, None),
            Records::Pairs(_) => {
                ([0, goal_column].map(|at| Place::of_cells(at + Board::FIRST_CELL)), None)
            }
        };
        let mut columns = vec![s.splat(0); goal_column + WINDOW];
        if let Some(goal) = fixed_goal {
            for (column, &cell) in columns[goal_column..].iter_mut().zip(goal.cells()) {
                *column = s.splat(cell);
            }
        }
        Self { s, records, columns, places, is_good: s.splat(0), padded: Vec::new() }
    }

    /// Takes the block that begins with record `first`.
    #[inline(always)]
    pub(super) fn load(&mut self, first: usize) {
        let (s, Self { records, columns, padded, .. }) = (self.s, &mut *self);
        let mut pair_bytes;
        let (block, goals, stride) = match *records {
            Records::Text(format, text) => (&text[first * format.stride..], None, format.stride),
            Records::Cells(size, starts, goals) => {
                let from =
                    |cells| prefetching(cells, first * size.cells(), S::LANES * size.cells());
                let goals = if let Goals::Each(goals) = goals { Some(from(goals)) } else { None };
                (from(starts), goals, size.cells())
            }
            Records::Pairs(pairs) => {
                pair_bytes = [[[0; WINDOW]; 2]; MOST_LANES + 1];
                let pairs = &pairs[first..];
                for (bytes, (start, goal)) in pair_bytes[..S::LANES].iter_mut().zip(pairs) {
                    *bytes = [*start.head(), *goal.head()];
                }
                prefetch_a_third::<S>(pairs, 0);
                (pair_bytes.as_flattened().as_flattened(), None, 2 * WINDOW)
            }
        };
        // Not a loop, from which the compiler would hoist every stride's offsets into each block.
        let windows = columns.as_chunks_mut().0;
        transpose_records(s, block, stride, windows, padded);
        if let Some(goals) = goals {
            transpose_records(s, goals, stride, &mut windows[1..], padded);
        }
        let mut is_good = s.splat(0xff);
        match *records {
            Records::Text(format, _) => {
                for board in &format.boards {
                    if board.extra > 0 {
                        is_good = s.and(is_good, narrow(s, columns, format.size, board));
                    }
                }
                let mut differs = s.splat(0);
                for &(at, byte) in &format.literals {
                    differs = s.or(differs, s.xor(columns[at], s.splat(byte)));
                }
                is_good = s.and(is_good, s.eq(differs, s.splat(0)));
            }
            Records::Cells(..) => {}
            // A board begins with its rows and columns.
            Records::Pairs(pairs) => {
                for at in [0, 1, WINDOW, WINDOW + 1] {
                    let due = s.splat(pairs[0].0.head()[at % WINDOW]);
                    is_good = s.and(is_good, s.eq(columns[at], due));
                }
                prefetch_a_third::<S>(&pairs[first..], 1);
            }
        }
        self.is_good = is_good;
    }

    /// The number of records in the block before the first with a fault.
    #[inline(always)]
    pub(super) fn good(&self) -> usize {
        self.s.first_set(self.s.not(self.is_good))
    }

    /// For each cell of a 3x3 start (0) or goal (1): bit `t - 1` for tile `t`, or 0 for the blank.
    #[inline(always)]
    pub(super) fn tile_bits(&mut self, board: usize) -> [S::Vector; 9] {
        const BITS: [u8; 16] = [0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];
        let (s, place) = (self.s, &self.places[board]);
        let (mut cells, mut seen, mut sum) = ([s.splat(0); 9], s.splat(0), s.splat(0));
        for cell in 0..9 {
            let byte = self.columns[place.offsets[cell]];
            cells[cell] = s.lookup(BITS, s.xor(byte, s.splat(place.zero)));
            (seen, sum) = (s.or(seen, cells[cell]), s.add(sum, byte));
        }
        self.require_board(s.eq(seen, s.splat(0xff)), sum, board, 8);
        cells
    }

    /// For each cell of the start (0) or goal (1): its tile, or 0 for the blank. Tiles that are in
    /// place fill up a smaller board.
    #[inline(always)]
    pub(super) fn tiles(&mut self, board: usize) -> [S::Vector; MAX_TABLE_CELLS] {
        const BITS_OF_0_TO_5: [u8; 16] = [1, 2, 4, 8, 16, 32, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
        const BITS_OF_6_TO_11: [u8; 16] = [0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 0, 0, 0, 0];
        let (s, place, tiles) = (self.s, &self.places[board], self.records.size().tiles());
        let mut cells = [s.splat(0); MAX_TABLE_CELLS];
        let (mut low, mut high, mut sum) = (s.splat(0), s.splat(0), s.splat(0));
        for cell in 0..MAX_TABLE_CELLS {
            cells[cell] = s.splat(cell as u8);
            if cell <= tiles {
                let byte = self.columns[place.offsets[cell]];
                let is_tile = s.not(s.eq(byte, s.splat(place.blank)));
                cells[cell] = s.and(is_tile, s.xor(byte, s.splat(place.zero)));
                sum = s.add(sum, byte);
            }
            low = s.or(low, s.lookup(BITS_OF_0_TO_5, cells[cell]));
            high = s.or(high, s.lookup(BITS_OF_6_TO_11, cells[cell]));
        }
        self.require_board(s.eq(s.and(low, high), s.splat(0b11_1111)), sum, board, tiles as u8);
        cells
    }

    /// Where every tile is there, the `sum` of a board's bytes shows whether the other is the blank.
    #[inline(always)]
    fn require_board(&mut self, has_tiles: S::Vector, sum: S::Vector, board: usize, tiles: u8) {
        let (s, Place { zero, blank, .. }) = (self.s, self.places[board]);
        let due =
            zero.wrapping_mul(tiles).wrapping_add(tiles * (tiles + 1) / 2).wrapping_add(blank);
        self.is_good = s.and(self.is_good, s.and(has_tiles, s.eq(sum, s.splat(due))));
    }
}

/// The cells from `first` on. A caller's array is seldom in any cache, so this also asks for the
/// `len` cells that lie a page further on.
#[inline(always)]
fn prefetching(cells: &[u8], first: usize, len: usize) -> &[u8] {
    const PAGE: usize = 4096;
    prefetch_lines(cells, first + PAGE, len);
    &cells[first..]
}

/// Asks for a part of the block after the one that `pairs` begins with. A whole block is more cache
/// lines than the processor fetches at once, so asking for them all would only make it wait.
/// Two thirds are asked for, with work between them, and the last is left to the processor.
#[inline(always)]
fn prefetch_a_third<S: Simd>(pairs: &[(Board, Board)], third: usize) {
    let block = S::LANES * size_of::<(Board, Board)>();
    prefetch_lines(pairs, block + third * block / 3, block / 3);
}

/// `offset` and `len` are in bytes, and may reach past the items.
#[inline(always)]
fn prefetch_lines<T>(items: &[T], offset: usize, len: usize) {
    const CACHE_LINE: usize = 64;
    for line in 0..len.div_ceil(CACHE_LINE) {
        prefetch(items.as_ptr().cast::<u8>().wrapping_add(offset + line * CACHE_LINE));
    }
}

#[inline(always)]
fn transpose_records<'a, S: Simd>(
    s: S,
    mut block: &'a [u8],
    stride: usize,
    windows: &mut [[S::Vector; WINDOW]],
    padded: &'a mut Vec<u8>,
) {
    let reach = (S::LANES - 1) * stride + stride.next_multiple_of(WINDOW);
    if block.len() < reach {
        padded.resize(reach, 0);
        padded[..block.len()].copy_from_slice(block);
        block = padded;
    }
    match stride {
        // A raw board, and lines of one packed board and of two. A constant spares each load its
        // offset.
        9 => transpose_block(s, block, 9, windows),
        10 => transpose_block(s, block, 10, windows),
        20 => transpose_block(s, block, 20, windows),
        _ => transpose_block(s, block, stride, windows),
    }
}

#[inline(always)]
fn transpose_block<S: Simd>(
    s: S,
    block: &[u8],
    stride: usize,
    windows: &mut [[S::Vector; WINDOW]],
) {
    for number in 0..stride.div_ceil(WINDOW) {
        let window = &mut windows[number];
        let rows = s.load_windows(&block[number * WINDOW..], stride);
        // The compiler drops the shuffles whose columns are past the record's end.
        match stride - number * WINDOW {
            ..=4 => window[..4].copy_from_slice(&transpose(s, rows)[..4]),
            5..=10 => window[..10].copy_from_slice(&transpose(s, rows)[..10]),
            _ => *window = transpose(s, rows),
        }
    }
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

/// Rewrites a board's columns so that each cell takes one: `10` and `11` become the bytes after
/// `9`, and a blank such as `null` becomes `0`. It gives a mask of the records in which the board
/// had its due length, which rules out those bytes in the text itself.
#[inline(always)]
fn narrow<S: Simd>(s: S, columns: &mut [S::Vector], size: Size, board: &BoardFormat) -> S::Vector {
    /// The byte that is `ahead` columns further on, in each record.
    #[inline(always)]
    fn peek<S: Simd>(s: S, columns: &[S::Vector], ahead: S::Vector) -> S::Vector {
        let mut byte = columns[0];
        for step in 1..columns.len() {
            byte = s.select(s.eq(ahead, s.splat(step as u8)), columns[step], byte);
        }
        byte
    }
    let (mut ahead, mut cell, reach) = (s.splat(0), 0, board.extra + 1);
    for at in board.offsets[0]..=board.offsets[size.tiles()] {
        let (mut byte, mut longer) = (peek(s, &columns[at..][..reach], ahead), s.splat(0));
        if at == board.offsets[cell] {
            cell += 1;
            if size.tiles() > 9 {
                let (next, one) = (peek(s, &columns[at + 1..][..reach], ahead), s.splat(b'1'));
                let is_long = s.and(s.eq(byte, one), s.eq(s.or(next, s.splat(1)), one));
                byte = s.select(is_long, s.add(next, s.splat(10)), byte);
                longer = s.and(is_long, s.splat(1));
            }
            if board.blank.len() > 1 {
                let mut is_blank = s.splat(0xff);
                for (step, &letter) in board.blank.iter().enumerate() {
                    let found = peek(s, &columns[at + step..][..reach], ahead);
                    is_blank = s.and(is_blank, s.eq(found, s.splat(letter)));
                }
                byte = s.select(is_blank, s.splat(b'0'), byte);
                longer = s.select(is_blank, s.splat(board.blank.len() as u8 - 1), longer);
            }
        }
        (columns[at], ahead) = (byte, s.add(ahead, longer));
    }
    s.eq(ahead, s.splat(board.extra as u8))
}

/// Loads records for work that needs more than their distances.
pub(super) struct ReadBoards<'a> {
    pub(super) records: Records<'a>,
    pub(super) pairs: &'a mut Vec<(Board, Board)>,
}

impl Task for ReadBoards<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, s: S) -> usize {
        let (size, len) = (self.records.size(), self.records.batch_len());
        let mut loader = Loader::new(s, self.records);
        let mut bytes = [[0; WINDOW * MOST_LANES]; 2];
        for first in (0..len).step_by(S::LANES) {
            loader.load(first);
            for board in 0..2 {
                let mut cells = [s.splat(0); WINDOW];
                cells[..size.cells()].copy_from_slice(&loader.tiles(board)[..size.cells()]);
                // Transposing again puts each board's cells together, as they were loaded.
                for (row, vector) in transpose(s, cells).into_iter().enumerate() {
                    s.store(vector, &mut bytes[board][row * S::LANES..]);
                }
            }
            let pair = |lane: usize| {
                let at = lane % WINDOW * S::LANES / WINDOW + lane / WINDOW;
                let board =
                    |bytes: &[u8]| Board::new_unchecked::<WINDOW>(size, bytes.as_chunks().0[at]);
                (board(&bytes[0]), board(&bytes[1]))
            };
            let good = loader.good().min(len - first);
            self.pairs.extend((0..good).map(pair));
            if good < S::LANES {
                return first + good;
            }
        }
        len
    }
}
