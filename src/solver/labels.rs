//! What a bulk run writes for each pair, worked out a batch at a time.

use super::Solver;
use super::batch::WORTH_A_KERNEL;
use crate::error::Result;
use crate::kernel::{Batch, Records, UNSOLVABLE};
use crate::puzzle::{Board, Bounds, Move, MoveSet, Order, Size};

#[derive(Default)]
pub(crate) struct Labels {
    pub(crate) distances: Vec<Option<Bounds>>,
    /// End to end, each as long as its pair's upper bound.
    pub(crate) solutions: Vec<Move>,
    pub(crate) hints: Vec<MoveSet>,
}

impl Solver {
    /// The distances of at most one kernel's batch of pairs and, if they are asked for, their
    /// solutions in some order and their hints.
    pub(crate) fn label(
        &self,
        pairs: &[(Board, Board)],
        solve: Option<Order>,
        hint: bool,
    ) -> Result<Labels> {
        let mut labels = Labels::default();
        if solve.is_none() && !hint && pairs.iter().all(|(_, goal)| goal.size().has_whole_table()) {
            labels.distances.extend(self.distances(pairs)?.into_iter().map(exactly));
            return Ok(labels);
        }
        if let Some(labels) = self.label_by_kernel(pairs, solve, hint)? {
            return Ok(labels);
        }
        for (start, goal) in pairs {
            let mut distance = None;
            if let Some(order) = solve {
                let (bounds, moves) = self.solve_as_set(start, goal, order)?.unzip();
                labels.solutions.extend(moves.unwrap_or_default());
                distance = Some(bounds);
            }
            if hint {
                let (exact, best) = self.distance_and_hint(start, goal)?;
                labels.hints.push(best);
                distance = Some(exact.map(Bounds::from));
            }
            labels
                .distances
                .push(distance.map_or_else(|| self.distance_or_bounds(start, goal), Ok)?);
        }
        Ok(labels)
    }

    fn label_by_kernel(
        &self,
        pairs: &[(Board, Board)],
        solve: Option<Order>,
        hint: bool,
    ) -> Result<Option<Labels>> {
        let are_3x3 = |(start, goal): &(Board, Board)| {
            [start.size(), goal.size()] == [Size::THREE_BY_THREE; 2]
        };
        if pairs.len() < WORTH_A_KERNEL || !pairs.iter().all(are_3x3) {
            return Ok(None);
        }
        let (Some(downhill), mut batch) = (self.downhill()?, Batch::new()) else { return Ok(None) };
        let found = self.leading_distances(Records::Pairs(pairs), &mut batch)?;
        let distances = found.iter().map(|&byte| exactly((byte != UNSOLVABLE).then_some(byte)));
        let (distances, len) = (distances.collect(), found.len());
        Ok((len == pairs.len()).then(|| Labels {
            distances,
            solutions: solve.map_or(Vec::new(), |order| downhill.solve(&batch, len, order)),
            hints: downhill.hints(&batch).take(if hint { len } else { 0 }).collect(),
        }))
    }
}

fn exactly(distance: Option<u8>) -> Option<Bounds> {
    distance.map(|distance| u16::from(distance).into())
}
