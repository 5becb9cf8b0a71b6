//! Finds the children of several boards at once, for the search on 4x4.
//!
//! Most look-ups miss the cache, so all entries of a stage are asked for before the first is read.
//! A move is sideways in one view, where its entry is cheap to find and often cached. That view
//! comes first, and the other only for the moves that pass.
//!
//! Which moves pass can't be predicted. So each is written down and then counted or not, with no
//! branch.

use std::hint::select_unpredictable;

use super::estimate::{Databases, Half, View, transposed};
use crate::error::Result;

/// The boards that are expanded together.
pub(super) const WIDTH: usize = 16;
const MOST_STEPS: usize = 4 * WIDTH;

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) views: [View; 2],
    /// Where the search has noted the board that it comes from.
    pub(super) parent: u32,
    /// The blank's cell in the first view, now and one move earlier.
    pub(super) blank: u8,
    pub(super) previous: u8,
    /// The moves that may still be made.
    pub(super) left: u8,
}

impl Node {
    #[inline(always)]
    pub(super) fn estimates(&self) -> [u8; 2] {
        self.views.map(|[top, bottom]| top.distance.wrapping_add(bottom.distance))
    }

    /// Tells near boards from far ones more finely than the greater estimate does.
    #[inline(always)]
    pub(super) fn sum_of_estimates(&self) -> u16 {
        self.estimates().into_iter().map(u16::from).sum()
    }

    /// Differs for any two boards.
    #[inline(always)]
    pub(super) fn key(&self) -> u64 {
        let [top, bottom] = self.views[0];
        let orders = (top.arrangement.number() << 16 | bottom.arrangement.number()) as u64;
        (orders << 16 | u64::from(bottom.tiles)) << 4 | u64::from(self.blank)
    }
}

/// A move of one parent's tile.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
struct Step {
    parent: u8,
    /// The view in which it is sideways, and the tile's cells there.
    view: u8,
    from: u8,
    to: u8,
}

/// What a step comes to in one view.
#[derive(Clone, Copy)]
struct Lookup {
    /// The half that has the tile, after the move.
    half: Half,
    entry: u32,
    /// The distance of the other half.
    other: u8,
    /// The parent's moves left.
    left: u8,
}

pub(super) struct Expansion<'a> {
    databases: Databases<'a>,
    parents: Vec<Node>,
    steps: [Step; MOST_STEPS],
    len: usize,
    /// For each step: in the view where it is sideways, and in the other.
    lookups: [[Lookup; 2]; MOST_STEPS],
}

impl<'a> Expansion<'a> {
    /// `any` node only fills the places that are not yet used.
    pub(super) fn new(databases: Databases<'a>, any: Node) -> Self {
        let lookup = Lookup { half: any.views[0][0], entry: 0, other: 0, left: 0 };
        let (parents, steps) = (Vec::with_capacity(WIDTH), [Step::default(); _]);
        Self { databases, parents, steps, len: 0, lookups: [[lookup; 2]; _] }
    }

    /// Notes every move of a `wanted` node but the one back.
    #[inline(always)]
    pub(super) fn add(&mut self, node: &Node, wanted: bool) {
        let (parent, mut len) = (self.parents.len() as u8, self.len);
        self.parents.push(*node);
        let cells = [node.blank, node.previous];
        for (view, [to, back]) in [(1, cells.map(transposed)), (0, cells)] {
            for (from, is_legal) in [(to.wrapping_sub(1), to % 4 != 0), (to + 1, to % 4 != 3)] {
                self.steps[len % MOST_STEPS] = Step { parent, view, from, to };
                len += usize::from(wanted & is_legal & (from != back));
            }
        }
        self.len = len;
    }

    /// Pushes the children that may yet reach the goal, the most promising last, and begins afresh.
    /// Their parents are numbered from `first_parent`.
    pub(super) fn push_children(&mut self, stack: &mut Vec<Node>, first_parent: u32) -> Result<()> {
        let Self { databases, ref parents, ref steps, ref mut lookups, len } = *self;
        for (step, [sideways, _]) in steps[..len].iter().zip(&mut *lookups) {
            let Step { parent, view, from, to } = *step;
            let slide = |half: Half| half.slide_sideways(from, to);
            *sideways = Lookup::begin(databases, &parents[usize::from(parent)], view, from, slide);
        }
        let (mut passed, mut count) = ([0; MOST_STEPS], 0);
        for (number, [sideways, _]) in lookups[..len].iter_mut().enumerate() {
            passed[count % MOST_STEPS] = number as u8;
            count += usize::from(sideways.finish(databases)?);
        }

        let passed = passed[..count].iter().map(|&number| usize::from(number) % MOST_STEPS);
        for number in passed.clone() {
            let Step { parent, view, from, to } = steps[number];
            let (from, to) = (transposed(from), transposed(to));
            let slide = |half| databases.slide(half, from, to);
            lookups[number][1] =
                Lookup::begin(databases, &parents[usize::from(parent)], view ^ 1, from, slide);
        }
        // These sort by falling estimates, and then as their parents stood on the stack.
        let (mut children, mut count) = ([0; MOST_STEPS], 0);
        for number in passed {
            let [sideways, upright] = &mut lookups[number];
            let passes = upright.finish(databases)?;
            children[count % MOST_STEPS] =
                !(sideways.estimate() + upright.estimate()) << 8 | number as u32;
            count += usize::from(passes);
        }
        children[..count].sort_unstable();

        let numbers = children[..count].iter().map(|&child| child as usize % MOST_STEPS);
        let first = stack.len();
        stack.extend(numbers.clone().map(|number| parents[usize::from(steps[number].parent)]));
        for (child, number) in stack[first..].iter_mut().zip(numbers) {
            let Step { parent, view, from, .. } = steps[number];
            child.parent = first_parent + u32::from(parent);
            for (view, Lookup { half, .. }) in [view, view ^ 1].into_iter().zip(lookups[number]) {
                child.views[usize::from(view % 2)][half.pattern as usize] = half;
            }
            child.previous = child.blank;
            child.blank = select_unpredictable(view == 0, from, transposed(from));
            child.left -= 1;
        }
        self.parents.clear();
        self.len = 0;
        Ok(())
    }
}

impl Lookup {
    /// Moves the tile on the cell `from`, and asks for its entry.
    #[inline(always)]
    fn begin(
        databases: Databases<'_>,
        parent: &Node,
        view: u8,
        from: u8,
        slide: impl Fn(Half) -> Half,
    ) -> Self {
        let halves = &parent.views[usize::from(view % 2)];
        let side = usize::from(halves[1].tiles >> from & 1);
        let half = slide(halves[side]);
        let entry = databases.entry(half, from);
        databases.entries.prefetch(entry / 8);
        Self { half, entry: entry as u32, other: halves[1 - side].distance, left: parent.left }
    }

    /// Reads the entry, and says whether the goal may still be within the moves left.
    #[inline(always)]
    fn finish(&mut self, databases: Databases<'_>) -> Result<bool> {
        self.half.distance = databases.distance(self.half.distance, self.entry as usize)?;
        Ok(self.estimate() < self.left.into())
    }

    #[inline(always)]
    fn estimate(&self) -> u32 {
        u32::from(self.half.distance) + u32::from(self.other)
    }
}
