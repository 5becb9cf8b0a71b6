//! Shortest solutions by the million, on 3x3.
//!
//! A plain walk ranks every neighbour and waits for each read. Here the downhill moves of every
//! entry and the entries they lead to are worked out first, and a whole batch takes each step
//! together. That set-up takes milliseconds, so only bulk runs use it.

use super::Solver;
use super::batch::WORTH_A_KERNEL;
use crate::error::Result;
use crate::kernel::{Batch, Records, Tables, UNSOLVABLE};
use crate::puzzle::{Board, Class, Frame, Move, Order, Size};
use crate::search::Slides;

const SIZE: Size = Size::THREE_BY_THREE;
const PLANE: usize = 20_160;
const ENTRIES: usize = 9 * PLANE;

pub(super) struct Downhill {
    /// Laid out like the tables: for each entry, a bit for each move that goes downhill.
    moves: Vec<u8>,
    /// For each entry of any class, how far away the entry is after the blank goes up, and down,
    /// less the planes between them.
    upright: Vec<[i16; 2]>,
    stride: usize,
}

/// A solution under way, on the stored board.
#[derive(Clone, Copy, Default)]
struct Walk {
    class_start: u32,
    entry: u32,
    /// Where its moves go in the output.
    first_move: u32,
    goal_blank: u8,
    length: u8,
}

impl Solver {
    /// The distances of at most one kernel's batch of pairs, and their first shortest solutions,
    /// end to end.
    pub(crate) fn solve_batch(
        &self,
        pairs: &[(Board, Board)],
        order: Order,
    ) -> Result<(Vec<Option<u8>>, Vec<Move>)> {
        let (mut distances, mut moves) = (Vec::new(), Vec::new());
        let are_3x3 = |(start, goal): &(Board, Board)| [start.size(), goal.size()] == [SIZE; 2];
        let mut batch = Batch::new();
        if pairs.len() >= WORTH_A_KERNEL
            && pairs.iter().all(are_3x3)
            && let Some(tables) = self.tables()?
            && let Some(downhill) = self.downhill.get_or_init(|| Downhill::new(tables))
            && let found @ [_, ..] = self.leading_distances(Records::Pairs(pairs), &mut batch)?
        {
            distances.extend(found.iter().map(|&byte| (byte != UNSOLVABLE).then_some(byte)));
            moves = downhill.solve(downhill.walks(pairs, &distances, &batch.entries), order);
            return Ok((distances, moves));
        }
        for (start, goal) in pairs {
            let solution = self.solve(start, goal, order)?;
            distances.push(solution.as_ref().map(|moves| moves.len() as u8));
            moves.extend(solution.unwrap_or_default());
        }
        Ok((distances, moves))
    }
}

impl Downhill {
    /// `None` if the distances contradict one another. A plain walk will report that.
    fn new(Tables { bytes, stride }: Tables<'_>) -> Option<Self> {
        let slides = Slides::new(Class::all(SIZE).next()?);
        let (mut moves, mut upright) = (vec![0; bytes.len()], vec![[0; 2]; ENTRIES]);
        for (from, step) in (0..9).flat_map(|from| Move::ALL.map(|step| (from, step))) {
            let Some(to) = SIZE.neighbour(from, step) else { continue };
            for (before, after) in slides.half_ranks_after(from, to).into_iter().enumerate() {
                let entry = from * PLANE + before;
                if let Some(shift) = upright[entry].get_mut(step as usize) {
                    *shift = after as i16 - before as i16;
                }
                for class_start in [0, stride, 2 * stride] {
                    let table = &bytes[class_start..];
                    let is_downhill =
                        table[entry].checked_sub(1) == Some(table[to * PLANE + after]);
                    moves[class_start + entry] |= u8::from(is_downhill) << step as u8;
                }
            }
        }
        let ends_only_at_its_goal = |(class, class_start): (Class, usize)| {
            let dead_ends = moves[class_start..][..ENTRIES].iter().filter(|&&moves| moves == 0);
            dead_ends.count() == 1 && bytes[class_start + class.goal_index()] == 0
        };
        let is_sound = Class::all(SIZE).zip((0..).step_by(stride)).all(ends_only_at_its_goal);
        is_sound.then_some(Self { moves, upright, stride })
    }

    /// The solvable pairs' walks, shortest first.
    fn walks(
        &self,
        pairs: &[(Board, Board)],
        distances: &[Option<u8>],
        entries: &[u32],
    ) -> Vec<Walk> {
        // Half of all pairs have no walk. Writing one for each and counting it or not saves a branch.
        let (mut walks, mut count, mut first_move) = (vec![Walk::default(); pairs.len()], 0, 0);
        for (((_, goal), distance), &entry) in pairs.iter().zip(distances).zip(entries) {
            let (length, stride) = (distance.unwrap_or(0), self.stride as u32);
            let class_start =
                stride * (u32::from(entry >= stride) + u32::from(entry >= 2 * stride));
            walks[count] = Walk {
                class_start,
                entry: entry - class_start,
                first_move,
                goal_blank: goal.blank() as u8,
                length,
            };
            count += usize::from(length > 0);
            first_move += u32::from(length);
        }
        walks.truncate(count);
        walks.sort_unstable_by_key(|walk| walk.length);
        walks
    }

    fn solve(&self, mut walks: Vec<Walk>, order: Order) -> Vec<Move> {
        // For the goal's blank and a set of stored moves: the preferred one, stored and as played.
        let choices: [[(Move, Move); 16]; 9] = std::array::from_fn(|goal_blank| {
            let both = order.0.map(|step| (Frame::of(SIZE, goal_blank).stored_move(step), step));
            std::array::from_fn(|set| {
                both.into_iter()
                    .find(|&(stored, _)| set >> stored as u8 & 1 == 1)
                    .unwrap_or(both[0])
            })
        });
        const PLANE_SHIFTS: [i32; 4] =
            [-3 * PLANE as i32, 3 * PLANE as i32, -(PLANE as i32), PLANE as i32];

        let mut moves = vec![Move::Up; walks.iter().map(|walk| usize::from(walk.length)).sum()];
        for round in 0..walks.last().map_or(0, |walk| walk.length) {
            let finished = walks.partition_point(|walk| walk.length <= round);
            for walk in &mut walks[finished..] {
                let downhill = self.moves[(walk.class_start + walk.entry) as usize] & 15;
                let (stored, played) = choices[usize::from(walk.goal_blank)][usize::from(downhill)];
                // A sideways move shifts both halves out, and so keeps the half rank.
                let [up, down] =
                    self.upright[walk.entry as usize].map(|shift| u64::from(shift as u16));
                let shift = ((up | down << 16) >> (16 * stored as u32)) as i16;
                walk.entry = walk
                    .entry
                    .wrapping_add_signed(PLANE_SHIFTS[stored as usize] + i32::from(shift));
                moves[walk.first_move as usize + usize::from(round)] = played;
            }
        }
        moves
    }
}
