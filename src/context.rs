//! What long work needs from its caller: threads, memory, a listener, and a way to be cancelled.
//!
//! Threads last only for one call, and if one thread is asked for, none is started. So the library
//! works after a `fork`, and in WebAssembly, which has no threads. `build.rs` shares this file.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, TryLockError};
use std::thread::{self, Scope};
use std::time::Duration;

use crate::error::{Error, ErrorKind, Result};
use crate::event::Event;
use crate::message::Message;

/// The address space that a thread may claim: its stack, its buffers, and 64 MiB that glibc's
/// allocator sets aside. Under `ulimit -v`, a thread without that much room could make a later
/// allocation abort the process, so it isn't started.
const ROOM_FOR_A_THREAD: usize = 80 << 20;

/// More threads than this for each core get no more done. They only take memory, and starve one
/// another until each search runs out of time.
const MOST_THREADS_FOR_A_CORE: usize = 4;

/// What the searches under way may hold together. With the cache of pattern databases, which has a
/// limit of its own, this keeps a solver within 512 MiB.
pub(crate) const WORKING_MEMORY: usize = 112 << 20;

type Listener = dyn Fn(Event<'_>) + Send + Sync;

/// A solver passes this to each build, search and bulk run.
#[derive(Clone, Default)]
pub(crate) struct Context {
    /// Unset until it is chosen or first needed, since counting the cores takes time.
    pub(crate) threads: OnceLock<usize>,
    pub(crate) listener: Option<Arc<Listener>>,
    pub(crate) is_cancelled: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
    /// The bytes of [`WORKING_MEMORY`] that are taken. Clones share it.
    pub(crate) reserved: Arc<AtomicUsize>,
}

/// A part of [`WORKING_MEMORY`], which is given back when this is dropped.
pub(crate) struct Reservation<'a> {
    reserved: &'a AtomicUsize,
    bytes: usize,
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.reserved.fetch_sub(self.bytes, Relaxed);
    }
}

fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

impl Context {
    pub(crate) fn threads(&self) -> usize {
        *self.threads.get_or_init(cores)
    }

    /// Takes a user's number of threads, but no more than can be of use.
    pub(crate) fn choose_threads(&mut self, mut threads: usize) {
        if threads > MOST_THREADS_FOR_A_CORE {
            threads = threads.min(MOST_THREADS_FOR_A_CORE * cores());
        }
        self.threads = threads.into();
    }

    /// Waits until other searches leave room for this many bytes. The holder must not wait for
    /// anything else, or two threads could wait for each other.
    pub(crate) fn reserve(&self, bytes: usize) -> Result<Reservation<'_>> {
        debug_assert!(bytes <= WORKING_MEMORY);
        let add = |reserved| Some(reserved + bytes).filter(|&sum| sum <= WORKING_MEMORY);
        self.wait_for(|| self.reserved.fetch_update(Relaxed, Relaxed, add).ok())?;
        Ok(Reservation { reserved: &self.reserved, bytes })
    }

    pub(crate) fn with_threads(&self, threads: usize) -> Self {
        Self { threads: threads.into(), ..self.clone() }
    }

    pub(crate) fn tell(&self, event: Event<'_>) {
        if let Some(listener) = &self.listener {
            listener(event);
        }
    }

    pub(crate) fn note(&self, note: impl Into<Message>) {
        self.tell(Event::Note(&note.into()));
    }

    pub(crate) fn check_cancelled(&self) -> Result<()> {
        match &self.is_cancelled {
            Some(is_cancelled) if is_cancelled() => {
                Err(Error::new(ErrorKind::Cancelled, "the work was cancelled"))
            }
            _ => Ok(()),
        }
    }

    /// Tries until `attempt` succeeds. Unlike blocking on a lock, this can be cancelled.
    pub(crate) fn wait_for<T>(&self, attempt: impl Fn() -> Option<T>) -> Result<T> {
        loop {
            if let Some(success) = attempt() {
                return Ok(success);
            }
            self.check_cancelled()?;
            thread::sleep(Duration::from_millis(1));
        }
    }

    /// As [`lock`], for a lock that a build may hold for long. This wait can be cancelled.
    pub(crate) fn wait_for_lock<'m, T>(&self, mutex: &'m Mutex<T>) -> Result<MutexGuard<'m, T>> {
        self.wait_for(|| match mutex.try_lock() {
            Ok(guard) => Some(guard),
            Err(TryLockError::Poisoned(poisoned)) => Some(poisoned.into_inner()),
            Err(TryLockError::WouldBlock) => None,
        })
    }

    /// Runs `work` on each item, on all threads, and gives each result to `take` as soon as those
    /// before it are taken. The first error in that order ends it, and so does cancelling.
    pub(crate) fn in_order<T, R: Send>(
        &self,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(T) -> Result<R> + Sync,
        take: impl FnMut(R) -> Result<()> + Send,
    ) -> Result<()> {
        let work = |item| self.check_cancelled().and_then(|()| work(item));
        self.in_order_without_cancelling(items, work, take)
    }

    /// As [`Context::in_order`], for work that is too short to be worth cancelling or that checks
    /// for itself.
    pub(crate) fn in_order_without_cancelling<T, R: Send>(
        &self,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(T) -> Result<R> + Sync,
        take: impl FnMut(R) -> Result<()> + Send,
    ) -> Result<()> {
        let helpers = match items.size_hint().1 {
            // Counting the cores would take longer than many a single item does.
            Some(0 | 1) => 0,
            most_items => self.threads().min(most_items.unwrap_or(usize::MAX)) - 1,
        };
        let items = Mutex::new(items.enumerate());
        let results =
            Mutex::new(ReorderBuffer { early: BTreeMap::new(), next: 0, take, outcome: Ok(()) });
        // A lock is poisoned only by a panic, which the scope passes on.
        let drain = || -> Option<()> {
            loop {
                let (number, item) = items.lock().ok()?.next()?;
                let result = work(item);
                results.lock().ok()?.add(number, result)?;
            }
        };
        thread::scope(|scope| {
            spawn(scope, helpers, drain);
            drain();
        });
        results.into_inner().expect("no thread has panicked").outcome
    }
}

/// Puts the results of a pool's threads back in order.
struct ReorderBuffer<R, F> {
    /// The results that are ready, but wait for an earlier one.
    early: BTreeMap<usize, Result<R>>,
    /// The number of the result that is to be taken next.
    next: usize,
    take: F,
    outcome: Result<()>,
}

impl<R, F: FnMut(R) -> Result<()>> ReorderBuffer<R, F> {
    /// Returns `None` once there is an error, after which no later item is worth beginning.
    fn add(&mut self, number: usize, result: Result<R>) -> Option<()> {
        let is_ok = result.is_ok();
        self.early.insert(number, result);
        while self.outcome.is_ok()
            && let Some(result) = self.early.remove(&self.next)
        {
            self.outcome = result.and_then(&mut self.take);
            self.next += 1;
        }
        (is_ok && self.outcome.is_ok()).then_some(())
    }
}

/// Locks a mutex, even if a thread has panicked while it held it. It is for values that a panic
/// can't leave half changed, or that only the cleaning up after that panic will see.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts `work` on up to `wanted` more threads, as far as the system has room.
///
/// It finds that out by allocating the room for each thread, and freeing it again. That is done for
/// all before any starts, since a running thread may allocate at any moment.
pub(crate) fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    wanted: usize,
    work: impl FnOnce() -> T + Copy + Send + 'scope,
) {
    if wanted == 0 {
        return;
    }
    let allocate_room = |_| {
        let mut room = Vec::<u8>::new();
        black_box(&mut room).try_reserve_exact(ROOM_FOR_A_THREAD).ok().map(|()| room)
    };
    // The calling thread needs room too.
    let threads = (0..=wanted).map_while(allocate_room).collect::<Vec<_>>().len();
    for _ in 1..threads {
        if thread::Builder::new().spawn_scoped(scope, work).is_err() {
            break;
        }
    }
}

/// A large vector of zeros, or an error if there is too little memory.
pub(crate) fn zeros<T: bytemuck::Zeroable>(len: usize) -> Result<Vec<T>> {
    bytemuck::try_zeroed_vec(len).map_err(|()| {
        let action = format!("get {} MB for a table", (len * size_of::<T>()).div_ceil(1_000_000));
        Error::io(&action, &std::io::ErrorKind::OutOfMemory.into())
    })
}
