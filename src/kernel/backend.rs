//! Chooses a back end, and runs the stages on it.

use super::batch::Batch;
use super::format::RecordFormat;
use super::gather::{Gather, Gathered, Rows};
use super::load::{ReadBoards, Records};
#[cfg(target_arch = "aarch64")]
use super::neon;
use super::rank::Rank;
use super::scalar::Scalar;
use super::simd::Task;
#[cfg(target_arch = "x86_64")]
use super::x86;
use crate::error::{Error, Result, excerpt};
use crate::puzzle::Board;

/// A back end that this processor can run.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Kernel {
    /// Takes no record, which leaves all to the general reader and to single queries.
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
    /// With their names, slowest first.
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
        found.map(|&(_, kernel)| kernel).ok_or_else(|| {
            let names: Vec<_> = kernels.iter().map(|&(name, _)| name).collect();
            Error::request(format!(
                "JIUGONG_KERNEL is {}, and this processor runs only: {}",
                excerpt(&wanted.to_string_lossy()),
                names.join(", ")
            ))
        })
    }

    /// Cuts the free fields out of the leading records of `text`, and takes at most `most`.
    pub(crate) fn gather<'a>(
        self,
        format: &'a RecordFormat,
        text: &'a [u8],
        most: usize,
        gathered: &'a mut Gathered,
    ) -> Rows<'a> {
        let most = most.min(text.len() / format.stride);
        if format.fields.is_empty() {
            return Rows { format, text, fixed: text, field_ends: &[], len: most };
        }
        let len = self.run(Gather { format, text, most, gathered });
        Rows { format, text, fixed: &gathered.fixed, field_ends: &gathered.field_ends, len }
    }

    /// Fills the batch from the leading good records, and returns their number.
    pub(crate) fn rank(self, records: Records<'_>, batch: &mut Batch) -> usize {
        self.run(Rank { records, batch })
    }

    /// Adds the start and goal of each leading good record to `pairs`, and returns their number.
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
