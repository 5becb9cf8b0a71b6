//! Cuts a goal's tiles into groups. Tiles that are neighbours get in each other's way most, so
//! compact groups give the best bounds.

use super::orders::MOST_TILES;
use super::planes::{CellSet, regions};
use super::symmetry::Symmetry;
use crate::puzzle::{Size, set_bits};

/// Each [`chain`] gives two partitions: its own, and the transpose of that.
pub(super) const MOST_PARTITIONS: usize = 2 * CHAINS_OF_5X5.len();

/// How strong a heuristic is. A greater level costs more to build, and leaves less to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Level {
    /// The most tiles in a group.
    pub(crate) tiles: usize,
    pub(crate) partitions: usize,
}

impl Level {
    pub(crate) const MANHATTAN: Self = Self { tiles: 1, partitions: 1 };

    /// Two partitions into groups of this many tiles.
    pub(crate) const fn of(tiles: usize) -> Self {
        Self { tiles, partitions: 2 }
    }

    /// The levels above the Manhattan distance that a size has, in rising order.
    pub(crate) fn all(size: Size) -> impl Iterator<Item = Self> {
        // Only 5x5 has more than two partitions to offer.
        let more_partitions: &[usize] = if is_5x5(size) { &[6, MOST_PARTITIONS] } else { &[] };
        let highest =
            more_partitions.iter().map(|&partitions| Self { tiles: MOST_TILES, partitions });
        (3..=MOST_TILES).map(Self::of).chain(highest)
    }
}

/// A group as its database knows it: rotated and mirrored so that groups of one shape are equal.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pattern {
    /// With the longer side vertical.
    pub(super) size: Size,
    pub(super) goal_cells: CellSet,
    /// The first cell of the region that has the goal's blank.
    pub(super) blank: usize,
}

impl Pattern {
    pub(super) fn tiles(self) -> usize {
        self.goal_cells.count_ones() as usize
    }
}

/// Some tiles, named by their goal cells.
#[derive(Clone)]
pub(super) struct TileGroup {
    pub(super) partition: usize,
    pub(super) goal_cells: Vec<usize>,
    pub(super) pattern: Pattern,
    /// From the board to the pattern.
    pub(super) symmetry: Symmetry,
}

/// The groups of each partition in turn. They leave out only the goal's `blank`.
pub(super) fn groups(size: Size, blank: usize, level: Level) -> Vec<TileGroup> {
    // Chains are laid out for a blank near the top left, so mirror the board to suit them.
    let symmetry = Symmetry::all(size).min_by_key(|it| it.cell(blank)).expect("there are four");
    let mut inverse = vec![0; size.cells()];
    for cell in 0..size.cells() {
        inverse[symmetry.cell(cell)] = cell;
    }
    let mut groups = Vec::new();
    for partition in 0..level.partitions {
        let chain = chain(size.portrait(), partition).into_iter().map(|cell| inverse[cell]);
        let tiles: Vec<_> = chain.filter(|&cell| cell != blank).collect();
        let group = |goal_cells| TileGroup::new(size, blank, partition, goal_cells);
        groups.extend(tiles.chunks(level.tiles).map(group));
    }
    groups
}

impl TileGroup {
    /// Of all the group's mirror images, the least as a number is its pattern.
    fn new(size: Size, blank: usize, partition: usize, goal_cells: &[usize]) -> Self {
        let image = |symmetry: Symmetry| -> CellSet {
            goal_cells.iter().map(|&cell| 1 << symmetry.cell(cell)).sum()
        };
        let symmetry = Symmetry::all(size).min_by_key(|&it| image(it)).expect("there are four");
        let has_blank = |region: &CellSet| region >> symmetry.cell(blank) & 1 == 1;
        let region = regions(size.portrait(), image(symmetry)).find(has_blank);
        let blank = region.and_then(|region| set_bits(region).next()).expect("the blank is free");
        let pattern = Pattern { size: size.portrait(), goal_cells: image(symmetry), blank };
        let mut goal_cells = goal_cells.to_vec();
        goal_cells.sort_by_key(|&cell| symmetry.cell(cell));
        Self { partition, goal_cells, pattern, symmetry }
    }
}

fn is_5x5(size: Size) -> bool {
    size.rows() == 5 && size.cols() == 5
}

/// Each chain is the corner, and then four groups of six. The first has blocks of 2x3 around the
/// centre, as Korf and Felner chose them. The others are among the partitions that Robert
/// Clausecker found for his 24puzzle. Each adds only two databases.
#[rustfmt::skip]
const CHAINS_OF_5X5: [[usize; 25]; 5] = [
    [0,  5, 1, 6, 12, 7, 2,  3, 4, 9, 8, 13, 14,  19, 24, 23, 18, 17, 22,  21, 20, 15, 16, 11, 10],
    [0,  1, 2, 5, 6, 10, 11,  3, 4, 7, 8, 9, 12,  13, 14, 18, 19, 23, 24,  15, 16, 17, 20, 21, 22],
    [0,  1, 5, 6, 10, 15, 20,  2, 3, 4, 7, 8, 9,  11, 12, 16, 17, 21, 22,  13, 14, 18, 19, 23, 24],
    [0,  1, 2, 5, 6, 10, 11,  3, 4, 9, 14, 19, 24,  23, 18, 13, 8, 7, 12,  15, 16, 17, 20, 21, 22],
    [0,  1, 5, 6, 10, 15, 20,  2, 3, 4, 7, 8, 9,  11, 12, 13, 16, 17, 18,  14, 19, 21, 22, 23, 24],
];

/// All cells, ordered so that any few in a row are close on the board. A partition cuts its chain
/// into groups of equal length, and leaves out the blank.
fn chain(size: Size, partition: usize) -> Vec<usize> {
    let mut cells = if is_5x5(size) { CHAINS_OF_5X5[partition / 2].to_vec() } else { snake(size) };
    let side = size.cols();
    if partition.is_multiple_of(2) {
        cells.reverse();
    } else if size.rows() == side {
        // The transpose of the partition before, which mostly has the same databases.
        cells = cells.iter().rev().map(|cell| cell % side * side + cell / side).collect();
    }
    cells
}

/// Begins at the top left, and goes down and up bands of two columns, or three at the end.
fn snake(size: Size) -> Vec<usize> {
    let rows = size.rows();
    let cols = size.cols();
    let mut cells: Vec<_> = (0..size.cells()).collect();
    cells.sort_by_key(|cell| {
        let row = cell / cols;
        let col = cell % cols;
        let band = (col / 2).min(cols / 2 - 1);
        let along = if band.is_multiple_of(2) { row } else { rows - 1 - row };
        (band, along, if (rows - along) % 2 == 1 { col } else { cols - col })
    });
    cells
}
