//! The vector operations that each back end provides.
//!
//! A vector is a row of bytes, called *lanes*, and each lane belongs to one record. There are no
//! branches. A comparison gives a *mask*, whose lanes are 0xff where it holds and 0 elsewhere, and
//! [`Simd::select`] then does the job of an `if`. As a number, 0xff is -1, so subtracting a mask
//! adds one in the lanes where it holds.

/// The bytes of a record that are transposed together.
pub(super) const WINDOW: usize = 16;
/// The lanes of the widest back end.
pub(super) const MOST_LANES: usize = 32;

/// Operations on vectors of bytes.
///
/// A value of an implementing type is proof that the processor has its instructions, which makes
/// these methods safe. The stages call that value `s`.
pub(super) trait Simd: Copy {
    type Vector: Copy;
    /// The bytes in a vector.
    const LANES: usize;

    /// A vector with this byte in every lane.
    fn splat(self, byte: u8) -> Self::Vector;
    /// A vector of the first bytes. It panics if there are too few.
    fn load(self, bytes: &[u8]) -> Self::Vector;
    /// Loads a window from each of `LANES` records, which are `stride` bytes apart. Vector `r` has
    /// that of record `r` and, if there are 32 lanes, that of record `16 + r` after it.
    fn load_windows(self, bytes: &[u8], stride: usize) -> [Self::Vector; WINDOW];
    /// Overwrites the first bytes of `out`. It panics if there are too few.
    fn store(self, vector: Self::Vector, out: &mut [u8]);
    /// Interleaves two vectors, into `a0 b0 … a7 b7` and `a8 b8 … a15 b15`. With 32 lanes, each
    /// half does so on its own.
    fn zip(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2];
    /// `table[index]`, or 0 for an index past its end.
    fn lookup(self, table: [u8; 16], index: Self::Vector) -> Self::Vector;
    /// `if mask { yes } else { no }`.
    fn select(self, mask: Self::Vector, yes: Self::Vector, no: Self::Vector) -> Self::Vector;
    /// A bit for each lane of a mask, with the first lane in the lowest bit.
    fn bits(self, mask: Self::Vector) -> u32;
    /// The mask of `a == b`.
    fn eq(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The mask of `a > b`, as signed bytes.
    fn gt(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// It wraps around, as does [`Simd::sub`].
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// The index of the first lane that is set, or `LANES` if none is.
    #[inline(always)]
    fn first_set(self, mask: Self::Vector) -> usize {
        Self::LANES.min(self.bits(mask).trailing_zeros() as usize)
    }

    #[inline(always)]
    fn not(self, mask: Self::Vector) -> Self::Vector {
        self.xor(mask, self.splat(0xff))
    }
}

/// Work that any back end can run. It is like a closure that is generic over [`Simd`].
///
/// A back end inlines it into a function that has the processor's features enabled.
pub(super) trait Task {
    /// Returns the number of good records.
    fn run<S: Simd>(self, s: S) -> usize;
}

/// Implements those operations of [`Simd`] that are one expression, whose intrinsics touch no
/// memory.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! operations {
    ($($name:ident($($argument:ident: $type:ty),*) -> $result:ty = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $type),*) -> $result {
            // SAFETY: these intrinsics read and write no memory, and need only the processor's
            // support, which `self` proves.
            unsafe { $body }
        }
    )*};
}
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub(super) use operations;
