//! A layout that may still lack the default goal.

use crate::input::board::Spec;
use crate::input::layout::Layout;
use crate::puzzle::Size;

/// The bad records that are passed in search of a good one, which shows the size.
pub(super) const MOST_FAULTS: usize = 200;

pub(super) struct Draft {
    pub(super) layout: Layout,
    pub(super) spec: Spec,
    pub(super) has_own_goals: bool,
    pub(super) notes: Vec<String>,
}

impl Draft {
    pub(super) fn size(&self) -> Size {
        self.spec.usual_size()
    }
}
