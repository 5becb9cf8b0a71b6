//! From fixed-width records to distances, many records at a time.
//!
//! `scalar.rs` is the plain loop for 3x3. `three_by_three.rs` does the same for 16 to 64 records at
//! once, on any of the back ends beside it, and `other_sizes.rs` does so for the rest. All check
//! every byte, and stop at the first record they don't like.

// The vector code can't use closures, and some processors have no back end for it.
#![allow(clippy::needless_range_loop)]
#![cfg_attr(
    not(any(target_arch = "x86_64", target_arch = "aarch64")),
    allow(dead_code, unused_imports, unused_macros, unused_variables)
)]

#[cfg(target_arch = "aarch64")]
mod neon;
mod other_sizes;
mod scalar;
#[cfg(test)]
mod tests;
mod three_by_three;
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

use vector::Task;

use crate::error::{Error, Result, excerpt};
use crate::puzzle::{Board, Class, Frame, Size};

/// The records of one call: enough to overlap the table reads, few enough for the nearest cache.
pub(crate) const BATCH: usize = 1024;
pub(crate) const LONGEST_RECORD: usize = 128;
/// Stands for "no solution" among distances. No distance comes near it.
pub(crate) const UNSOLVABLE: u8 = u8::MAX;

/// Records of one length, as a kernel needs to know them.
pub(crate) enum Shape {
    ThreeByThree(Template),
    OtherSize(Outline),
}

impl Shape {
    pub(crate) fn stride(&self) -> usize {
        match self {
            Self::ThreeByThree(template) => template.stride,
            Self::OtherSize(outline) => outline.stride,
        }
    }
}

/// Where a 3x3 record keeps its cells, and what all its other bytes must be.
#[derive(Clone, Debug)]
pub(crate) struct Template {
    /// The length of a record, at most [`LONGEST_RECORD`].
    pub(crate) stride: usize,
    /// Offsets, and the bytes that stand there.
    pub(crate) literals: Vec<(u8, u8)>,
    pub(crate) start: [u8; 9],
    pub(crate) goal: GoalCells,
    /// The bytes that may be a blank. None is a tile.
    pub(crate) blanks: Vec<u8>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum GoalCells {
    At([u8; 9]),
    Fixed(Board),
}

/// What stands around the cells of a record of any other size.
#[derive(Clone, Debug)]
pub(crate) struct Outline {
    pub(crate) size: Size,
    /// The length of a record, at most [`LONGEST_RECORD`].
    pub(crate) stride: usize,
    /// The bytes before each cell, and after the last.
    pub(crate) gaps: Vec<Vec<u8>>,
    pub(crate) goal: GoalPlace,
    /// The bytes that may be a blank. None is a tile.
    pub(crate) blanks: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GoalPlace {
    First,
    Second,
    Fixed(Board),
}

/// The distances of the three 3x3 classes, `stride` bytes apart, with their checksums passed.
#[derive(Clone, Copy)]
pub(crate) struct Tables<'a> {
    pub(crate) bytes: &'a [u8],
    pub(crate) stride: usize,
}

/// Room for one call's work.
pub(crate) struct Batch {
    /// Offsets into [`Tables::bytes`] or, on other sizes, into the table of the record's class.
    entries: [u32; BATCH],
    /// On other sizes, the cell of the goal's blank once it is turned, which names the class.
    goal_blanks: [u8; BATCH],
    /// [`UNSOLVABLE`] or 0.
    unsolvable: [u8; BATCH],
    distances: [u8; BATCH],
}

impl Batch {
    pub(crate) fn new() -> Box<Self> {
        Box::new(Self {
            entries: [0; BATCH],
            goal_blanks: [0; BATCH],
            unsolvable: [0; BATCH],
            distances: [0; BATCH],
        })
    }

    /// Where in the tables the last call found each solvable record.
    pub(crate) fn entries(&self) -> &[u32] {
        &self.entries
    }
}

/// A back end that this processor can run.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Kernel {
    Scalar,
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(x86::Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(neon::Neon),
}

impl Kernel {
    /// With their names, slowest first.
    fn available() -> Vec<(&'static str, Self)> {
        let kernels = [
            Some(("scalar", Self::Scalar)),
            #[cfg(target_arch = "x86_64")]
            x86::Avx2::new().map(|proof| ("avx2", Self::Avx2(proof))),
            #[cfg(target_arch = "x86_64")]
            x86::Avx512::new().map(|proof| ("avx512", Self::Avx512(proof))),
            #[cfg(target_arch = "aarch64")]
            neon::Neon::new().map(|proof| ("neon", Self::Neon(proof))),
        ];
        kernels.into_iter().flatten().collect()
    }

    /// The one that `JIUGONG_KERNEL` names, else the fastest.
    pub(crate) fn choose() -> Result<Self> {
        let kernels = Self::available();
        let wanted = std::env::var_os("JIUGONG_KERNEL").unwrap_or_default();
        let found = kernels.iter().rfind(|(name, _)| wanted.is_empty() || wanted == *name);
        found.map(|&(_, kernel)| kernel).ok_or_else(|| {
            let names: Vec<_> = kernels.iter().map(|&(name, _)| name).collect();
            Error::request(format!(
                "JIUGONG_KERNEL is {}, and this processor runs only: {}",
                excerpt(&wanted.to_string_lossy()),
                names.join(", ")
            ))
        })
    }

    /// The distances of the leading records of `bytes` that fit the template, at most [`BATCH`].
    pub(crate) fn distances<'a>(
        self,
        template: &Template,
        bytes: &[u8],
        tables: Tables<'_>,
        batch: &'a mut Batch,
    ) -> &'a [u8] {
        let job = Job {
            template,
            bytes,
            records: BATCH.min(bytes.len() / template.stride),
            class_stride: tables.stride as u32,
        };
        let good = self.run(&job, batch).unwrap_or_else(|| scalar::locate(&job, batch));
        read_tables(tables.bytes, &batch.entries[..good], &mut batch.distances[..good]);
        for (distance, flag) in batch.distances[..good].iter_mut().zip(&batch.unsolvable) {
            *distance |= flag;
        }
        &batch.distances[..good]
    }

    /// The class and, if it is solvable, the entry of each leading record that fits the outline, at
    /// most [`BATCH`]. `None` on the scalar kernel, which leaves them to the reader's own loop.
    pub(crate) fn entries<'a>(
        self,
        outline: &Outline,
        bytes: &[u8],
        batch: &'a mut Batch,
    ) -> Option<impl Iterator<Item = (Class, Option<usize>)> + use<'a>> {
        let good = self.run(&other_sizes::Job { outline, bytes }, batch)?;
        let (size, batch) = (outline.size.upright(), &*batch);
        Some((0..good).map(move |record| {
            let class = Frame::of(size, batch.goal_blanks[record].into()).class();
            (class, (batch.unsolvable[record] == 0).then_some(batch.entries[record] as usize))
        }))
    }

    /// `None` without a vector back end.
    fn run(self, task: &impl Task, batch: &mut Batch) -> Option<usize> {
        match self {
            Self::Scalar => None,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => Some(simd.run(task, batch)),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(simd) => Some(simd.run(task, batch)),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(simd) => Some(task.run(simd, batch)),
        }
    }
}

/// In a loop of their own, dozens of reads are in flight at once.
fn read_tables(tables: &[u8], entries: &[u32], distances: &mut [u8]) {
    let ((groups, last_entries), (distances, last_distances)) =
        (entries.as_chunks::<8>(), distances.as_chunks_mut::<8>());
    let read = |entries: &[u32], distances: &mut [u8]| {
        distances
            .iter_mut()
            .zip(entries)
            .for_each(|(distance, &entry)| *distance = tables[entry as usize]);
    };
    groups.iter().zip(distances).for_each(|(entries, distances)| read(entries, distances));
    read(last_entries, last_distances);
}

/// The 3x3 records of one call.
struct Job<'a> {
    template: &'a Template,
    /// May run on past the last record.
    bytes: &'a [u8],
    records: usize,
    class_stride: u32,
}
