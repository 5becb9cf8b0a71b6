//! Finds the first record that reads, which shows the size and whether records bring their goals.

use crate::input::options::ReadOptions;
use crate::input::text::{Feed, LIMIT, Scan, Stop};

/// The bad records that are passed in search of a good one.
pub(super) const MOST_FAULTS: usize = 200;

/// The first good thing that `next` gives. A bad one is an error, unless reading is to go on past it.
pub(super) fn first_good<'a, T>(
    feed: &mut Feed<'a>,
    options: &ReadOptions,
    mut next: impl FnMut(&mut Feed<'a>) -> Scan<Option<T>>,
) -> Scan<Option<T>> {
    for _ in 0..MOST_FAULTS {
        feed.commit();
        match next(feed) {
            Err(Stop::Bad(_)) if options.keep_going && feed.place.at <= LIMIT => {}
            Err(Stop::Bad(_)) if options.keep_going => break,
            // All that was passed is still in memory.
            Err(Stop::More) if feed.place.at > 2 * LIMIT => break,
            found => return found,
        }
    }
    Ok(None)
}
