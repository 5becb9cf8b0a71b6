//! From a vector for each cell to table entries.
//!
//! These are the steps of `puzzle::Locator`: turn both boards, drop their blanks, rename the tiles,
//! and count the Lehmer digits. Each is a few byte compares and blends, with no branch.

mod lehmer;
mod other_sizes;
mod three_by_three;

use super::batch::Batch;
use super::load::{Loader, Records};
use super::simd::{Simd, Task};
use crate::puzzle::Size;

pub(super) struct Rank<'a> {
    pub(super) records: Records<'a>,
    pub(super) batch: &'a mut Batch,
}

impl Task for Rank<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, s: S) -> usize {
        let (size, len) = (self.records.size(), self.records.batch_len());
        let mut loader = Loader::new(s, self.records);
        for first in (0..len).step_by(S::LANES) {
            loader.load(first);
            if size == Size::THREE_BY_THREE {
                let boards = [loader.tile_bits(0), loader.tile_bits(1)];
                three_by_three::write_entries(s, boards, self.batch, first);
            } else {
                let boards = [loader.tiles(0), loader.tiles(1)];
                other_sizes::write_entries(s, size, boards, self.batch, first);
            }
            if loader.good() < S::LANES {
                return len.min(first + loader.good());
            }
        }
        len
    }
}
