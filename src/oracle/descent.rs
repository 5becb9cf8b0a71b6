//! A depth-first search on any size, which drops every board whose estimate shows it too far.

use std::mem;

use super::meter::{Meter, Outcome, Stop};
use crate::estimate::{Entry, Estimator, Position, VIEWS, tile_hash};
use crate::puzzle::{MAX_CELLS, Move, Order};

/// About how many nanoseconds it takes to expand a board.
const COST_OF_A_BOARD: u64 = 60;

/// With fewer spare moves than this, a board is searched sooner than it is looked up.
const SLACK_WORTH_RECORDING: u16 = 2;

/// The first solution in `order` that has at most `bound` moves.
pub(super) fn search(
    estimator: &Estimator,
    start: &Position,
    bound: u16,
    order: Order,
    meter: &mut Meter<'_>,
) -> Outcome {
    let Some(slack) = bound.checked_sub(start.at_least()) else { return Ok(None) };
    let mut exits = [[None; 4]; MAX_CELLS];
    for (cell, exits) in exits[..estimator.size.cells()].iter_mut().enumerate() {
        let exit = |&step| Some((step, estimator.size.neighbour(cell, step)? as u8));
        exits.iter_mut().zip(order.0.iter().filter_map(exit)).for_each(|(a, b)| *a = Some(b));
    }
    let visited = vec![([0; MAX_CELLS], 0); 1 << (slack + 2).min(12)];
    let (position, path) = (start.clone(), Vec::new());
    let mut descent = Descent { estimator, position, exits, visited, path, meter };
    let found = descent.visit([start.blank as u8, u8::MAX], start.estimates, bound, 0)?;
    descent.path.reverse();
    Ok(found.then_some(descent.path))
}

struct Descent<'a, 'm> {
    estimator: &'a Estimator,
    position: Position,
    /// By the blank's cell: its moves in order, and where each leads.
    exits: [[Option<(Move, u8)>; 4]; MAX_CELLS],
    /// Boards lately expanded, each with the moves that it had left. A newer takes an older's place.
    visited: Vec<([u8; MAX_CELLS], u16)>,
    /// A solution, from its end.
    path: Vec<Move>,
    meter: &'a mut Meter<'m>,
}

impl Descent<'_, '_> {
    /// Whether the goal is within the moves `left`. `previous` is where the blank has come from.
    fn visit(
        &mut self,
        [blank, previous]: [u8; 2],
        estimates: [u16; VIEWS],
        left: u16,
        hash: u64,
    ) -> Result<bool, Stop> {
        if estimates[0] == 0 {
            return Ok(true);
        }
        self.meter.add(COST_OF_A_BOARD)?;
        let slack = left - estimates[0].max(estimates[1]);
        if slack >= SLACK_WORTH_RECORDING && !self.is_new(hash, left) {
            return Ok(false);
        }
        let to = usize::from(blank) % MAX_CELLS;
        'moves: for at in 0..4 {
            let Some((step, next)) = self.exits[to][at] else { break };
            if next == previous {
                continue;
            }
            let (Position { homes, entries, .. }, from) =
                (&self.position, usize::from(next) % MAX_CELLS);
            let (mut changes, mut after) = ([(0, Entry::default()); VIEWS], estimates);
            for view in 0..VIEWS {
                let (group, entry) = self.estimator.slide(entries, view, homes[from], step);
                after[view] = estimates[view] + entry.distance - entries[group].distance;
                if after[view] >= left {
                    continue 'moves;
                }
                changes[view] = (group, entry);
            }
            let hash = hash ^ tile_hash(homes[from], from) ^ tile_hash(homes[from], to);
            // This makes the move, and a second time takes it back.
            let mut exchange = |Position { homes, entries, .. }: &mut Position| {
                homes.swap(from, to);
                changes
                    .iter_mut()
                    .for_each(|(group, entry)| mem::swap(&mut entries[*group], entry));
            };
            exchange(&mut self.position);
            if self.visit([next, blank], after, left - 1, hash)? {
                self.path.push(step);
                return Ok(true);
            }
            exchange(&mut self.position);
        }
        Ok(false)
    }

    /// Records the board, and says whether it has not been seen with as many moves left.
    #[inline]
    fn is_new(&mut self, hash: u64, left: u16) -> bool {
        let slot = (hash >> 32) as usize & (self.visited.len() - 1);
        let (board, had_left) = &mut self.visited[slot];
        let is_new = *had_left < left || *board != self.position.homes;
        if is_new {
            (*board, *had_left) = (self.position.homes, left);
        }
        is_new
    }
}
