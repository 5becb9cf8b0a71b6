//! Shortest solutions by the million, on 3x3.
//!
//! A plain walk ranks every neighbour and waits for each read. Here the downhill moves of every
//! entry and the entries they lead to are worked out first, and a whole batch takes each step
//! together. That set-up takes milliseconds, so only bulk runs use it.

use super::Solver;
use crate::error::Result;
use crate::puzzle::{Board, Class, Frame, Locator, Move, Order, Size};
use crate::search::Slides;

const SIZE: Size = Size::THREE_BY_THREE;
const PLANE: usize = 20_160;
const ENTRIES: usize = 9 * PLANE;
const WORTH_HELPERS: usize = 256;

pub(super) struct Downhill {
    /// For each class and entry, a bit for each move that goes downhill.
    moves: Vec<u8>,
    /// For each entry, its half rank after the blank goes up, and down.
    upright: Vec<[u16; 2]>,
}

/// A solution under way, on the stored board.
struct Walk {
    class_start: u32,
    half_rank: u16,
    blank: u8,
    goal_blank: u8,
    /// Where its moves go in the output.
    first_move: usize,
    length: u8,
}

impl Solver {
    /// The first shortest solution of each solvable pair, end to end. `distances` are the pairs'.
    pub(crate) fn solve_batch(
        &self,
        pairs: &[(Board, Board)],
        distances: &[Option<u8>],
        order: Order,
    ) -> Result<Vec<Move>> {
        if pairs.len() >= WORTH_HELPERS
            && pairs.iter().all(|(start, _)| start.size() == SIZE)
            && let Some((bytes, stride)) = self.store.whole_3x3()?
            && let Some(downhill) = self.downhill.get_or_init(|| Downhill::new(bytes, stride))
        {
            return Ok(downhill.solve(pairs, distances, order));
        }
        let mut moves = Vec::new();
        for (start, goal) in pairs {
            moves.extend(self.solve(start, goal, order)?.unwrap_or_default());
        }
        Ok(moves)
    }
}

impl Downhill {
    /// `None` if the distances contradict one another. A plain walk will report that.
    fn new(tables: &[u8], stride: usize) -> Option<Self> {
        let slides = Slides::new(Class::all(SIZE).next()?);
        let (mut moves, mut upright) = (vec![0; 3 * ENTRIES], vec![[0; 2]; ENTRIES]);
        for (from, step) in (0..9).flat_map(|from| Move::ALL.map(|step| (from, step))) {
            let Some(to) = SIZE.neighbour(from, step) else { continue };
            for (entry, after) in (from * PLANE..).zip(slides.half_ranks_after(from, to)) {
                if let Some(half_rank) = upright[entry].get_mut(step as usize) {
                    *half_rank = after as u16;
                }
                for (class, table) in tables.chunks(stride).enumerate() {
                    let is_downhill =
                        table[entry].checked_sub(1) == Some(table[to * PLANE + after]);
                    moves[class * ENTRIES + entry] |= u8::from(is_downhill) << step as u8;
                }
            }
        }
        let dead_ends = moves.iter().filter(|&&moves| moves == 0).count();
        let mut goals = Class::all(SIZE).zip(tables.chunks(stride));
        (dead_ends == 3 && goals.all(|(class, table)| table[class.goal_index()] == 0))
            .then_some(Self { moves, upright })
    }

    fn solve(&self, pairs: &[(Board, Board)], distances: &[Option<u8>], order: Order) -> Vec<Move> {
        // For the goal's blank and a set of stored moves: the preferred one, stored and as played.
        let choices: [[(Move, Move); 16]; 9] = std::array::from_fn(|goal_blank| {
            let both = order.0.map(|step| (Frame::of(SIZE, goal_blank).stored_move(step), step));
            std::array::from_fn(|set| {
                both.into_iter()
                    .find(|&(stored, _)| set >> stored as u8 & 1 == 1)
                    .unwrap_or(both[0])
            })
        });

        let (mut walks, mut total) = (Vec::with_capacity(pairs.len()), 0);
        for ((start, goal), &distance) in pairs.iter().zip(distances) {
            let Some(length) = distance else { continue };
            let locator = Locator::new(goal);
            let index = locator.index(start).expect("the pair has a distance");
            walks.push(Walk {
                class_start: (locator.class().blank().min(2) * ENTRIES) as u32,
                half_rank: (index % PLANE) as u16,
                blank: (index / PLANE) as u8,
                goal_blank: goal.blank() as u8,
                first_move: total,
                length,
            });
            total += usize::from(length);
        }
        walks.sort_unstable_by_key(|walk| walk.length);

        let mut moves = vec![Move::Up; total];
        for round in 0..walks.last().map_or(0, |walk| walk.length) {
            let finished = walks.partition_point(|walk| walk.length <= round);
            for walk in &mut walks[finished..] {
                let entry = usize::from(walk.blank) * PLANE + usize::from(walk.half_rank);
                let downhill = self.moves[walk.class_start as usize + entry] & 15;
                let (stored, played) = choices[usize::from(walk.goal_blank)][usize::from(downhill)];
                let [up, down] = self.upright[entry];
                walk.half_rank = [up, down, walk.half_rank, walk.half_rank][stored as usize];
                walk.blank = walk.blank.wrapping_add_signed([-3, 3, -1, 1][stored as usize]);
                moves[walk.first_move + usize::from(round)] = played;
            }
        }
        moves
    }
}
