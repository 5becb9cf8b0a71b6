//! The bounds on a board's distance to one goal, and how a move changes them.

use std::array;
use std::sync::Arc;

use super::database::{Database, Entry};
use super::partition::{Group, VIEWS};
use crate::puzzle::{Board, MAX_CELLS, Move, Size};

/// Serves every goal with its blank in one cell, since it names a tile for its cell in the goal.
pub(crate) struct Estimator {
    pub(crate) size: Size,
    groups: Vec<(Group, Arc<Database>)>,
    /// By tile and view.
    members: [[Member; VIEWS]; MAX_CELLS],
}

/// A tile as its database knows it.
#[derive(Clone)]
struct Member {
    database: Arc<Database>,
    group: u8,
    tile: u8,
    /// Where it goes at each move of the blank.
    steps: [Move; 4],
}

/// A board, with its entry in each database.
#[derive(Clone)]
pub(crate) struct Position {
    /// For each cell, where its tile belongs.
    pub(crate) homes: [u8; MAX_CELLS],
    pub(crate) blank: usize,
    pub(crate) entries: Vec<Entry>,
    pub(crate) estimates: [u16; VIEWS],
}

impl Estimator {
    pub(super) fn new(size: Size, groups: Vec<(Group, Arc<Database>)>) -> Self {
        let unused = Member { database: groups[0].1.clone(), group: 0, tile: 0, steps: Move::ALL };
        let mut members = array::from_fn(|_| array::from_fn::<_, VIEWS, _>(|_| unused.clone()));
        for (number, (group, database)) in (0..).zip(&groups) {
            for (tile, &home) in (0..).zip(&group.homes) {
                let steps = Move::ALL.map(|step| group.turn.step(step.opposite()));
                members[home][group.view] =
                    Member { database: database.clone(), group: number, tile, steps };
            }
        }
        Self { size, groups, members }
    }

    pub(crate) fn position(&self, start: &Board, goal: &Board) -> Position {
        let (mut home_of, mut cell_of, mut homes) =
            ([0; MAX_CELLS], [0; MAX_CELLS], [0; MAX_CELLS]);
        (0..).zip(goal.cells()).for_each(|(home, &tile)| home_of[usize::from(tile)] = home);
        for (cell, &tile) in start.cells().iter().enumerate() {
            homes[cell] = home_of[usize::from(tile)];
            cell_of[usize::from(homes[cell])] = cell;
        }
        let mut estimates = [0; VIEWS];
        let entries = self.groups.iter().map(|(Group { view, homes, turn, .. }, database)| {
            let cell = |tile: &u8| turn.cell(cell_of[homes[usize::from(*tile)]]);
            let order = &mut [0, 1, 2, 3, 4, 5][..homes.len()];
            order.sort_by_key(cell);
            let cells = order.iter().map(|tile| 1 << cell(tile)).sum();
            let apart: usize =
                homes.iter().flat_map(|&home| self.size.offset(home, cell_of[home])).sum();
            let entry = database.find(cells, order, turn.cell(start.blank()), apart as u16 % 2);
            estimates[*view] += entry.distance;
            entry
        });
        Position { homes, blank: start.blank(), entries: entries.collect(), estimates }
    }

    /// When the blank takes a `step` and so moves the tile that belongs on `home`: the number of
    /// the entry that changes in a view, and what it becomes.
    #[inline(always)]
    pub(crate) fn slide(
        &self,
        entries: &[Entry],
        view: usize,
        home: u8,
        step: Move,
    ) -> (usize, Entry) {
        let member = &self.members[usize::from(home) % MAX_CELLS][view];
        let (group, towards) = (usize::from(member.group), member.steps[step as usize]);
        (group, member.database.slide(entries[group], member.tile, towards))
    }
}

impl Position {
    /// No solution is shorter. It is odd or even as the distance is.
    pub(crate) fn at_least(&self) -> u16 {
        self.estimates.into_iter().fold(0, u16::max)
    }
}

/// The exclusive or of this over its tiles is a board's hash, which a move changes by two.
#[inline(always)]
pub(crate) fn tile_hash(home: u8, cell: usize) -> u64 {
    let word = (u64::from(home) << 8 | !cell as u8 as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (word ^ word >> 32).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}
