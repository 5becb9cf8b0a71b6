//! The exit status.

#[derive(Clone, Copy)]
pub(crate) enum Status {
    Answered = 0,
    /// An answer fails its check, or a table its proof.
    Rejected = 1,
    Failed = 2,
}
