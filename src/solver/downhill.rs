//! Hints and shortest solutions by the million, on 3x3.
//!
//! A plain walk ranks every neighbour and waits for each read. Here the downhill moves of every
//! entry and the entries they lead to are worked out first, and a whole batch takes each step
//! together. That set-up takes milliseconds, so only bulk runs use it.

use super::Solver;
use crate::error::Result;
use crate::kernel::{Batch, Tables, UNSOLVABLE};
use crate::puzzle::{Class, Frame, Move, MoveSet, Order, Size};
use crate::search::Slides;

const SIZE: Size = Size::THREE_BY_THREE;
const PLANE: usize = 20_160;
const ENTRIES: usize = 9 * PLANE;

pub(crate) struct Downhill {
    /// Laid out like the tables: for each entry, a bit for each move that goes downhill.
    moves: Vec<u8>,
    /// For each entry of any class, how far away the entry is after the blank goes up, and down,
    /// less the planes between them.
    upright: Vec<[i16; 2]>,
    stride: usize,
    /// By a pair's turn and a move on its board: that move on the stored board.
    stored: [[Move; 4]; 8],
    /// By its turn and a set of stored moves: that set on its own board.
    played: [[MoveSet; 16]; 8],
}

/// A solution under way, on the stored board.
#[derive(Clone, Copy, Default)]
struct Walk {
    class_start: u32,
    entry: u32,
    /// Where its moves go in the output.
    first_move: u32,
    turn: u8,
    length: u8,
}

impl Solver {
    /// `None` unless the solver has sound tables for every 3x3 goal.
    pub(crate) fn downhill(&self) -> Result<Option<&Downhill>> {
        Ok(self.tables()?.and_then(|all| self.downhill.get_or_init(|| Downhill::new(all)).as_ref()))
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
        let mut stored = [Move::ALL; 8];
        for frame in (0..9).map(|goal_blank| Frame::of(SIZE, goal_blank)) {
            stored[frame.turn()] = Move::ALL.map(|step| frame.stored_move(step));
        }
        let played = stored.map(|stored| {
            std::array::from_fn(|set| {
                let is_in = |&step: &Move| MoveSet(set as u8).contains(stored[step as usize]);
                Move::ALL.into_iter().filter(is_in).collect()
            })
        });
        is_sound.then_some(Self { moves, upright, stride, stored, played })
    }

    /// The best moves of the records whose distances the kernel has read, for as many as are taken.
    #[inline]
    pub(crate) fn hints<'a>(&'a self, batch: &'a Batch) -> impl Iterator<Item = MoveSet> {
        let records = batch.entries.iter().zip(&batch.turns).zip(&batch.distances);
        records.map(|((&entry, &turn), &distance)| {
            let stored = self.moves[entry as usize] & if distance == UNSOLVABLE { 0 } else { 15 };
            self.played[usize::from(turn & 7)][usize::from(stored)]
        })
    }

    /// The solvable pairs' walks, shortest first.
    fn walks(&self, batch: &Batch, len: usize) -> Vec<Walk> {
        // Half of all pairs have no walk. Writing one for each and counting it or not saves a branch.
        let (mut walks, mut count, mut first_move) = (vec![Walk::default(); len], 0, 0);
        for record in 0..len {
            let (entry, distance) = (batch.entries[record], batch.distances[record]);
            let (length, stride) =
                (if distance == UNSOLVABLE { 0 } else { distance }, self.stride as u32);
            let class_start =
                stride * (u32::from(entry >= stride) + u32::from(entry >= 2 * stride));
            walks[count] = Walk {
                class_start,
                entry: entry - class_start,
                first_move,
                turn: batch.turns[record],
                length,
            };
            count += usize::from(length > 0);
            first_move += u32::from(length);
        }
        walks.truncate(count);
        walks.sort_unstable_by_key(|walk| walk.length);
        walks
    }

    /// The first shortest solutions of the leading `len` records, end to end.
    pub(super) fn solve(&self, batch: &Batch, len: usize, order: Order) -> Vec<Move> {
        let mut walks = self.walks(batch, len);
        // By a pair's turn and a set of stored moves: the preferred one, stored and as played.
        let choices: [[(Move, Move); 16]; 8] = self.stored.map(|stored| {
            let both = order.0.map(|step| (stored[step as usize], step));
            std::array::from_fn(|set| {
                both.into_iter()
                    .find(|&(stored, _)| MoveSet(set as u8).contains(stored))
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
                let (stored, played) = choices[usize::from(walk.turn & 7)][usize::from(downhill)];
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
