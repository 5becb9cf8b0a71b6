//! Keeps the databases of one size, and says what more of them would cost.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::database::Database;
use super::estimator::Estimator;
use super::orders::{self, Word};
use super::partition::{Pattern, groups};
use super::planes::{BINOMIALS, Link, Planes};
use crate::context::Context;
use crate::error::Result;
use crate::puzzle::Size;
use crate::puzzle::rank::factorial;

/// No build is offered that would take the databases of a size past this.
const MOST_BYTES: u64 = 400 << 20;

/// What has been built for a size and its transpose.
#[derive(Default)]
pub(crate) struct Shelf {
    /// By their number of tiles.
    planes: BTreeMap<usize, Arc<Planes>>,
    databases: BTreeMap<Pattern, Arc<Database>>,
    /// By size, the goal's blank and the tiles in a group.
    estimators: BTreeMap<(Size, usize, usize), Arc<Estimator>>,
}

impl Shelf {
    /// About how many nanoseconds [`Shelf::estimator`] would take on one thread, or `None` if it
    /// would take too much memory.
    pub(crate) fn cost(&self, size: Size, blank: usize, tiles: usize) -> Option<u64> {
        let missing = self.missing(size, blank, tiles);
        // A set of cells has more than one plane where its tiles wall off a corner.
        let planes = |tiles: usize| {
            u64::from(BINOMIALS[tiles][size.cells()]) * (size.upright().cols() as u64 + 3)
                / size.upright().cols() as u64
        };
        let bytes = |pattern: &Pattern| {
            planes(pattern.tiles()) * (orders::words(pattern.tiles()) * size_of::<Word>()) as u64
        };
        let all = || missing.iter().chain(self.databases.keys());
        let links = BTreeSet::from_iter(all().map(|pattern| pattern.tiles()))
            .into_iter()
            .map(|tiles| planes(tiles) * (tiles * size_of::<[Link; 4]>()) as u64);
        // A build needs twice its database's room again, and two may run at once.
        let scratch = 4 * missing.iter().map(bytes).max().unwrap_or(0);
        let time = missing
            .iter()
            .map(|pattern| planes(pattern.tiles()) * (250 + 4 * factorial(pattern.tiles()) as u64));
        (all().map(bytes).chain(links).sum::<u64>() + scratch <= MOST_BYTES).then(|| time.sum())
    }

    fn missing(&self, size: Size, blank: usize, tiles: usize) -> BTreeSet<Pattern> {
        let patterns = groups(size, blank, tiles).into_iter().map(|group| group.pattern);
        patterns.filter(|pattern| !self.databases.contains_key(pattern)).collect()
    }

    /// The estimator for goals with this blank, from groups of so many tiles. What a cancelled
    /// call has built is kept.
    pub(crate) fn estimator(
        &mut self,
        size: Size,
        blank: usize,
        tiles: usize,
        context: &Context,
    ) -> Result<Arc<Estimator>> {
        if let Some(estimator) = self.estimators.get(&(size, blank, tiles)) {
            return Ok(estimator.clone());
        }
        let missing = self.missing(size, blank, tiles);
        for tiles in missing.iter().map(|pattern| pattern.tiles()) {
            if let Entry::Vacant(place) = self.planes.entry(tiles) {
                place.insert(Planes::new(size.upright(), tiles, context)?.into());
            }
        }
        let build = |pattern: Pattern| {
            let planes = self.planes[&pattern.tiles()].clone();
            Ok((pattern, Database::new(planes, pattern.homes, pattern.blank, context)?))
        };
        let is_brief = BINOMIALS[tiles][size.cells()] < 2000;
        let context = context.with_threads(if is_brief { 1 } else { context.threads().min(2) });
        context.in_order(missing.into_iter(), build, |(pattern, database)| {
            self.databases.insert(pattern, database.into());
            Ok(())
        })?;
        let groups = groups(size, blank, tiles).into_iter().map(|group| {
            let database = self.databases[&group.pattern].clone();
            (group, database)
        });
        let estimator = Arc::new(Estimator::new(size, groups.collect()));
        Ok(self.estimators.entry((size, blank, tiles)).or_insert(estimator).clone())
    }
}
