//! What a back end provides.

/// The bytes of a record that are transposed together.
pub(super) const WINDOW: usize = 16;
pub(super) const MOST_LANES: usize = 32;

/// Byte-wise operations. A *mask* is a vector whose bytes are 0 or 0xff.
pub(super) trait Simd: Copy {
    type Vector: Copy;
    /// The bytes in a vector.
    const LANES: usize;

    fn splat(self, byte: u8) -> Self::Vector;
    fn load(self, bytes: &[u8]) -> Self::Vector;
    /// Part `p` of vector `r` is the window at `(16 * p + r) * stride`.
    fn load_windows(self, bytes: &[u8], stride: usize) -> [Self::Vector; WINDOW];
    fn store(self, vector: Self::Vector, out: &mut [u8]);
    /// Interleaves the low halves, and the high halves, of each 16-byte part.
    fn zip(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2];
    /// `table[index]`, or 0 for an index past its end.
    fn lookup(self, table: [u8; 16], index: Self::Vector) -> Self::Vector;
    fn select(self, mask: Self::Vector, yes: Self::Vector, no: Self::Vector) -> Self::Vector;
    /// A bit for each lane of a mask, with the first lowest.
    fn bits(self, mask: Self::Vector) -> u32;
    fn eq(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Compares as signed bytes.
    fn gt(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// The number of lanes before the first that is set.
    #[inline(always)]
    fn first_set(self, mask: Self::Vector) -> usize {
        Self::LANES.min(self.bits(mask).trailing_zeros() as usize)
    }

    #[inline(always)]
    fn not(self, mask: Self::Vector) -> Self::Vector {
        self.xor(mask, self.splat(0xff))
    }
}

/// Work for any back end, which inlines it where the processor's features are enabled.
pub(super) trait Task {
    /// Returns the number of good records.
    fn run<S: Simd>(self, s: S) -> usize;
}

/// Implements operations of [`Simd`] that are one expression of register-only intrinsics.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! operations {
    ($($name:ident($($argument:ident: $type:ty),*) -> $result:ty = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $type),*) -> $result {
            // SAFETY: these intrinsics read and write no memory, and need only the processor's support,
            // which `self` proves.
            unsafe { $body }
        }
    )*};
}
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub(super) use operations;
