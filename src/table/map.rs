//! The one place where a file is mapped.

#![allow(unsafe_code)]

use std::fs::File;
use std::io;

use memmap2::Mmap;

pub(super) fn map(file: &File) -> io::Result<Mmap> {
    // SAFETY: the bytes must not change while they are mapped. jiugong never writes to a table in
    // place: it renames a new file over the old, or unlinks it, and a mapping outlives both.
    // Nothing can stop another program from doing so, as `Table::open` warns.
    unsafe { Mmap::map(file) }
}

/// Asks the processor to bring a byte into its cache. It is only a hint.
#[inline(always)]
pub(super) fn prefetch(_byte: *const u8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has SSE, and a prefetch neither reads nor faults, whatever the address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(_byte.cast());
    }
}
