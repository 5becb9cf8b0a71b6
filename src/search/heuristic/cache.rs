//! Keeps a solver's pattern databases, of all sizes, within one limit on memory.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};

use super::database::{Database, MOST_PLANES};
use super::orders::{self, WORD_BITS, Word};
use super::partition::{Level, Pattern, groups};
use super::planes::{BINOMIALS, CellSet, Link, Planes};
use super::sums::Heuristic;
use crate::context::{Context, lock};
use crate::error::Result;
use crate::puzzle::rank::factorial;
use crate::puzzle::{Board, Size};

/// The most bytes for all databases together, including the room that a build needs.
const MOST_BYTES: usize = 360 << 20;

/// The most threads that build at once. Each needs scratch room.
const MOST_BUILDERS: usize = 2;

/// A size, the cell of the goal's blank, and a level.
type HeuristicKey = (Size, usize, Level);

/// The databases that have been built, and the heuristics that are made of them.
pub(crate) struct DatabaseCache {
    most_bytes: usize,
    /// It is locked during a build, so that threads build a database once.
    parts: Mutex<Parts>,
    /// It is only locked for a moment, so that what is ready needn't wait for a build.
    heuristics: Mutex<BTreeMap<HeuristicKey, Arc<Heuristic>>>,
}

/// What heuristics are made of, and share.
#[derive(Default)]
struct Parts {
    /// The numbering of planes for each size and number of tiles.
    planes: BTreeMap<(Size, usize), Arc<Planes>>,
    databases: BTreeMap<Pattern, Arc<Database>>,
}

impl Default for DatabaseCache {
    fn default() -> Self {
        Self { most_bytes: MOST_BYTES, parts: Mutex::default(), heuristics: Mutex::default() }
    }
}

impl DatabaseCache {
    /// The levels above the Manhattan distance that fit in an empty cache, in rising order.
    pub(crate) fn levels(goal: &Board) -> impl Iterator<Item = Level> {
        Level::all(goal.size()).filter(|&level| {
            most_planes(goal.size(), level.tiles) <= MOST_PLANES
                && Parts::default().bytes_to_build(&patterns(goal, level)) <= MOST_BYTES
        })
    }

    /// About how many nanoseconds it would take one thread to build what a level still lacks.
    pub(crate) fn build_cost(&self, goal: &Board, level: Level, context: &Context) -> Result<u64> {
        let cost = |pattern: Pattern| {
            let planes = most_planes(pattern.size, pattern.tiles()) as u64;
            planes * (250 + 4 * factorial(pattern.tiles()) as u64)
        };
        Ok(context.wait_for_lock(&self.parts)?.missing(&patterns(goal, level)).map(cost).sum())
    }

    /// The heuristic, if it is ready.
    pub(crate) fn get(&self, goal: &Board, level: Level) -> Option<Arc<Heuristic>> {
        lock(&self.heuristics).get(&(goal.size(), goal.blank(), level)).cloned()
    }

    /// The heuristic of a level that fits. What a cancelled call has built is kept.
    ///
    /// If searches on other threads are using the room that it needs, this waits for them. So the
    /// caller must hold no other heuristic.
    pub(crate) fn get_or_build(
        &self,
        goal: &Board,
        level: Level,
        context: &Context,
    ) -> Result<Arc<Heuristic>> {
        if let Some(heuristic) = self.get(goal, level) {
            return Ok(heuristic);
        }
        let patterns = patterns(goal, level);
        let lock_with_room = || match context.wait_for_lock(&self.parts) {
            Ok(mut parts) => self.make_room(&mut parts, &patterns).then_some(Ok(parts)),
            Err(error) => Some(Err(error)),
        };
        let mut parts = context.wait_for(lock_with_room)??;
        parts.build(&patterns, context)?;

        let groups = groups(goal.size(), goal.blank(), level).into_iter().map(|group| {
            let database = parts.databases[&group.pattern].clone();
            (group, database)
        });
        let heuristic = Arc::new(Heuristic::new(goal.size(), level, groups.collect()));
        lock(&self.heuristics).insert((goal.size(), goal.blank(), level), heuristic.clone());
        Ok(heuristic)
    }

    /// Whether there is room to build these patterns, after dropping all that no search is using
    /// if need be.
    fn make_room(&self, parts: &mut Parts, patterns: &BTreeSet<Pattern>) -> bool {
        let has_room =
            |parts: &Parts| parts.bytes() + parts.bytes_to_build(patterns) <= self.most_bytes;
        if has_room(parts) {
            return true;
        }
        lock(&self.heuristics).clear();
        parts.databases.retain(|pattern, database| {
            patterns.contains(pattern) || Arc::strong_count(database) > 1
        });
        parts.planes.retain(|_, planes| Arc::strong_count(planes) > 1);
        has_room(parts)
    }
}

impl Parts {
    fn bytes(&self) -> usize {
        let planes = self.planes.values().map(|planes| planes.bytes());
        planes.chain(self.databases.values().map(|database| database.bytes())).sum()
    }

    fn missing(&self, patterns: &BTreeSet<Pattern>) -> impl Iterator<Item = Pattern> {
        patterns.iter().copied().filter(|pattern| !self.databases.contains_key(pattern))
    }

    /// The most that [`Parts::build`] adds at any moment.
    fn bytes_to_build(&self, patterns: &BTreeSet<Pattern>) -> usize {
        let mut new_planes = BTreeSet::new();
        let mut total = 0;
        let mut scratch = 0;
        for pattern in self.missing(patterns) {
            let tiles = pattern.tiles();
            let planes = most_planes(pattern.size, tiles);
            if !self.planes.contains_key(&(pattern.size, tiles)) && new_planes.insert(tiles) {
                total += planes
                    * (tiles * size_of::<[Link; 4]>() + size_of::<CellSet>() + size_of::<u32>());
            }
            let database = planes.div_ceil(WORD_BITS) * factorial(tiles) * size_of::<Word>();
            total += database;
            // A sweep holds two sets of orders for each plane. One of them is freed before the
            // database is allocated, so the two never take their room at once.
            let sweep = planes * (2 * orders::words(tiles) + 2) * size_of::<Word>();
            scratch = scratch.max(sweep.saturating_sub(database));
        }
        total + MOST_BUILDERS * scratch
    }

    fn build(&mut self, patterns: &BTreeSet<Pattern>, context: &Context) -> Result<()> {
        let missing: Vec<_> = self.missing(patterns).collect();
        for pattern in &missing {
            if let Entry::Vacant(place) = self.planes.entry((pattern.size, pattern.tiles())) {
                place.insert(Planes::new(pattern.size, pattern.tiles(), context)?.into());
            }
        }
        let is_brief = |pattern: &Pattern| BINOMIALS[pattern.tiles()][pattern.size.cells()] < 2000;
        let is_worth_threads = !missing.iter().all(is_brief);
        let threads = if is_worth_threads { context.threads().min(MOST_BUILDERS) } else { 1 };
        let build = |pattern: Pattern| {
            let planes = self.planes[&(pattern.size, pattern.tiles())].clone();
            Ok((pattern, Database::new(planes, pattern.goal_cells, pattern.blank, context)?))
        };
        context.with_threads(threads).in_order(missing.into_iter(), build, |(pattern, database)| {
            self.databases.insert(pattern, database.into());
            Ok(())
        })
    }
}

fn patterns(goal: &Board, level: Level) -> BTreeSet<Pattern> {
    groups(goal.size(), goal.blank(), level).into_iter().map(|group| group.pattern).collect()
}

/// An upper bound on the number of planes.
///
/// A set of cells has more than one plane where its tiles wall off some others, which is the more
/// common the narrower the board is.
fn most_planes(size: Size, tiles: usize) -> usize {
    let width = size.portrait().cols();
    BINOMIALS[tiles][size.cells()] as usize * (width + 3) / width
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::ErrorKind;

    const LEVEL: Level = Level::of(3);

    fn goal(rows: usize, cols: usize) -> Board {
        Board::ordered(Size::new(rows, cols).unwrap())
    }

    #[test]
    fn every_level_of_5x5_fits_for_a_blank_in_the_corner() {
        let goal = goal(5, 5);
        assert!(DatabaseCache::levels(&goal).eq(Level::all(goal.size())));
    }

    #[test]
    fn all_sizes_share_one_limit() {
        let cache = DatabaseCache { most_bytes: 2 << 20, ..DatabaseCache::default() };
        let context = Context::default();
        let in_use = cache.get_or_build(&goal(4, 4), LEVEL, &context).unwrap();
        for cols in 7..=16 {
            cache.get_or_build(&goal(2, cols), LEVEL, &context).unwrap();
            assert!(cache.parts.lock().unwrap().bytes() <= cache.most_bytes);
        }
        assert!(cache.build_cost(&goal(2, 7), LEVEL, &context).unwrap() > 0);
        assert_eq!(cache.build_cost(&goal(4, 4), in_use.level, &context).unwrap(), 0);
    }

    #[test]
    fn a_build_waits_for_room_that_is_in_use() {
        let most_bytes = Parts::default().bytes_to_build(&patterns(&goal(2, 8), LEVEL));
        let cache = DatabaseCache { most_bytes, ..DatabaseCache::default() };
        let context = Context::default();
        let in_use = cache.get_or_build(&goal(2, 7), LEVEL, &context).unwrap();
        let impatient = Context { is_cancelled: Some(Arc::new(|| true)), ..context.clone() };
        let error = cache.get_or_build(&goal(2, 8), LEVEL, &impatient).err().unwrap();
        assert_eq!(error.kind(), ErrorKind::Cancelled);
        assert!(!cache.make_room(&mut cache.parts.lock().unwrap(), &patterns(&goal(2, 8), LEVEL)));
        drop(in_use);
        cache.get_or_build(&goal(2, 8), LEVEL, &context).unwrap();
    }
}
