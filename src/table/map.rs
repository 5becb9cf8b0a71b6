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
