//! Random boards. Each that a deal allows is exactly as likely as any other.
//!
//! Where there is a whole table, the boards are numbered and a number is drawn (`pool`). On other
//! sizes, candidates are drawn and tested (`rejection`).

mod deal;
mod pool;
mod rejection;
mod sampler;
mod walks;

pub use self::deal::Deal;
use super::Solver;
use crate::error::{Error, Result};
use crate::puzzle::Board;

type Pairs<'a> = Box<dyn Iterator<Item = Result<(Board, Board)>> + Send + 'a>;

impl Solver {
    /// Deals `(start, goal)` pairs. Each that the deal allows is exactly as likely as any other.
    ///
    /// Dealing by distance past 12 cells takes searches as it goes. If those are cancelled, the deal
    /// ends early; [`Solver::try_random`] gives the error.
    ///
    /// ```
    /// use jiugong::{Board, Deal, Size, Solver};
    ///
    /// let solver = Solver::new();
    /// let deal = Deal::starts(Board::ordered(Size::THREE_BY_THREE)).distances(12..=12).count(5);
    /// for (start, goal) in solver.random(&deal)? {
    ///     assert_eq!(solver.distance(&start, &goal)?, Some(12));
    /// }
    /// # Ok::<(), jiugong::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Request`](crate::ErrorKind::Request) says what is possible, if the deal isn't.
    pub fn random(&self, deal: &Deal) -> Result<impl Iterator<Item = (Board, Board)> + use<'_>> {
        Ok(self.try_random(deal)?.map_while(Result::ok))
    }

    /// The same pairs as [`Solver::random`], or the error of a search that fails on the way.
    pub fn try_random(
        &self,
        deal: &Deal,
    ) -> Result<impl Iterator<Item = Result<(Board, Board)>> + use<'_>> {
        if deal.unsolvable && deal.goes_by_distance() {
            return Err(Error::request("unsolvable boards have no distance to choose by"));
        }
        let seed = deal.seed.map_or_else(fresh_seed, Ok)?;
        let is_numbered = deal.goals.size().has_whole_table()
            && (!deal.can_do_without_a_table()
                || self.oracle(&deal.goals.first()).has_whole_table());
        let pairs: Pairs<'_> = match is_numbered {
            true => Box::new(pool::deal(self, deal, seed)?.map(Ok)),
            false if deal.goes_by_distance() => Box::new(rejection::deal(self, deal, seed)?),
            false => Box::new(rejection::deal_any(deal, seed)?.map(Ok)),
        };
        Ok(pairs)
    }
}

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
fn fresh_seed() -> Result<u64> {
    use std::hash::{BuildHasher, RandomState};
    Ok(RandomState::new().hash_one(()))
}

/// Here the standard library has no source of chance, so JavaScript is asked.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
fn fresh_seed() -> Result<u64> {
    getrandom::u64().map_err(|error| Error::request(format!("the deal needs a seed: {error}")))
}
