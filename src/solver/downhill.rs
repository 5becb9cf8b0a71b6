//! Hints and shortest solutions by the million, on 3x3.
//!
//! A move goes *downhill* if it leads to a board that is one move nearer to the goal. A shortest
//! solution is a walk that always goes downhill. The plain way to take a step is to rank each
//! neighbour and read its distance, and every step then waits for the memory.
//!
//! This is faster in two ways:
//!
//! 1. The downhill moves of every table entry, and the entries that they lead to, are worked out
//!    once. A step is then two reads, and needs no board at all.
//! 2. A whole batch of walks takes each step together, so that their reads overlap.
//!
//! The set-up takes milliseconds, so only bulk runs use it.
//!
//! The walks are on the *stored* board: the user's, mirrored and transposed to suit the table. Each
//! move is translated back to the move that is *played* on the user's board.

use super::Solver;
use crate::error::Result;
use crate::kernel::{BATCH, Batch, CLASS_STRIDE, UNSOLVABLE};
use crate::puzzle::{Class, Move, MoveSet, Order, Orientation, Size};
use crate::table::Transitions;

const SIZE: Size = Size::THREE_BY_THREE;

/// The entries that have the blank in one cell. An entry is `blank * PLANE + half_rank`.
const PLANE: usize = 20_160;
const ENTRIES: usize = SIZE.cells() * PLANE;

/// What the blank's move up, down, left and right adds to an entry, by changing its plane.
const PLANE_SHIFTS: [i32; 4] = [-3 * PLANE as i32, 3 * PLANE as i32, -(PLANE as i32), PLANE as i32];

const ORIENTATIONS: usize = 8;
const MOVE_SETS: usize = 16;

/// Masks that change nothing, but show the compiler that an index is within its array.
const ANY_ORIENTATION: u8 = ORIENTATIONS as u8 - 1;
const ANY_MOVES: u8 = MOVE_SETS as u8 - 1;

/// The downhill moves of all three 3x3 tables.
pub(crate) struct Downhill {
    /// Laid out like the three tables: for each entry, a bit for each move that goes downhill.
    moves: Vec<u8>,
    /// For each entry, what a move up and a move down add to its half rank. It is the same in every
    /// class. A sideways move keeps the half rank.
    vertical_shifts: Vec<[i16; 2]>,
    /// By orientation and played move: the stored move.
    stored: [[Move; 4]; ORIENTATIONS],
    /// By orientation and set of stored moves: the set of played moves.
    played: [[MoveSet; MOVE_SETS]; ORIENTATIONS],
}

/// A solution under way.
#[derive(Clone, Copy, Default)]
struct Walk {
    /// Where its class begins among the three tables.
    class_start: u32,
    /// Where it stands, within its class.
    entry: u32,
    /// Where its moves go in the output.
    first_move: u32,
    orientation: u8,
    length: u8,
}

impl Solver {
    /// `None` unless the solver has sound tables for every 3x3 goal.
    pub(crate) fn downhill(&self) -> Result<Option<&Downhill>> {
        let Some(tables) = self.sources.store.whole_3x3()? else { return Ok(None) };
        Ok(self.downhill.get_or_init(|| Downhill::new(tables)).as_ref())
    }
}

impl Downhill {
    /// `None` if the distances contradict one another. An ordinary query will report that.
    fn new(tables: &[u8]) -> Option<Self> {
        let transitions = Transitions::new(Class::all(SIZE).next()?);
        let mut moves = vec![0; tables.len()];
        let mut vertical_shifts = vec![[0; 2]; ENTRIES];
        for from in 0..SIZE.cells() {
            for step in Move::ALL {
                let Some(to) = SIZE.neighbour(from, step) else { continue };
                let half_ranks = transitions.half_ranks_after(from, to);
                for (before, after) in half_ranks.into_iter().enumerate() {
                    let entry = from * PLANE + before;
                    if step.is_vertical() {
                        vertical_shifts[entry][step as usize] = after as i16 - before as i16;
                    }
                    for class_start in [0, CLASS_STRIDE, 2 * CLASS_STRIDE] {
                        let table = &tables[class_start..];
                        let next = table[to * PLANE + after];
                        let is_downhill = table[entry].checked_sub(1) == Some(next);
                        moves[class_start + entry] |= u8::from(is_downhill) << step as u8;
                    }
                }
            }
        }

        // Every walk ends at the goal if that is the only entry with no way down.
        for (class, class_start) in Class::all(SIZE).zip((0..).step_by(CLASS_STRIDE)) {
            let dead_ends = moves[class_start..][..ENTRIES].iter().filter(|&&moves| moves == 0);
            let is_goal_zero = tables[class_start + class.goal_index()] == 0;
            if dead_ends.count() != 1 || !is_goal_zero {
                return None;
            }
        }

        let stored = stored_moves();
        Some(Self { moves, vertical_shifts, stored, played: stored.map(played_sets) })
    }

    /// The best moves of each record whose distance the kernel has read. The caller takes as many
    /// as there are.
    #[inline]
    pub(crate) fn hints<'a>(&'a self, batch: &'a Batch) -> impl Iterator<Item = MoveSet> {
        let records = batch.entries.iter().zip(&batch.orientations).zip(&batch.distances);
        records.map(|((&entry, &orientation), &distance)| {
            let mask = if distance == UNSOLVABLE { 0 } else { ANY_MOVES };
            let stored = self.moves[entry as usize] & mask;
            self.played[usize::from(orientation & ANY_ORIENTATION)][usize::from(stored)]
        })
    }

    /// Fills `moves` with the first shortest solution of each of the first `len` records, one after
    /// another.
    pub(super) fn solve(&self, batch: &Batch, len: usize, order: Order, moves: &mut Vec<Move>) {
        let choices = self.stored.map(|stored| preferred_moves(stored, order));
        let mut room = [Walk::default(); BATCH];
        let walks = Self::walks(batch, &mut room[..len]);
        moves.resize(walks.iter().map(|walk| usize::from(walk.length)).sum(), Move::Up);
        let moves = moves.as_mut_slice();
        let longest = walks.last().map_or(0, |walk| walk.length);
        for round in 0..longest {
            let finished = walks.partition_point(|walk| walk.length <= round);
            for walk in &mut walks[finished..] {
                let downhill = self.moves[(walk.class_start + walk.entry) as usize] & ANY_MOVES;
                let orientation = usize::from(walk.orientation & ANY_ORIENTATION);
                let (stored, played) = choices[orientation][usize::from(downhill)];
                walk.entry = self.entry_after(walk.entry, stored);
                moves[walk.first_move as usize + usize::from(round)] = played;
            }
        }
    }

    #[inline(always)]
    fn entry_after(&self, entry: u32, step: Move) -> u32 {
        // The shifts for up, down, left and right are the four quarters of one word, and the last
        // two are zero. Picking a quarter needs no branch on the move, which would be mispredicted.
        let [up, down] = self.vertical_shifts[entry as usize].map(|shift| u64::from(shift as u16));
        let shift = ((up | down << 16) >> (16 * step as u32)) as i16;
        entry.wrapping_add_signed(PLANE_SHIFTS[step as usize] + i32::from(shift))
    }

    /// A walk for each pair that needs any moves, shortest first. `walks` has room for one for
    /// every pair.
    fn walks<'w>(batch: &Batch, walks: &'w mut [Walk]) -> &'w mut [Walk] {
        let stride = CLASS_STRIDE as u32;
        let mut count = 0;
        let mut first_move = 0;
        for record in 0..walks.len() {
            let entry = batch.entries[record];
            let distance = batch.distances[record];
            let length = if distance == UNSOLVABLE { 0 } else { distance };
            let class = u32::from(entry >= stride) + u32::from(entry >= 2 * stride);
            // Half of all random pairs are unsolvable. Writing a walk for each, and counting only
            // the real ones, avoids a branch that would be mispredicted.
            walks[count] = Walk {
                class_start: class * stride,
                entry: entry - class * stride,
                first_move,
                orientation: batch.orientations[record],
                length,
            };
            count += usize::from(length > 0);
            first_move += u32::from(length);
        }
        let walks = &mut walks[..count];
        walks.sort_unstable_by_key(|walk| walk.length);
        walks
    }
}

/// For each orientation, the stored move that each played move becomes.
fn stored_moves() -> [[Move; 4]; ORIENTATIONS] {
    let mut stored = [Move::ALL; ORIENTATIONS];
    for goal_blank in 0..SIZE.cells() {
        let orientation = Orientation::of(SIZE, goal_blank);
        stored[orientation.code()] = Move::ALL.map(|step| orientation.stored_move(step));
    }
    stored
}

/// In one orientation, the set of played moves for each set of stored moves.
fn played_sets(stored: [Move; 4]) -> [MoveSet; MOVE_SETS] {
    std::array::from_fn(|set| {
        let is_in_set = |&played: &Move| MoveSet(set as u8).contains(stored[played as usize]);
        Move::ALL.into_iter().filter(is_in_set).collect()
    })
}

/// In one orientation, for each set of stored moves, the one that comes first in `order`: as it is
/// stored, and as it is played. The empty set is never asked for.
fn preferred_moves(stored: [Move; 4], order: Order) -> [(Move, Move); MOVE_SETS] {
    let in_order = order.0.map(|played| (stored[played as usize], played));
    std::array::from_fn(|set| {
        let is_in_set = |&(stored, _): &(Move, Move)| MoveSet(set as u8).contains(stored);
        in_order.into_iter().find(is_in_set).unwrap_or(in_order[0])
    })
}
