//! Chooses a back end, and runs the stages on it.

use super::batch::Batch;
use super::boards::ReadBoards;
use super::format::RecordFormat;
use super::gather::{Gather, GatherBuffers, GatheredRecords};
#[cfg(target_arch = "aarch64")]
use super::neon;
use super::rank::Rank;
use super::records::Records;
use super::scalar::Scalar;
use super::simd::Task;
#[cfg(target_arch = "x86_64")]
use super::x86;
use crate::error::{Error, Result};
use crate::message::excerpt;
use crate::puzzle::Board;

/// A back end that this processor can run.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Kernel {
    /// Takes no record, and so leaves them all to the general reader and to single queries. Tests
    /// compare the others with it.
    None,
    Scalar,
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(x86::Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(neon::Neon),
}

impl Kernel {
    /// The back ends that this processor can run, with their names, slowest first.
    pub(crate) fn available() -> Vec<(&'static str, Self)> {
        let kernels = [
            Some(("none", Self::None)),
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
        if let Some(&(_, kernel)) = found {
            return Ok(kernel);
        }
        let names: Vec<_> = kernels.iter().map(|&(name, _)| name).collect();
        Err(Error::request(format!(
            "JIUGONG_KERNEL is {}, and this processor runs only: {}",
            excerpt(&wanted.to_string_lossy()),
            names.join(", ")
        )))
    }

    /// Cuts the free fields out of the first records of `text`, up to `most` of them.
    pub(crate) fn gather<'a>(
        self,
        format: &'a RecordFormat,
        text: &'a [u8],
        most: usize,
        buffers: &'a mut GatherBuffers,
    ) -> GatheredRecords<'a> {
        let most = most.min(text.len() / format.stride);
        if format.fields.is_empty() {
            return GatheredRecords { format, text, fixed: text, field_ends: &[], len: most };
        }
        let len = self.run(Gather { format, text, most, buffers });
        GatheredRecords {
            format,
            text,
            fixed: &buffers.fixed,
            field_ends: &buffers.field_ends,
            len,
        }
    }

    /// Fills the batch with the entries of the records before the first bad one, and returns their
    /// number.
    pub(crate) fn rank(self, records: Records<'_>, batch: &mut Batch) -> usize {
        self.run(Rank { records, batch })
    }

    /// Adds to `pairs` the start and goal of each record before the first bad one, and returns
    /// their number.
    pub(crate) fn boards(self, records: Records<'_>, pairs: &mut Vec<(Board, Board)>) -> usize {
        self.run(ReadBoards { records, pairs })
    }

    fn run(self, task: impl Task) -> usize {
        match self {
            Self::None => 0,
            Self::Scalar => task.run(Scalar),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => simd.run(task),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(simd) => simd.run(task),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(simd) => task.run(simd),
        }
    }
}
