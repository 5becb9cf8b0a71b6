//! A lock that threads get in the order of their numbers, as customers do with numbered tickets.

use std::hint::spin_loop;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::context::lock;

/// In place of the current number, it says that no turn will come again.
const OVER: u64 = u64::MAX;

/// A turn usually comes within microseconds, far sooner than a sleeping thread wakes. So a thread
/// spins this many times before it sleeps.
///
/// It doesn't yield instead of sleeping. Two threads that yield on one core stay there, whereas a
/// thread that is woken is moved to a free core at once.
const SPINS_BEFORE_SLEEP: usize = 2000;

/// A value that is used in turn 0, then in turn 1, and so on, by whichever threads have those
/// numbers.
pub(super) struct Turns<T> {
    /// The number whose turn it is. It changes only while `guarded` is locked.
    current: AtomicU64,
    changed: Condvar,
    guarded: Mutex<Guarded<T>>,
}

struct Guarded<T> {
    value: T,
    /// The number of threads that are asleep until their turns.
    sleepers: usize,
}

impl<T> Turns<T> {
    pub(super) fn new(value: T) -> Self {
        let guarded = Mutex::new(Guarded { value, sleepers: 0 });
        Self { current: AtomicU64::new(0), changed: Condvar::new(), guarded }
    }

    pub(super) fn are_over(&self) -> bool {
        self.current.load(Ordering::Acquire) == OVER
    }

    /// Whether this turn would still have to be waited for.
    pub(super) fn is_early(&self, number: u64) -> bool {
        self.current.load(Ordering::Acquire) < number
    }

    /// Waits for this turn without taking it. It returns `false` if the turns end first.
    pub(super) fn wait_for(&self, number: u64) -> bool {
        self.lock_in_turn(number).is_some()
    }

    /// Waits for this turn and runs `work`, unless the turns end first. `work` returns whether more
    /// turns are to follow.
    pub(super) fn take(&self, number: u64, work: impl FnOnce(&mut T) -> bool) {
        if let Some(mut guard) = self.lock_in_turn(number) {
            let next = if work(&mut guard.value) { number + 1 } else { OVER };
            self.pass_to(next, guard);
        }
    }

    /// Ends the turns, and frees every thread that waits for one.
    pub(super) fn end(&self) {
        self.pass_to(OVER, lock(&self.guarded));
    }

    pub(super) fn into_inner(self) -> T {
        self.guarded.into_inner().unwrap_or_else(PoisonError::into_inner).value
    }

    /// `None` if the turns end first, or if a thread has panicked in its turn.
    fn lock_in_turn(&self, number: u64) -> Option<MutexGuard<'_, Guarded<T>>> {
        let mut spins = 0;
        while spins < SPINS_BEFORE_SLEEP && self.is_early(number) {
            spin_loop();
            spins += 1;
        }
        let mut guard = self.guarded.lock().ok()?;
        guard.sleepers += 1;
        guard = self.changed.wait_while(guard, |_| self.is_early(number)).ok()?;
        guard.sleepers -= 1;
        (self.current.load(Ordering::Acquire) == number).then_some(guard)
    }

    fn pass_to(&self, next: u64, guard: MutexGuard<'_, Guarded<T>>) {
        self.current.store(next, Ordering::Release);
        // Waking nobody would still cost a system call.
        let has_sleepers = guard.sleepers > 0;
        drop(guard);
        if has_sleepers {
            self.changed.notify_all();
        }
    }
}
