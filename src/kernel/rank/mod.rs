//! The third stage: from a vector for each cell to table entries.
//!
//! The steps are those of `puzzle::Locator`, which has a worked example:
//!
//! 1. orient both boards;
//! 2. drop their blanks, which leaves the orders of their tiles;
//! 3. relabel the start's tiles by their places in the goal;
//! 4. count the Lehmer digits, whose sum shows whether the pair is solvable;
//! 5. add up the digits, each times its weight.
//!
//! The locator indexes small arrays, which a vector can't do with a different index in each lane.
//! So here each step makes every comparison that some lane might need, and selects.
//!
//! | file | job |
//! |---|---|
//! | `lehmer` | steps 2 and 4, which all sizes share |
//! | `other_sizes` | the other steps, for any size that has a table. Read this first |
//! | `three_by_three` | the same with shortcuts for 3x3 |

mod lehmer;
mod other_sizes;
mod three_by_three;

use super::batch::Batch;
use super::load::{GOAL, Loader, START};
use super::records::Records;
use super::simd::{Simd, Task};
use crate::puzzle::Size;

/// The task of filling a batch from the records.
pub(super) struct Rank<'a> {
    pub(super) records: Records<'a>,
    pub(super) batch: &'a mut Batch,
}

impl Task for Rank<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, s: S) -> usize {
        let size = self.records.size();
        let len = self.records.batch_len();
        let mut loader = Loader::new(s, self.records);
        for first in (0..len).step_by(S::LANES) {
            loader.load(first);
            if size == Size::THREE_BY_THREE {
                let boards = [loader.tile_bits(START), loader.tile_bits(GOAL)];
                three_by_three::write_entries(s, boards, self.batch, first);
            } else {
                let boards = [loader.tiles(START), loader.tiles(GOAL)];
                other_sizes::write_entries(s, size, boards, self.batch, first);
            }
            if loader.good_records() < S::LANES {
                return len.min(first + loader.good_records());
            }
        }
        len
    }
}
