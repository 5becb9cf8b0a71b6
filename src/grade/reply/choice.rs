//! Rule 4: the last strong marker decides. Without one, the last weak marker that can be read does.
//!
//! The four exceptions are all the prose that is interpreted:
//!
//! | exception | where |
//! |---|---|
//! | a marker that holds only a count is skipped | [`Chooser::holds_only_a_count`] |
//! | a phrase after `if`, `not` or `maybe` marks nothing | `labels` |
//! | `Wait`, `No,` and `Actually` start the reply over | `labels`, and [`Chooser::choose`] |
//! | `or` and `Then` make an answer unreadable | `alternatives` |

use std::cmp::Reverse;
use std::ops::Range;

use super::markers::{self, Label, Marker, MarkerForm};
use super::{MarkedAnswer, alternatives, enclosures, labels, unmarked};
use crate::grade::grammar::{self, Claim, Extent, Parsed, Reason, Route, Setting, Step, Wanted};
use crate::grade::names::Strength;
use crate::grade::prose;
use crate::puzzle::{Move, Notation};

/// Markers are looked for within markers to this depth.
const DEEPEST: u8 = 3;
/// A label holds all the rest of its reply, so to read every one could take quadratic time.
const MOST_LABELS_READ: usize = 64;

pub(super) fn by_any_marker(reply: &str, setting: Setting) -> Option<MarkedAnswer> {
    let mut chooser = Chooser::new(reply, setting);
    chooser.choose().or_else(|| {
        let answer = unmarked::read(&reply[chooser.start..], setting)?;
        Some(answer.shifted(chooser.start))
    })
}

/// The last such marker holds the answer, and the text around it is ignored.
pub(super) fn by_one_marker(reply: &str, marker: &str, setting: Setting) -> Option<MarkedAnswer> {
    let last = match enclosures::Enclosure::named(marker) {
        Some(enclosure) => enclosure.last_in(reply)?,
        None => {
            let start = reply.to_ascii_lowercase().rfind(&marker.to_ascii_lowercase())?;
            let span = start..start + marker.len();
            let form = MarkerForm::Label(Label::default());
            Marker { form, strength: Strength::Strong, body: span.end..reply.len(), span }
        }
    };
    Some(Chooser::new(reply, setting).read(&last))
}

/// Chooses among the markers of a reply, or among those within one of its markers.
struct Chooser<'a> {
    text: &'a str,
    setting: Setting,
    depth: u8,
    /// Only markers that begin before this count.
    reach: usize,
    /// Where the reply last starts over, once that has been found.
    start: usize,
    labels_read: usize,
}

impl<'a> Chooser<'a> {
    fn new(text: &'a str, setting: Setting) -> Self {
        Self { text, setting, depth: 0, reach: text.len(), start: 0, labels_read: 0 }
    }

    /// A chooser for a part of the text, unless markers are nested too deeply already.
    fn nested(&self, part: &'a str) -> Option<Self> {
        let depth = self.depth + 1;
        (depth <= DEEPEST).then(|| Self { depth, ..Self::new(part, self.setting) })
    }

    /// The answer under the marker that decides, if any does.
    fn choose(&mut self) -> Option<MarkedAnswer> {
        let mut markers = markers::from_the_end(self.text);
        let mut weak = Vec::new();
        let mut last_count = None;
        while let Some(mut marker) = markers.next() {
            if marker.form == MarkerForm::Restart {
                self.start = marker.span.start;
                break;
            }
            if marker.span.start >= self.reach {
                continue;
            }
            if marker.strength == Strength::Weak {
                weak.push(marker);
                continue;
            }
            if self.holds_only_a_count(&marker) {
                last_count.get_or_insert(marker);
                continue;
            }
            self.join_tags_of_one_step(&mut marker, &mut markers);
            let answer = match marker.strength {
                Strength::Strong => Some(self.read(&marker)),
                _ => self.read_if_answered(&marker),
            };
            if let Some(answer) = answer {
                return Some(self.unless_joined(span_with_marker(&marker, &answer), answer));
            }
        }
        // Where moves are the numbers of tiles, `\boxed{8}` is a move if nothing else is.
        let lone_tile = last_count.filter(|_| self.setting.notation == Notation::Numbers);
        self.last_readable(weak).or_else(|| Some(self.read(&lone_tile?)))
    }

    /// The last weak marker or block of moves that can be read.
    fn last_readable(&mut self, mut weak: Vec<Marker>) -> Option<MarkedAnswer> {
        let block = self.last_block();
        weak.sort_by_key(|marker| Reverse(marker.body.start));
        let marked = weak.iter().find_map(|marker| {
            let answer = self.read_if_answered(marker)?;
            Some((span_with_marker(marker, &answer), answer))
        });
        // A block under a label ends where the label's answer does. The label is then preferred,
        // since it may say what moves.
        let block_end = block.as_ref().map_or(0, |block| block.span.end);
        let (span, answer) = marked
            .filter(|(span, _)| span.end >= block_end)
            .or(block.map(|block| (block.span.clone(), block)))?;
        Some(self.unless_joined(span, answer))
    }

    /// The last list or paragraph of moves that may be a whole answer.
    fn last_block(&self) -> Option<MarkedAnswer> {
        if self.setting.wanted != Wanted::Moves {
            return None;
        }
        let text = &self.text[self.start..];
        let blocks = grammar::blocks(text, self.setting);
        let is_the_only_block = blocks.len() == 1;
        let block = blocks.into_iter().rfind(|block| {
            // Among other blocks, a single step is more likely a part of an answer than all of one.
            let may_be_whole = is_the_only_block || block.parsed.steps().len() > 1;
            let is_within_reach = self.start + block.start < self.reach;
            may_be_whole
                && is_within_reach
                && !labels::ends_with_a_hedged_title(&text[..block.start])
        })?;
        // The moves may be a try that was given up, or the claim may be about fewer moves.
        let parsed = match unmarked::closing_claim(&text[block.parsed.end..]) {
            Some(_) => Err("it lists moves, and then says that the puzzle is unsolvable".into()),
            None => Ok(Parsed { end: block.parsed.end - block.start, ..block.parsed }),
        };
        let answer = MarkedAnswer::at_start_of(&text[block.start..], parsed);
        Some(answer.shifted(self.start + block.start))
    }

    /// `\boxed{3}` and `Answer: 3 moves` count the moves that another marker holds.
    fn holds_only_a_count(&mut self, marker: &Marker) -> bool {
        let body = &self.text[marker.body.clone()];
        let opens_with_a_count = self.setting.wanted == Wanted::Moves
            && self.may_read(marker)
            && grammar::holds_only_a_count(body, self.setting);
        // These open in the same way: `-1`, a count over its moves, and tiles that have a line each.
        let has_more = |parsed: Parsed| {
            parsed.claim.is_some()
                || parsed.has_directions()
                || body[..parsed.end].trim().contains('\n')
        };
        opens_with_a_count && !self.parse(marker).is_ok_and(has_more)
    }

    /// Counts a label against [`MOST_LABELS_READ`], and returns whether it may still be read.
    fn may_read(&mut self, marker: &Marker) -> bool {
        self.labels_read += usize::from(marker.is_label());
        !marker.is_label() || self.labels_read <= MOST_LABELS_READ
    }

    /// Widens the `last` tag over those before it, if each holds a step of one answer:
    /// `<move>U</move><move>R</move>` or `\boxed{U}, \boxed{R}`.
    fn join_tags_of_one_step(&self, last: &mut Marker, earlier: impl Iterator<Item = Marker>) {
        let is_a_tag_of_one_step = |marker: &Marker| {
            marker.form == MarkerForm::Tag
                && grammar::parse(&self.text[marker.body.clone()], Extent::Whole, self.setting)
                    .is_ok_and(|parsed| parsed.steps().len() == 1)
        };
        if !is_a_tag_of_one_step(last) {
            return;
        }
        let is_a_separator = |c: char| c.is_whitespace() || ",;$→".contains(c);
        for previous in earlier.take_while(is_a_tag_of_one_step) {
            if !self.text[previous.span.end..last.span.start].chars().all(is_a_separator) {
                break;
            }
            last.span.start = previous.span.start;
            last.body.start = previous.body.start;
        }
    }

    /// What the grammar makes of a marker's body.
    fn parse(&self, marker: &Marker) -> Result<Parsed, Reason> {
        let body = &self.text[marker.body.clone()];
        let is_a_restart = |inner: Marker| inner.form == MarkerForm::Restart;
        // `<answer>DRR. Wait, that is wrong.</answer>`
        if marker.form == MarkerForm::Tag && markers::from_the_end(body).any(is_a_restart) {
            return Err("the answer is taken back".into());
        }
        let mut parsed = grammar::parse(body, marker.extent(), self.setting)?;
        // Under `Tile moves:`, directions are the tiles' unless a step says otherwise.
        if let (Some(label), Some(Route::Steps(steps))) = (marker.label(), &mut parsed.route) {
            for step in steps {
                step.mover = step.mover.or(label.mover);
            }
        }
        Ok(parsed)
    }

    /// What a marker holds. If that can't be read, a marker within it may hold the answer, as in
    /// `<answer>I found it. The moves are DRR.</answer>`.
    fn read(&self, marker: &Marker) -> MarkedAnswer {
        let body = &self.text[marker.body.clone()];
        let answer = MarkedAnswer::at_start_of(body, self.parse(marker));
        let answer = match self.nested(body) {
            Some(mut inner) if answer.parsed.is_err() && marker.form != MarkerForm::Json => {
                // In `Answer: I give up`, a marker in a later paragraph is not within the label.
                if marker.is_label() {
                    inner.reach = prose::first_paragraph_end(body);
                }
                inner.choose().unwrap_or(answer)
            }
            // The caller checks what follows the marker, and this is for what follows within it.
            Some(inner) if !marker.is_label() => inner.unless_joined(0..answer.span.end, answer),
            _ => answer,
        };
        answer.shifted(marker.body.start)
    }

    /// Reads a marker that counts only if an answer follows it.
    fn read_if_answered(&mut self, marker: &Marker) -> Option<MarkedAnswer> {
        if !self.may_read(marker) {
            return None;
        }
        let answer = if marker.is_label() {
            let parsed = self.parse(marker).ok()?;
            let body = &self.text[marker.body.clone()];
            MarkedAnswer::at_start_of(body, Ok(parsed)).shifted(marker.body.start)
        } else if labels::ends_with_a_hedged_title(&self.text[..marker.span.start]) {
            return None;
        } else {
            self.read(marker)
        };
        let parsed = answer.parsed.as_ref().ok()?;
        let text = &self.text[answer.span.clone()];
        is_meant_as_an_answer(marker, parsed, text, self.setting).then_some(answer)
    }

    /// Makes the answer at this `span` unreadable if `or` joins it to another, or if it goes on
    /// with `Then`.
    fn unless_joined(&self, span: Range<usize>, mut answer: MarkedAnswer) -> MarkedAnswer {
        let Ok(parsed) = &answer.parsed else { return answer };
        let before = &self.text[self.start.min(span.start)..span.start];
        let after = &self.text[span.end..];
        let earlier = alternatives::text_before_or(before)
            .and_then(|text| self.nested(text)?.choose())
            .map(|other| other.parsed.unwrap_or_default());
        let later = alternatives::answer_after_or(after, self.setting);
        let differs =
            |other: &Parsed| other.steps() != parsed.steps() || other.claim != parsed.claim;
        if earlier.iter().chain(&later).any(differs) {
            answer.parsed = Err(grammar::TWO_ANSWERS.into());
        } else if parsed.route.is_some() && grammar::goes_on_with_then(after) {
            answer.parsed = Err("its moves go on after the answer".into());
        }
        answer
    }
}

/// From the start of a marker to the end of its answer, or of its closing tag.
fn span_with_marker(marker: &Marker, answer: &MarkedAnswer) -> Range<usize> {
    marker.span.start..marker.span.end.max(answer.span.end)
}

/// Whether the `text` after a marker that isn't plainly strong is an answer, and not prose that
/// happens to fit the grammar.
fn is_meant_as_an_answer(marker: &Marker, parsed: &Parsed, text: &str, setting: Setting) -> bool {
    let label = marker.label().unwrap_or_default();
    match (&parsed.route, parsed.steps()) {
        // `A shorter solution is impossible` claims nothing of the puzzle.
        (None, _) if parsed.claim == Some(Claim::Unsolvable) => {
            !(marker.is_label() && marker.strength == Strength::Weak)
        }
        (None, _) => true,
        // Boards under a weak marker may only illustrate the moves, so they are left to `unmarked`.
        (Some(Route::Boards(_)), _) | (_, []) => false,
        // `The answer is right` approves, and `the path of the 4 is up` tells of a part.
        (_, [only]) => {
            let is_approval =
                label.is_phrase && only.direction == Some(Move::Right) && text.starts_with("right");
            only.direction.is_some() && !is_approval && !label.is_indirect
        }
        _ if parsed.has_directions() => true,
        // In `Moves: 12`, the digits are one number and not two tiles.
        (_, [_, _]) if grammar::holds_only_a_count(text, setting) => false,
        // `| Step | 1 | 2 | 3 | 4 |` numbers the columns of a table.
        (_, tiles @ [_, _, _, ..]) if grammar::tiles_count_up(tiles) => false,
        (_, tiles) => !has_each_tile_once(tiles, setting) && !is_a_grid(text, tiles.len()),
    }
}

/// Whether so many numbers stand several to a line, on several lines, as a part of a board does.
fn is_a_grid(text: &str, numbers: usize) -> bool {
    let rows = text.lines().filter(|line| line.contains(|c: char| c.is_ascii_digit())).count();
    1 < rows && rows < numbers && !text.contains(char::is_alphabetic)
}

/// `The sequence is 2, 1, 3, 4, 5, 6, 7, 8` lists a board's tiles, to count their inversions.
fn has_each_tile_once(steps: &[Step], setting: Setting) -> bool {
    let is_named = |tile| steps.iter().any(|step| step.tile == Some(tile));
    steps.len() == setting.size.tiles() && setting.tiles().all(is_named)
}
