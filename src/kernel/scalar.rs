//! One record at a time, for any processor. The vector kernel is tested against it.

use super::{Batch, GoalCells, Job, Template, UNSOLVABLE};
use crate::puzzle::{Board, Locator, MAX_CELLS, Size};

pub(super) fn locate(job: &Job<'_>, batch: &mut Batch) -> usize {
    let records = job.bytes.chunks_exact(job.template.stride).take(job.records);
    let mut good = 0;
    for (start, goal) in records.map_while(|record| pair(job.template, record)) {
        let locator = Locator::new(&goal);
        let index = locator.index(&start);
        // The classes have their blanks in cells 0, 1 and 4.
        let class = locator.class().blank().min(2) as u32;
        batch.entries[good] = index.map_or(0, |index| class * job.class_stride + index as u32);
        batch.unsolvable[good] = if index.is_some() { 0 } else { UNSOLVABLE };
        good += 1;
    }
    good
}

fn pair(template: &Template, record: &[u8]) -> Option<(Board, Board)> {
    let goal = match &template.goal {
        GoalCells::At(offsets) => board(template, record, offsets)?,
        GoalCells::Fixed(goal) => *goal,
    };
    let literals_hold = template.literals.iter().all(|&(at, byte)| record[usize::from(at)] == byte);
    Some((board(template, record, &template.start)?, goal)).filter(|_| literals_hold)
}

fn board(template: &Template, record: &[u8], offsets: &[u8; 9]) -> Option<Board> {
    let (mut cells, mut seen, mut blank) = ([0; MAX_CELLS], 0, 0);
    for (cell, &at) in cells.iter_mut().zip(offsets) {
        let byte = record[usize::from(at)];
        let is_tile = matches!(byte, b'1'..=b'8');
        *cell = (byte & 15) * u8::from(is_tile);
        blank |= byte * u8::from(!is_tile);
        seen |= 1 << *cell;
    }
    (seen == 0x1ff && template.blanks.contains(&blank))
        .then(|| Board::new_unchecked(Size::THREE_BY_THREE, cells))
}
