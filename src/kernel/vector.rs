//! What the vector kernels share, written once for every back end.
//!
//! A block of records is transposed, so that one vector holds the same byte of each. From there
//! every step of the plain loop is a few byte compares and blends, with no branch.
//!
//! Everything here is inlined into a caller that has the processor's features enabled. A closure
//! would not inherit them, which is why the loops are plain.

use super::Batch;

/// The bytes of a record that are transposed together.
pub(super) const WINDOW: usize = 16;
pub(super) const MOST_LANES: usize = 64;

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

/// Work for any back end, which inlines it where the processor's features are enabled.
pub(super) trait Task {
    /// Fills the batch, and returns the number of good records.
    fn run<S: Simd>(&self, s: S, batch: &mut Batch) -> usize;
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
pub(super) type Columns<S> = [<S as Simd>::Vector; 256];

/// Hands out blocks of records, with padding where the input ends within a vector's reach.
pub(super) struct Blocks<'a> {
    bytes: &'a [u8],
    stride: usize,
    padded: Vec<u8>,
}

impl<'a> Blocks<'a> {
    #[inline(always)]
    pub(super) fn new(bytes: &'a [u8], stride: usize) -> Self {
        Self { bytes, stride, padded: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn at<S: Simd>(&mut self, first_record: usize) -> &[u8] {
        let (block, reach) =
            (&self.bytes[first_record * self.stride..], S::LANES * self.stride + WINDOW);
        if block.len() >= reach {
            return block;
        }
        self.padded.clear();
        self.padded.extend_from_slice(block);
        self.padded.resize(reach, 0);
        &self.padded
    }
}

#[inline(always)]
pub(super) fn transpose_block<S: Simd>(
    s: S,
    block: &[u8],
    stride: usize,
    columns: &mut Columns<S>,
) {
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

/// The blanks by their low four bits, in two layers since `x` and `X` share theirs. A record with
/// a third blank of the same bits is left to the general reader.
pub(super) fn blank_tables(blanks: &[u8]) -> [[u8; 16]; 2] {
    [0, 1].map(|layer| {
        let blank_with =
            |bits: u8| blanks.iter().copied().filter(|blank| blank & 15 == bits).nth(layer);
        std::array::from_fn(|bits| blank_with(bits as u8).unwrap_or(!(bits as u8)))
    })
}

#[inline(always)]
pub(super) fn is_blank<S: Simd>(s: S, tables: [[u8; 16]; 2], byte: S::Vector) -> S::Vector {
    let bits = s.and(byte, s.splat(15));
    s.or(s.eq(s.lookup(tables[0], bits), byte), s.eq(s.lookup(tables[1], bits), byte))
}

/// The tiles in the order they stand in, and the cell of the blank, which is 0 among `cells`.
#[inline(always)]
pub(super) fn drop_blank<S: Simd, const TILES: usize>(
    s: S,
    cells: &[S::Vector],
) -> ([S::Vector; TILES], S::Vector) {
    let zero = s.splat(0);
    let (mut tiles, mut past_blank, mut blank) = ([zero; TILES], zero, s.splat(TILES as u8));
    for place in 0..TILES {
        past_blank = s.or(past_blank, s.eq(cells[place], zero));
        tiles[place] = s.select(past_blank, cells[place + 1], cells[place]);
        blank = s.add(blank, past_blank);
    }
    (tiles, blank)
}

/// For each place, the number of smaller names after it. Their sum is the number of inversions.
#[inline(always)]
pub(super) fn lehmer_digits<S: Simd, const TILES: usize>(
    s: S,
    names: [S::Vector; TILES],
) -> ([S::Vector; TILES], S::Vector) {
    let (mut digits, mut inversions) = ([s.splat(0); TILES], s.splat(0));
    for place in 0..TILES {
        for later in 0..TILES {
            if later > place {
                digits[place] = s.sub(digits[place], s.gt(names[place], names[later]));
            }
        }
        inversions = s.add(inversions, digits[place]);
    }
    (digits, inversions)
}
