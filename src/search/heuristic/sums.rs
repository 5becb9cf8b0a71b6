//! The lower bounds on a board's distance to one goal, and how a move changes them.

use std::array;
use std::sync::Arc;

use super::database::{Database, PatternEntry, PendingEntry};
use super::partition::{Level, MOST_PARTITIONS, TileGroup};
use super::planes::Link;
use crate::puzzle::{Board, MAX_CELLS, Move, Size};

/// The pattern databases of several partitions.
///
/// It names each tile by its goal cell, and so serves every goal whose blank is on one cell.
pub(crate) struct Heuristic {
    pub(crate) size: Size,
    pub(crate) level: Level,
    /// The groups of the first partition, then those of the second, and so on.
    groups: Vec<(TileGroup, Arc<Database>)>,
    /// For each partition, each tile's place in it.
    members: Vec<[GroupMember; MAX_CELLS]>,
}

/// A tile as its group's database knows it.
#[derive(Clone)]
struct GroupMember {
    database: Arc<Database>,
    /// The number of its group.
    group: u8,
    /// Its number in that group.
    tile: u8,
    /// Which way it goes in the database, for each move of the blank.
    steps: [Move; 4],
}

/// A board, with its entry in each database.
#[derive(Clone)]
pub(crate) struct Position {
    /// The tile on each cell, named by its goal cell.
    pub(crate) tiles: [u8; MAX_CELLS],
    pub(crate) blank: usize,
    /// One for each group.
    pub(crate) entries: Vec<PatternEntry>,
    /// One for each partition. Those that the level lacks are 0.
    pub(crate) sums: [u16; MOST_PARTITIONS],
}

/// A move in one partition, whose link is on its way from memory.
///
/// A move takes two reads that mostly miss the cache: the link, and then the entry that it leads
/// to. So it is made in three stages: [`Heuristic::slide`], [`PendingLink::look_up`] and
/// [`PendingChange::finish`]. A caller that takes many moves through each stage waits for all of
/// their reads at once.
#[derive(Clone, Copy)]
pub(crate) struct PendingLink<'a> {
    database: &'a Database,
    link: &'a Link,
    entry: PatternEntry,
    group: u8,
}

/// A move whose entry is on its way from memory.
#[derive(Clone, Copy)]
pub(crate) struct PendingChange<'a> {
    lookup: PendingEntry<'a>,
    group: u8,
}

/// The entry of the one group in a partition that a move changes.
#[derive(Clone, Copy, Default)]
pub(crate) struct SumChange {
    pub(crate) entry: PatternEntry,
    pub(crate) group: u8,
    /// What the partition's sum gains: 1 or -1.
    pub(crate) gain: i16,
}

impl Heuristic {
    pub(super) fn new(size: Size, level: Level, groups: Vec<(TileGroup, Arc<Database>)>) -> Self {
        // This fills the places of the blank and of cells that the size lacks. Nothing reads them.
        let unused =
            GroupMember { database: groups[0].1.clone(), group: 0, tile: 0, steps: Move::ALL };
        let mut members = vec![array::from_fn(|_| unused.clone()); level.partitions];
        for (number, (group, database)) in (0..).zip(&groups) {
            let steps = Move::ALL.map(|step| group.symmetry.step(step.opposite()));
            for (tile, &goal_cell) in (0..).zip(&group.goal_cells) {
                members[group.partition][goal_cell] =
                    GroupMember { database: database.clone(), group: number, tile, steps };
            }
        }
        Self { size, level, groups, members }
    }

    /// A heuristic with some of these partitions, in the order given. It shares their databases.
    pub(crate) fn with_only(&self, partitions: &[usize]) -> Self {
        let mut groups = Vec::new();
        for (new_number, &partition) in partitions.iter().enumerate() {
            let range = self.groups_in(partition)..self.groups_in(partition + 1);
            for (mut group, database) in self.groups[range].iter().cloned() {
                group.partition = new_number;
                groups.push((group, database));
            }
        }
        Self::new(self.size, Level { partitions: partitions.len(), ..self.level }, groups)
    }

    /// The number of groups in the first `partitions` partitions together.
    pub(crate) fn groups_in(&self, partitions: usize) -> usize {
        self.groups.partition_point(|(group, _)| group.partition < partitions)
    }

    /// Looks up a board in every database. That takes microseconds, so a search does it once,
    /// and then updates the entries move by move.
    pub(crate) fn position(&self, start: &Board, goal: &Board) -> Position {
        let mut goal_cell_of = [0; MAX_CELLS];
        for (cell, &tile) in (0..).zip(goal.cells()) {
            goal_cell_of[usize::from(tile)] = cell;
        }
        let mut tiles = [0; MAX_CELLS];
        for (cell, &tile) in start.cells().iter().enumerate() {
            tiles[cell] = goal_cell_of[usize::from(tile)];
        }
        self.look_up(tiles, start.blank())
    }

    /// The position after some legal moves.
    pub(crate) fn after(&self, start: &Position, moves: &[Move]) -> Position {
        let Position { mut tiles, mut blank, .. } = *start;
        for &step in moves {
            let next = self.size.neighbour(blank, step).expect("the moves are legal");
            tiles.swap(blank, next);
            blank = next;
        }
        self.look_up(tiles, blank)
    }

    fn look_up(&self, tiles: [u8; MAX_CELLS], blank: usize) -> Position {
        let mut cell_of = [0; MAX_CELLS];
        for (cell, &tile) in tiles[..self.size.cells()].iter().enumerate() {
            cell_of[usize::from(tile)] = cell;
        }
        let mut sums = [0; MOST_PARTITIONS];
        let mut entries = Vec::with_capacity(self.groups.len());
        for (TileGroup { partition, goal_cells, symmetry, .. }, database) in &self.groups {
            let cell = |tile: &u8| symmetry.cell(cell_of[goal_cells[usize::from(*tile)]]);
            // The group's tiles, in the reading order of the database's board.
            let order = &mut [0, 1, 2, 3, 4, 5][..goal_cells.len()];
            order.sort_by_key(cell);
            let cells = order.iter().map(|tile| 1 << cell(tile)).sum();
            // Each move takes one tile one step, so the distance has the parity of this.
            let manhattan: usize =
                goal_cells.iter().flat_map(|&tile| self.size.offset(tile, cell_of[tile])).sum();
            let (entry, distance) =
                database.find(cells, order, symmetry.cell(blank), manhattan % 2 == 1);
            sums[*partition] += distance;
            entries.push(entry);
        }
        Position { tiles, blank, entries, sums }
    }

    /// Begins to work out a partition after the blank takes a `step`, and so moves a `tile`.
    #[inline(always)]
    pub(crate) fn slide(
        &self,
        entries: &[PatternEntry],
        partition: usize,
        tile: u8,
        step: Move,
    ) -> PendingLink<'_> {
        let member = &self.members[partition][usize::from(tile) % MAX_CELLS];
        let entry = entries[usize::from(member.group)];
        let database = &*member.database;
        let link = database.link(entry, member.tile, member.steps[step as usize]);
        PendingLink { database, link, entry, group: member.group }
    }
}

impl<'a> PendingLink<'a> {
    #[inline(always)]
    pub(crate) fn look_up(&self) -> PendingChange<'a> {
        PendingChange { lookup: self.database.follow(self.entry, *self.link), group: self.group }
    }
}

impl PendingChange<'_> {
    #[inline(always)]
    pub(crate) fn finish(self) -> SumChange {
        let (entry, gain) = self.lookup.finish();
        SumChange { entry, group: self.group, gain }
    }
}

impl Position {
    /// The greatest sum: no solution is shorter. It has the parity of the distance.
    pub(crate) fn at_least(&self) -> u16 {
        self.sums.into_iter().fold(0, u16::max)
    }
}
