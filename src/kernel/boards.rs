//! Makes `Board`s of the loaded records, for work that needs more than their distances.

use super::load::{GOAL, Loader, START};
use super::records::Records;
use super::simd::{MOST_LANES, Simd, Task, WINDOW};
use super::transpose::transpose;
use crate::puzzle::Board;

/// The task of adding each good record's start and goal to `pairs`.
pub(super) struct ReadBoards<'a> {
    pub(super) records: Records<'a>,
    pub(super) pairs: &'a mut Vec<(Board, Board)>,
}

impl Task for ReadBoards<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, s: S) -> usize {
        let size = self.records.size();
        let len = self.records.batch_len();
        let mut loader = Loader::new(s, self.records);
        // The starts and the goals of a block, with a window for each board.
        let mut bytes = [[0; WINDOW * MOST_LANES]; 2];
        for first in (0..len).step_by(S::LANES) {
            loader.load(first);
            for board in [START, GOAL] {
                let mut cells = [s.splat(0); WINDOW];
                cells[..size.cells()].copy_from_slice(&loader.tiles(board)[..size.cells()]);
                // Transposing a second time brings each board's cells together again.
                for (row, vector) in transpose(s, cells).into_iter().enumerate() {
                    s.store(vector, &mut bytes[board][row * S::LANES..]);
                }
            }
            let pair = |lane: usize| {
                // With 32 lanes, a vector holds two records, so they are stored as 0, 16, 1, 17, …
                let window = lane % WINDOW * S::LANES / WINDOW + lane / WINDOW;
                let board = |bytes: &[u8]| {
                    let (windows, _) = bytes.as_chunks::<WINDOW>();
                    Board::new_unchecked(size, windows[window])
                };
                (board(&bytes[START]), board(&bytes[GOAL]))
            };
            let good = loader.good_records().min(len - first);
            self.pairs.extend((0..good).map(pair));
            if good < S::LANES {
                return first + good;
            }
        }
        len
    }
}
