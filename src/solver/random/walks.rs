//! Numbers the blank's walks that never step straight back, so that one can be drawn uniformly.
//!
//! The walks of each length from each cell are counted first. A number then picks a walk move by
//! move: if 5 of the walks begin with `up`, numbers 0 to 4 go up, and the rest go on to `down`.

use std::ops::RangeInclusive;

use crate::puzzle::{Move, Size};

/// The walks of some lengths from some cells. They are ordered by length, then cell, then moves.
pub(super) struct Walks {
    size: Size,
    /// The number of walks, by length, first cell and first move. It saturates at `u64::MAX`.
    counts: Vec<Vec<[u64; 4]>>,
    /// Each length and first cell.
    groups: Vec<(usize, usize)>,
}

impl Walks {
    pub(super) fn new(size: Size, lengths: RangeInclusive<u8>, cells: &[usize]) -> Self {
        let longest = *lengths.end();
        let groups = lengths.flat_map(|len| cells.iter().map(move |&cell| (len.into(), cell)));
        let counts = vec![vec![[0; 4]; size.cells()]];
        let mut walks = Self { size, counts, groups: groups.collect() };
        for rest in 0..usize::from(longest) {
            let beginning = |cell, step| {
                size.neighbour(cell, step).map_or(0, |next| walks.count(rest, next, Some(step)))
            };
            let counts = (0..size.cells()).map(|cell| Move::ALL.map(|step| beginning(cell, step)));
            walks.counts.push(counts.collect());
        }
        walks
    }

    pub(super) fn len(&self) -> u64 {
        self.groups
            .iter()
            .map(|&(len, cell)| self.count(len, cell, None))
            .fold(0, u64::saturating_add)
    }

    /// The first cell and the moves of the walk with this number.
    pub(super) fn get(&self, mut number: u64) -> (usize, Vec<Move>) {
        let groups =
            self.groups.iter().map(|&(len, cell)| ((len, cell), self.count(len, cell, None)));
        let (len, first) = pick(groups, &mut number);
        let mut cell = first;
        let mut moves = Vec::new();
        for left in (1..=len).rev() {
            let step = pick(self.choices(left, cell, moves.last().copied()), &mut number);
            cell = self.size.neighbour(cell, step).expect("no walk begins with an illegal move");
            moves.push(step);
        }
        (first, moves)
    }

    fn count(&self, len: usize, cell: usize, after: Option<Move>) -> u64 {
        let counts = self.choices(len, cell, after).map(|(_, count)| count);
        counts.fold(u64::from(len == 0), u64::saturating_add)
    }

    /// The first moves that may follow `after`, and the number of walks that begin with each.
    fn choices(
        &self,
        len: usize,
        cell: usize,
        after: Option<Move>,
    ) -> impl Iterator<Item = (Move, u64)> {
        let all = Move::ALL.into_iter().zip(self.counts[len][cell]);
        all.filter(move |(step, _)| Some(step.opposite()) != after)
    }
}

/// Picks among choices that each cover some numbers in turn. `number` becomes the number within the
/// choice that is picked.
fn pick<T>(choices: impl Iterator<Item = (T, u64)>, number: &mut u64) -> T {
    for (choice, count) in choices {
        match number.checked_sub(count) {
            Some(later) => *number = later,
            None => return choice,
        }
    }
    unreachable!("the number is below the total")
}

#[cfg(test)]
mod tests {
    use super::super::request::farthest_without_a_table;
    use super::*;

    /// A count that saturated would favour some walks.
    #[test]
    fn the_sizes_that_generate_only_by_walks_can_count_them_all() {
        for size in Size::all().filter(|size| !size.has_table_files()) {
            let cells: Vec<_> = (0..size.cells()).collect();
            assert!(
                Walks::new(size, 0..=farthest_without_a_table(size), &cells).len() < u64::MAX,
                "{size}"
            );
        }
    }
}
