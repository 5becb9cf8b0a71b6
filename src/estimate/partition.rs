//! Cuts a goal's tiles into groups. Tiles that are neighbours get in each other's way most, so
//! compact groups give the best bounds.

use super::planes::{Cells, regions};
use super::symmetry::Symmetry;
use crate::puzzle::Size;
use crate::search::set_bits;

/// The tiles are cut into groups in this many ways, each of which gives a bound.
pub(crate) const VIEWS: usize = 2;

/// A group as its database knows it: turned so that groups of one shape are equal.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pattern {
    pub(super) homes: Cells,
    /// The first cell of the region that has the goal's blank.
    pub(super) blank: usize,
}

impl Pattern {
    pub(super) fn tiles(self) -> usize {
        self.homes.count_ones() as usize
    }
}

/// The tiles whose cells in the goal are `homes`.
pub(super) struct Group {
    pub(super) view: usize,
    pub(super) homes: Vec<usize>,
    pub(super) pattern: Pattern,
    /// From the board to the pattern.
    pub(super) turn: Symmetry,
}

/// For each view, groups of at most so many tiles, which leave out only the goal's `blank`.
pub(super) fn groups(size: Size, blank: usize, tiles: usize) -> Vec<Group> {
    let turn = Symmetry::all(size).min_by_key(|turn| turn.cell(blank)).expect("there are four");
    let (upright, mut groups) = (size.upright(), Vec::new());
    let mut turned_back = vec![0; size.cells()];
    (0..size.cells()).for_each(|cell| turned_back[turn.cell(cell)] = cell);
    let (side, is_square) = (upright.cols(), size.rows() == size.cols());
    for view in 0..VIEWS {
        let mut chain = chain(upright);
        // A square's second view is its first, transposed, and mostly has the same databases.
        match (view, is_square) {
            (0, _) => chain.reverse(),
            (_, true) => {
                chain = chain.iter().rev().map(|at| at % side * side + at / side).collect()
            }
            (_, false) => {}
        }
        let chain = chain.into_iter().map(|cell| turned_back[cell]).filter(|&cell| cell != blank);
        let chain: Vec<_> = chain.collect();
        groups.extend(chain.chunks(tiles).map(|homes| Group::new(size, blank, view, homes)));
    }
    groups
}

impl Group {
    fn new(size: Size, blank: usize, view: usize, homes: &[usize]) -> Self {
        let turned = |turn: Symmetry| homes.iter().map(|&cell| 1 << turn.cell(cell)).sum::<Cells>();
        let turn = Symmetry::all(size).min_by_key(|&turn| turned(turn)).expect("there are four");
        let region =
            regions(size.upright(), turned(turn)).find(|set| set >> turn.cell(blank) & 1 == 1);
        let blank = region.and_then(|region| set_bits(region).next()).expect("the blank is free");
        let mut homes = homes.to_vec();
        let pattern = Pattern { homes: turned(turn), blank };
        homes.sort_by_key(|&cell| turn.cell(cell));
        Self { view, homes, pattern, turn }
    }
}

/// The cells of an upright board, in an order in which any few that follow each other are close.
/// It begins at the top left, and snakes down and up bands of two columns, or three at the end.
fn chain(size: Size) -> Vec<usize> {
    let (rows, cols) = (size.rows(), size.cols());
    if (rows, cols) == (5, 5) {
        // Blocks of 2x3 around the centre, as Korf and Felner chose them.
        return vec![
            0, 5, 1, 6, 12, 7, 2, 3, 4, 9, 8, 13, 14, 19, 24, 23, 18, 17, 22, 21, 20, 15, 16, 11,
            10,
        ];
    }
    let mut cells: Vec<_> = (0..size.cells()).collect();
    cells.sort_by_key(|cell| {
        let (row, col) = (cell / cols, cell % cols);
        let band = (col / 2).min(cols / 2 - 1);
        let along = if band % 2 == 0 { row } else { rows - 1 - row };
        (band, along, if (rows - along) % 2 == 1 { col } else { cols - col })
    });
    cells
}
