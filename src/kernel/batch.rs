//! What the kernel finds for a batch of records, and the reading of their 3x3 distances.

/// The most records in one call of the kernel. It is enough to overlap the table reads, and few
/// enough to stay in the first-level cache.
pub(crate) const BATCH: usize = 2048;
/// Stands for "no solution" among distances. No distance comes near it.
pub(crate) const UNSOLVABLE: u8 = u8::MAX;
/// The length of a 3x3 class in a table file: its distances, and a checksum for each 4 KiB.
pub(crate) const CLASS_STRIDE: usize = 181_440 + 45 * 4;

/// The distance that a byte of [`Batch::distances`] stands for, or `None` for an unsolvable pair.
#[inline]
pub(crate) fn distance_in(byte: u8) -> Option<u16> {
    (byte != UNSOLVABLE).then_some(byte.into())
}

/// What the kernel found. Each array has an item for each record.
pub(crate) struct Batch {
    /// On 3x3, an offset into the tables of all three classes, which lie [`CLASS_STRIDE`] apart.
    /// On other sizes, an index into the table of the record's class.
    pub(crate) entries: [u32; BATCH],
    /// On sizes other than 3x3, the cell of the stored goal's blank, which names the class.
    pub(crate) goal_blanks: [u8; BATCH],
    /// On 3x3, how the boards were mirrored and transposed, as an `Orientation::code`.
    pub(crate) orientations: [u8; BATCH],
    /// [`UNSOLVABLE`], or else 0 until the tables are read.
    pub(crate) distances: [u8; BATCH],
}

impl Batch {
    pub(crate) fn new() -> Box<Self> {
        Box::new(Self {
            entries: [0; BATCH],
            goal_blanks: [0; BATCH],
            orientations: [0; BATCH],
            distances: [0; BATCH],
        })
    }

    /// Reads the distances of the first `len` records, which are 3x3, from the `tables` of all
    /// three classes. This loop is so short that the processor has dozens of its reads under way at
    /// once.
    pub(crate) fn read(&mut self, tables: &[u8], len: usize) {
        assert_eq!(tables.len(), 3 * CLASS_STRIDE);
        for (distance, &entry) in self.distances[..len].iter_mut().zip(&self.entries) {
            // `UNSOLVABLE` has every bit set, so it survives this without a branch.
            *distance |= tables[entry as usize];
        }
    }
}
