//! What long work needs from its caller: threads, a listener, and a way to be cancelled.
//!
//! Threads last for one call, and with one thread none is started. So the work runs after a `fork`,
//! and where there are no threads. `build.rs` shares this file.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, TryLockError};
use std::thread::{self, Scope};
use std::time::Duration;

use crate::error::{Error, ErrorKind, Result, escape};
use crate::event::Event;

/// The address space that a thread may claim: its stack, its buffers, and 64 MiB that glibc's
/// allocator sets aside. Past a limit on that, some later allocation would abort the process.
const ROOM_FOR_A_THREAD: usize = 80 << 20;

type Listener = dyn Fn(Event<'_>) + Send + Sync;

#[derive(Clone, Default)]
pub(crate) struct Context {
    /// Unset until it is chosen or first needed, since counting the cores takes time.
    pub(crate) threads: OnceLock<usize>,
    pub(crate) listener: Option<Arc<Listener>>,
    pub(crate) is_cancelled: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
}

impl Context {
    pub(crate) fn threads(&self) -> usize {
        *self.threads.get_or_init(|| thread::available_parallelism().map_or(1, usize::from))
    }

    pub(crate) fn with_threads(&self, threads: usize) -> Self {
        Self { threads: threads.into(), ..self.clone() }
    }

    pub(crate) fn tell(&self, event: Event<'_>) {
        if let Some(listener) = &self.listener {
            listener(event);
        }
    }

    pub(crate) fn note(&self, note: &str) {
        self.tell(Event::Note(&escape(note)));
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

    /// Waits for a lock that a build may hold for long. A panic can't leave its data half made.
    pub(crate) fn lock<'m, T>(&self, mutex: &'m Mutex<T>) -> Result<MutexGuard<'m, T>> {
        self.wait_for(|| match mutex.try_lock() {
            Ok(guard) => Some(guard),
            Err(TryLockError::Poisoned(poisoned)) => Some(poisoned.into_inner()),
            Err(TryLockError::WouldBlock) => None,
        })
    }

    /// Runs `work` on each item, on all threads, and gives each result to `take` as soon as those
    /// before it are taken. The first error in that order ends it.
    pub(crate) fn in_order<T, R: Send>(
        &self,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(T) -> Result<R> + Sync,
        take: impl FnMut(R) -> Result<()> + Send,
    ) -> Result<()> {
        let most_items = items.size_hint().1.unwrap_or(usize::MAX);
        let items = Mutex::new(items.enumerate());
        let results =
            Mutex::new(Results { early: BTreeMap::new(), next: 0, take, outcome: Ok(()) });
        // A lock is poisoned only by a panic, which the scope passes on.
        let drain = || -> Option<()> {
            loop {
                let (number, item) = items.lock().ok()?.next()?;
                let result = self.check_cancelled().and_then(|()| work(item));
                results.lock().ok()?.add(number, result)?;
            }
        };
        thread::scope(|scope| {
            spawn(scope, self.threads().min(most_items).saturating_sub(1), drain);
            drain();
        });
        results.into_inner().expect("no thread has panicked").outcome
    }
}

struct Results<R, F> {
    /// Those that wait for an earlier one.
    early: BTreeMap<usize, Result<R>>,
    next: usize,
    take: F,
    outcome: Result<()>,
}

impl<R, F: FnMut(R) -> Result<()>> Results<R, F> {
    /// `None` once there is an error, after which no later item is worth beginning.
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

/// Starts `work` on up to `wanted` more threads, as far as the system has room, and gives their
/// number. The room is measured first, since a thread that runs is already taking some.
pub(crate) fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    wanted: usize,
    work: impl FnOnce() -> T + Copy + Send + 'scope,
) -> usize {
    if wanted == 0 {
        return 0;
    }
    let reserve = |_| {
        let mut room = Vec::<u8>::new();
        black_box(&mut room).try_reserve_exact(ROOM_FOR_A_THREAD).ok().map(|()| room)
    };
    // The calling thread needs room too.
    let threads = (0..=wanted).map_while(reserve).collect::<Vec<_>>().len();
    (1..threads).map_while(|_| thread::Builder::new().spawn_scoped(scope, work).ok()).count()
}

/// A large vector of zeros, or an error if there is too little memory.
pub(crate) fn zeros<T: bytemuck::Zeroable>(len: usize) -> Result<Vec<T>> {
    bytemuck::try_zeroed_vec(len).map_err(|()| {
        let action = format!("get {} MB for a table", (len * size_of::<T>()).div_ceil(1_000_000));
        Error::io(&action, &std::io::ErrorKind::OutOfMemory.into())
    })
}
