//! Random puzzles. Of those that a request allows, each is exactly as likely as any other.
//!
//! There are two methods. Where there is a whole table, `pool` numbers the puzzles that qualify,
//! and draws a number. On other sizes, `rejection` draws candidates and keeps those that qualify.
//! Both take their numbers from `sampler`.
//!
//! A seed gives the same puzzles in every release, so neither may change the order of its draws.

mod pool;
mod rejection;
mod request;
mod sampler;
mod walks;

pub use self::request::Deal;
use super::Solver;
use crate::error::{Error, Result};
use crate::puzzle::Board;

type Pairs<'a> = Box<dyn Iterator<Item = Result<(Board, Board)>> + Send + 'a>;

impl Solver {
    /// Generates `(start, goal)` pairs. Of those that the request allows, each is exactly as likely
    /// as any other.
    ///
    /// Past 12 cells, choosing by distance takes searches as it goes, and any of them may fail.
    ///
    /// ```
    /// use jiugong::{Board, Deal, Size, Solver};
    ///
    /// let solver = Solver::new();
    /// let request = Deal::starts(Board::ordered(Size::THREE_BY_THREE)).distances(12..=12).count(5);
    /// for pair in solver.random(&request)? {
    ///     let (start, goal) = pair?;
    ///     assert_eq!(solver.distance(&start, &goal)?, Some(12));
    /// }
    /// # Ok::<(), jiugong::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Request`](crate::ErrorKind::Request) if the request can't be met. It says
    /// what is possible.
    pub fn random(
        &self,
        request: &Deal,
    ) -> Result<impl Iterator<Item = Result<(Board, Board)>> + use<'_>> {
        if request.unsolvable && request.goes_by_distance() {
            return Err(Error::request("unsolvable boards have no distance to choose by"));
        }
        let seed = request.seed.map_or_else(fresh_seed, Ok)?;
        let goal = request.goals.first();
        let uses_a_table = goal.size().has_whole_table()
            && (!request.can_do_without_a_table() || self.oracle(&goal).has_whole_table());
        let pairs: Pairs<'_> = if uses_a_table {
            Box::new(pool::generate(self, request, seed)?.map(Ok))
        } else if request.goes_by_distance() {
            Box::new(rejection::generate_by_distance(self, request, seed)?)
        } else {
            Box::new(rejection::generate_shuffles(request, seed)?.map(Ok))
        };
        Ok(pairs)
    }
}

/// The standard library seeds each `RandomState` from the operating system.
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
fn fresh_seed() -> Result<u64> {
    use std::hash::{BuildHasher, RandomState};
    Ok(RandomState::new().hash_one(()))
}

/// Here the standard library has no source of randomness, so JavaScript is asked.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
fn fresh_seed() -> Result<u64> {
    getrandom::u64().map_err(|error| Error::request(format!("a seed is needed: {error}")))
}
