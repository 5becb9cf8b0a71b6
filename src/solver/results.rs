//! Works out, for a batch of pairs, all that a bulk run prints: their distances, and perhaps a
//! solution and a hint for each.

use super::Solver;
use super::batch::WORTH_A_KERNEL;
use crate::error::Result;
use crate::kernel::{Batch, Records, distance_in};
use crate::puzzle::{Board, Bounds, Move, MoveSet, Order, Size};

/// The results in the order of their pairs. Those that were not asked for are empty.
///
/// One value serves batch after batch. Some allocators, such as the static binary's, would ask the
/// system anew for each batch's solutions.
#[derive(Default)]
pub(crate) struct BatchResults {
    pub(crate) distances: Vec<Option<Bounds>>,
    /// One solution after another. Each has as many moves as its pair's upper bound.
    pub(crate) solutions: Vec<Move>,
    pub(crate) hints: Vec<MoveSet>,
}

impl BatchResults {
    fn clear(&mut self) {
        self.distances.clear();
        self.solutions.clear();
        self.hints.clear();
    }
}

impl Solver {
    /// Fills `results` for up to [`BATCH`](crate::kernel::BATCH) pairs. If solutions are wanted,
    /// `solve` is the order that chooses among them.
    pub(crate) fn batch_results(
        &self,
        pairs: &[(Board, Board)],
        solve: Option<Order>,
        hint: bool,
        results: &mut BatchResults,
    ) -> Result<()> {
        results.clear();
        let wants_moves = solve.is_some() || hint;
        if !wants_moves && pairs.iter().all(|(_, goal)| goal.size().has_whole_table()) {
            results.distances.extend(self.distances(pairs)?.into_iter().map(exactly));
            return Ok(());
        }
        if self.results_by_kernel(pairs, solve, hint, results)? {
            return Ok(());
        }
        for (start, goal) in pairs {
            // A solution or a hint brings the distance with it, which spares a second search.
            let mut distance = None;
            if let Some(order) = solve {
                let (bounds, moves) = self.solution_and_bounds(start, goal, order)?.unzip();
                results.solutions.extend(moves.unwrap_or_default());
                distance = bounds;
            }
            if hint {
                let (exact, best) = self.distance_and_hint(start, goal)?;
                results.hints.push(best);
                distance = exactly(exact);
            }
            if !wants_moves {
                distance = self.distance_or_bounds(start, goal)?;
            }
            results.distances.push(distance);
        }
        Ok(())
    }

    /// Fills the empty `results` if the pairs are many, and all 3x3. Returns whether it has.
    fn results_by_kernel(
        &self,
        pairs: &[(Board, Board)],
        solve: Option<Order>,
        hint: bool,
        results: &mut BatchResults,
    ) -> Result<bool> {
        let are_3x3 = |(start, goal): &(Board, Board)| {
            [start.size(), goal.size()] == [Size::THREE_BY_THREE; 2]
        };
        if pairs.len() < WORTH_A_KERNEL || !pairs.iter().all(are_3x3) {
            return Ok(false);
        }
        let Some(downhill) = self.downhill()? else { return Ok(false) };
        let mut batch = Batch::new();
        let found = self.leading_distances(Records::Pairs(pairs), &mut batch)?;
        if found.len() < pairs.len() {
            return Ok(false);
        }
        results.distances.extend(found.iter().map(|&byte| exactly(distance_in(byte))));
        if let Some(order) = solve {
            downhill.solve(&batch, pairs.len(), order, &mut results.solutions);
        }
        if hint {
            results.hints.extend(downhill.hints(&batch).take(pairs.len()));
        }
        Ok(true)
    }
}

fn exactly(distance: Option<u16>) -> Option<Bounds> {
    distance.map(Bounds::from)
}
