//! Decides when a pattern is worth learning.

use super::pattern::{Boards, Pattern};

const LONGEST_TEXT: usize = 1024;

/// Keeps a pattern, and learns another when it misses too often.
#[derive(Default)]
pub(super) struct Learner {
    pub(super) pattern: Option<Pattern>,
    misses: u32,
    lessons: u32,
}

impl Learner {
    /// Counts a record that took the slow way, and says whether a new pattern came of it. Lessons
    /// cost about a hundred records each, so they grow rarer.
    pub(super) fn missed(
        &mut self,
        text: &[u8],
        boards: Boards,
        read: impl FnMut(&[u8]) -> Option<Boards>,
    ) -> bool {
        self.misses += 1;
        if self.misses < 16 << self.lessons.min(8) || text.len() > LONGEST_TEXT {
            return false;
        }
        (self.misses, self.lessons) = (0, self.lessons + 1);
        Pattern::learn(text, boards, read).map(|pattern| self.pattern = Some(pattern)).is_some()
    }

    #[inline(always)]
    pub(super) fn read(&mut self, bytes: &[u8]) -> Option<(Boards, usize)> {
        let found = self.pattern.as_ref()?.read(bytes)?;
        self.hit();
        Some(found)
    }

    #[inline(always)]
    pub(super) fn read_whole(&mut self, bytes: &[u8]) -> Option<Boards> {
        self.read(bytes).filter(|&(_, len)| len == bytes.len()).map(|(boards, _)| boards)
    }

    /// Keeps a few odd records among many from replacing a good pattern.
    #[inline]
    pub(super) fn hit(&mut self) {
        self.misses = self.misses.saturating_sub(1);
    }
}
