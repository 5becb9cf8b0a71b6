//! The exit status.

#[derive(Clone, Copy)]
pub(crate) enum Status {
    /// There is an answer. Even -1 is one.
    Answered = 0,
    /// An answer fails its check, or a table its proof.
    Rejected = 1,
    /// Bad usage, bad input, a time limit, or a failed read or write.
    Failed = 2,
}
