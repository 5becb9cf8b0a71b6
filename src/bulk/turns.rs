//! A value that threads use one after another, in the order of their numbers.

use std::hint::spin_loop;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// In place of a number: no turn will come again.
const OVER: u64 = u64::MAX;
/// A turn usually comes within microseconds, far sooner than a sleeping thread wakes. Yielding
/// instead would leave two threads that share a core there, since only waking moves one at once.
const SPINS_BEFORE_SLEEP: usize = 2000;

pub(super) struct Turns<T> {
    /// It changes only while `value` is locked.
    current: AtomicU64,
    changed: Condvar,
    /// The value, and the number of threads that sleep until their turns.
    value: Mutex<(T, usize)>,
}

impl<T> Turns<T> {
    pub(super) fn new(value: T) -> Self {
        Self { current: 0.into(), changed: Condvar::new(), value: Mutex::new((value, 0)) }
    }

    pub(super) fn are_over(&self) -> bool {
        self.current.load(Ordering::Acquire) == OVER
    }

    pub(super) fn is_early(&self, number: u64) -> bool {
        self.current.load(Ordering::Acquire) < number
    }

    /// Waits until all turns before this one are taken, and says whether it is to come.
    pub(super) fn reach(&self, number: u64) -> bool {
        self.wait(number).is_some()
    }

    /// Runs `work` when this turn comes, if it does. `work` says whether more are to follow.
    pub(super) fn take(&self, number: u64, work: impl FnOnce(&mut T) -> bool) {
        if let Some(mut guard) = self.wait(number) {
            let next = if work(&mut guard.0) { number + 1 } else { OVER };
            self.advance(guard, next);
        }
    }

    pub(super) fn end(&self) {
        self.advance(self.value.lock().unwrap_or_else(PoisonError::into_inner), OVER);
    }

    pub(super) fn into_inner(self) -> T {
        self.value.into_inner().unwrap_or_else(PoisonError::into_inner).0
    }

    fn wait(&self, number: u64) -> Option<MutexGuard<'_, (T, usize)>> {
        let is_early = || self.is_early(number);
        for _ in (0..SPINS_BEFORE_SLEEP).take_while(|_| is_early()) {
            spin_loop();
        }
        let mut guard = self.value.lock().ok()?;
        guard.1 += 1;
        guard = self.changed.wait_while(guard, |_| is_early()).ok()?;
        guard.1 -= 1;
        (self.current.load(Ordering::Acquire) == number).then_some(guard)
    }

    fn advance(&self, guard: MutexGuard<'_, (T, usize)>, next: u64) {
        self.current.store(next, Ordering::Release);
        // Waking nobody would still be a system call.
        let has_sleepers = guard.1 > 0;
        drop(guard);
        if has_sleepers {
            self.changed.notify_all();
        }
    }
}
