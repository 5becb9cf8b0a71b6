//! The entries of many records, and the reading of the 3x3 tables.

/// The records of one call: enough to overlap the table reads, few enough for the nearest cache.
pub(crate) const BATCH: usize = 2048;
/// Stands for "no solution" among distances. No distance comes near it.
pub(crate) const UNSOLVABLE: u8 = u8::MAX;
/// The length of a 3x3 class in a table file: its distances, and a checksum for each 4 KiB.
pub(super) const CLASS_STRIDE: usize = 181_440 + 45 * 4;

/// The distances of the three 3x3 classes, `stride` bytes apart, with their checksums passed.
#[derive(Clone, Copy)]
pub(crate) struct Tables<'a> {
    pub(crate) bytes: &'a [u8],
    pub(crate) stride: usize,
}

/// What the kernel found for each record.
pub(crate) struct Batch {
    /// Offsets into [`Tables::bytes`] or, on other sizes, into the table of the record's class.
    pub(crate) entries: [u32; BATCH],
    /// On other sizes, the cell of the goal's blank once it is turned, which names the class.
    pub(crate) goal_blanks: [u8; BATCH],
    /// On 3x3, how the boards were turned: see `Frame::turn`.
    pub(crate) turns: [u8; BATCH],
    /// [`UNSOLVABLE`], or 0 until the tables are read.
    pub(crate) distances: [u8; BATCH],
}

impl Batch {
    pub(crate) fn new() -> Box<Self> {
        let [goal_blanks, turns, distances] = [[0; BATCH]; 3];
        Box::new(Self { entries: [0; BATCH], goal_blanks, turns, distances })
    }

    /// Reads the distances of the first `len` records, which are 3x3. In a loop of their own,
    /// dozens of reads are in flight at once.
    pub(crate) fn read(&mut self, tables: Tables<'_>, len: usize) {
        assert_eq!(tables.stride, CLASS_STRIDE);
        for (distance, &entry) in self.distances[..len].iter_mut().zip(&self.entries) {
            *distance |= tables.bytes[entry as usize];
        }
    }
}
