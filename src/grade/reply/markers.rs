//! A marker is the part of a reply that says where an answer is.

use std::ops::Range;

use super::{enclosures, labels};
use crate::grade::grammar::{Extent, Mover};
use crate::grade::names::Strength;
use crate::grade::prose;

#[derive(Clone)]
pub(super) struct Marker {
    pub(super) form: MarkerForm,
    pub(super) strength: Strength,
    /// All of it, with any tags. A label has no end, so its span is the label alone.
    pub(super) span: Range<usize>,
    /// What it holds. A label holds the rest of the text.
    pub(super) body: Range<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum MarkerForm {
    /// A tag, or `\boxed{}`.
    Tag,
    Fence,
    /// An object among prose.
    Json,
    /// `Final answer:`, or a phrase such as `the moves are`.
    Label(Label),
    /// `Wait`, which marks no answer but starts the reply over.
    Restart,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Label {
    /// Whether it ends with `is` or `are`, and not with a colon.
    pub(super) is_phrase: bool,
    /// Whether other words follow its name, as in `the path of the blank is`.
    pub(super) is_indirect: bool,
    /// What it says moves, as `Tile moves:` does.
    pub(super) mover: Option<Mover>,
}

impl Marker {
    pub(super) fn label(&self) -> Option<Label> {
        if let MarkerForm::Label(label) = self.form { Some(label) } else { None }
    }

    pub(super) fn is_label(&self) -> bool {
        self.label().is_some()
    }

    /// How much of its body the answer must take.
    pub(super) fn extent(&self) -> Extent {
        let is_closed = self.body.end < self.span.end;
        match self.form {
            MarkerForm::Fence | MarkerForm::Json => Extent::Whole,
            MarkerForm::Tag if is_closed => Extent::Enclosed,
            // A reply that stops after `<answer>` has given no answer, and not one of zero moves.
            MarkerForm::Tag | MarkerForm::Label(_) | MarkerForm::Restart => Extent::AfterLabel,
        }
    }
}

/// Every marker of a text, from the last to the first. Labels within enclosures are left out.
///
/// A line is scanned for labels only when it is reached. So a long reply that ends with a strong
/// marker costs little more than a short one.
pub(super) fn from_the_end(text: &str) -> impl Iterator<Item = Marker> {
    let mut enclosures = enclosures::outermost(text);
    let mut unread_end = text.len();
    let previous_line_or_enclosure = move || {
        let gap_start = enclosures.last().map_or(0, |enclosure| enclosure.span.end);
        if unread_end <= gap_start {
            let enclosure = enclosures.pop()?;
            unread_end = enclosure.span.start;
            return Some(vec![enclosure]);
        }
        let gap = &text[gap_start..unread_end];
        let gap = gap.strip_suffix('\n').unwrap_or(gap);
        let line = gap_start + prose::line_start(gap, gap.len())..unread_end;
        unread_end = line.start;
        Some(labels::in_line(text, line))
    };
    std::iter::from_fn(previous_line_or_enclosure).flat_map(|markers| markers.into_iter().rev())
}
