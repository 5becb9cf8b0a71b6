//! Counts the lines that were passed without an answer, for the notes at the end of an input.

use std::fmt;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct SkipTally {
    /// The comments that hold a board.
    pub(crate) commented_out: u64,
    /// Other lines that stood where a record was due.
    pub(crate) skipped: LineList,
}

/// How many lines there are of some kind, and which the first are.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct LineList {
    count: u64,
    /// The number of lines before each.
    first: [u64; 5],
}

impl SkipTally {
    /// Adds the tally of a later part of the input, which has so many `lines` before it.
    pub(super) fn add(&mut self, later: Self, lines: u64) {
        self.commented_out += later.commented_out;
        self.skipped.append(later.skipped, lines);
    }

    pub(crate) fn notes(self) -> impl Iterator<Item = String> {
        let Self { commented_out, skipped } = self;
        let commented_out = match commented_out {
            0 => None,
            1 => Some("1 record is commented out, and is skipped".into()),
            count => Some(format!("{count} records are commented out, and are skipped")),
        };
        let skipped = match skipped.count {
            0 => None,
            1 => Some(format!("{skipped} holds no board, and is skipped")),
            _ => Some(format!("{skipped} hold no board, and are skipped")),
        };
        [commented_out, skipped].into_iter().flatten()
    }
}

impl LineList {
    /// Adds the line that has so many before it.
    pub(crate) fn push(&mut self, lines: u64) {
        if let Some(place) = self.first.get_mut(self.count as usize) {
            *place = lines;
        }
        self.count += 1;
    }

    fn known(&self) -> &[u64] {
        &self.first[..self.count.min(self.first.len() as u64) as usize]
    }

    fn append(&mut self, later: Self, lines: u64) {
        let count = self.count + later.count;
        for within in later.known() {
            self.push(lines + within);
        }
        self.count = count;
    }
}

impl fmt::Display for LineList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut known = self.known().to_vec();
        known.sort_unstable();
        let mut numbers: Vec<_> = known.iter().map(|lines| (lines + 1).to_string()).collect();
        let more = self.count - numbers.len() as u64;
        if more > 0 {
            numbers.push(format!("{more} more"));
        }
        match &numbers[..] {
            [] => Ok(()),
            [only] => write!(f, "line {only}"),
            [others @ .., last] => write!(f, "lines {} and {last}", others.join(", ")),
        }
    }
}
