use crate::puzzle::Board;
use crate::style::Style;

/// What tiles and boards in an answer are read against.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) style: &'a Style,
    pub(crate) start: &'a Board,
    pub(crate) goal: &'a Board,
}
