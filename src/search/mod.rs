//! The breadth-first search that fills a table, and the proof that a table is right.
//!
//! `build.rs` shares this folder, so it imports nothing of the crate but `error` and `puzzle`.

mod proof;
mod slides;
mod sweep;

use std::sync::Mutex;
use std::thread;

pub(crate) use proof::first_false_entry;
pub(crate) use slides::Slides;
pub(crate) use sweep::sweep;

/// Runs `work` on each item, on up to `threads` threads, and gathers the results in any order.
fn in_parallel<T, R: Send>(
    items: impl Iterator<Item = T> + Send,
    threads: usize,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let items = Mutex::new(items);
    let next = || items.lock().expect("no worker panics").next();
    let drain = || std::iter::from_fn(next).map(&work).collect::<Vec<_>>();
    thread::scope(|scope| {
        // A thread that the system refuses only leaves more for the others.
        let helpers: Vec<_> = (1..threads)
            .map_while(|_| thread::Builder::new().spawn_scoped(scope, drain).ok())
            .collect();
        let mut results = drain();
        for helper in helpers {
            results.extend(helper.join().expect("no worker panics"));
        }
        results
    })
}
