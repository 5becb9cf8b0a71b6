//! The markers that are words: labels such as `Final answer:`, and phrases such as `the moves are`.

use std::ops::Range;

use super::markers::{Label, Marker, MarkerForm};
use crate::grade::grammar::Mover;
use crate::grade::names::{Strength, lists_options, name_at};
use crate::grade::prose::{self, Piece};

/// What joins a name to its answer in a phrase.
const VERBS: [&str; 6] = ["is", "are", "would be", "should be", "是", "为"];
/// Nothing after one of these in its sentence is a marker. `'t` is the end of `don't`.
const HEDGES: [&str; 10] =
    ["if", "not", "'t", "’t", "maybe", "wrong", "incorrect", "如果", "不是", "可能"];
/// A sentence that opens with one of these starts the reply over.
const RESTARTS: [&str; 5] = ["wait", "no,", "actually", "等等", "不对"];
/// These may come before such a word, as in `Hmm, wait`.
const INTERJECTIONS: [&str; 4] = ["hmm", "oh", "oops", "but"];

/// The labels, phrases and restarts in one line of a text, in order.
pub(super) fn in_line(text: &str, line: Range<usize>) -> Vec<Marker> {
    let sentence = SentenceScan::default();
    let mut scan = LineScan { text, offset: line.start, markers: Vec::new(), sentence };
    let line = &text[line];
    if let Some(after) = line.trim_start().strip_prefix("####") {
        let end = line.len() - after.len();
        scan.push(MarkerForm::Label(Label::default()), Strength::StrongIfAnswered, 0..end);
    }
    let mut at = 0;
    while let Some(piece) = prose::piece_at(line, at) {
        at = scan.take(piece);
    }
    // A name at the end of its line needs no colon: `### Final Answer`.
    if scan.sentence.name.as_ref().is_some_and(|name| !name.is_indirect) {
        scan.end_label(line.len(), false);
    }
    scan.markers
}

/// Whether the text before a list or a fence ends with a title that makes it no answer, such as
/// `Legal moves:` or `This does not work:`.
pub(super) fn ends_with_a_hedged_title(text: &str) -> bool {
    /// To look back without a limit from each of many fences would take quadratic time.
    const LONGEST_TITLE: usize = 300;
    let lines = text[prose::start_of_tail(text, LONGEST_TITLE)..].lines().map(str::trim);
    let Some(line) = lines.rev().find(|line| !line.is_empty() && !line.starts_with("```")) else {
        return false;
    };
    let is_title = line.starts_with('#') || line.trim_end_matches(['*', '_']).ends_with(':');
    is_title
        && prose::sentences(line)
            .last()
            .is_some_and(|last| prose::pieces(&line[last]).any(is_hedge))
}

fn is_hedge(piece: Piece<'_>) -> bool {
    piece.begins_any(&HEDGES) || lists_options(piece)
}

struct LineScan<'a> {
    text: &'a str,
    /// Where the line begins in the text.
    offset: usize,
    markers: Vec<Marker>,
    sentence: SentenceScan,
}

const WORD: usize = 2;

/// What the sentence has had so far.
#[derive(Default)]
struct SentenceScan {
    /// Its length, in which an English word counts [`WORD`] and a Chinese character half of that.
    len: usize,
    is_hedged: bool,
    /// How many parentheses are open. What is within them is an aside: `Answer (3 moves):`.
    depth: usize,
    name: Option<Name>,
    mover: Option<Mover>,
}

/// The last word that names an answer.
struct Name {
    strength: Strength,
    start: usize,
    /// Whether at most one word comes before it, as in `Final answer`.
    opens_sentence: bool,
    is_indirect: bool,
}

impl LineScan<'_> {
    /// Takes one piece of the line, and returns where the next may begin.
    fn take(&mut self, piece: Piece<'_>) -> usize {
        let sentence = &mut self.sentence;
        sentence.mover = mover_at(piece).or(sentence.mover);
        match piece.text {
            _ if piece.ends_a_sentence() => *sentence = SentenceScan::default(),
            "(" => sentence.depth += 1,
            ")" => sentence.depth = sentence.depth.saturating_sub(1),
            _ if sentence.depth > 0 => {}
            ":" | "—" | "→" => self.end_label(piece.end(), false),
            _ => return self.take_word(piece),
        }
        piece.end()
    }

    fn take_word(&mut self, piece: Piece<'_>) -> usize {
        let is_first = self.sentence.len == 0;
        if is_first && piece.begins_any(&RESTARTS) {
            self.push(MarkerForm::Restart, Strength::Strong, piece.start..piece.end());
        }
        let sentence = &mut self.sentence;
        sentence.is_hedged |= is_hedge(piece);

        if let Some((strength, len)) = name_at(piece).filter(|_| !names_some_of_the_moves(piece)) {
            let opens_sentence = sentence.len <= WORD;
            sentence.name =
                Some(Name { strength, start: piece.start, opens_sentence, is_indirect: false });
            sentence.len += WORD;
            return piece.start + len;
        }
        if let Some(verb) = VERBS.iter().find(|verb| piece.begins(verb)) {
            sentence.len += WORD;
            // `The answer is` may go on as prose, so it is never as strong as `Answer:`.
            if let Some(name) = &mut sentence.name {
                name.opens_sentence = false;
            }
            let end = piece.start + verb.len();
            // In `the answer is:`, the colon ends the label.
            if !piece.rest[verb.len()..].trim_start_matches('*').starts_with(':') {
                self.end_label(end, true);
            }
            return end;
        }
        let is_an_interjection = is_first && piece.begins_any(&INTERJECTIONS);
        if piece.is_word() && !is_an_interjection {
            sentence.len += if piece.text.is_ascii() { WORD } else { WORD / 2 };
            if let Some(name) = &mut sentence.name {
                name.is_indirect = true;
            }
        }
        piece.end()
    }

    /// Makes a marker of the sentence's name, if it has one.
    fn end_label(&mut self, end: usize, is_phrase: bool) {
        let Some(name) = self.sentence.name.take().filter(|_| !self.sentence.is_hedged) else {
            return;
        };
        let strength = match name.strength {
            // `Answer to your other question:`
            Strength::Strong if name.is_indirect => Strength::Weak,
            // `Confidence in my answer:`
            Strength::Strong if !name.opens_sentence => Strength::StrongIfAnswered,
            strength => strength,
        };
        let label = Label { is_phrase, is_indirect: name.is_indirect, mover: self.sentence.mover };
        self.push(MarkerForm::Label(label), strength, name.start..end);
    }

    fn push(&mut self, form: MarkerForm, strength: Strength, span: Range<usize>) {
        let span = self.offset + span.start..self.offset + span.end;
        self.markers.push(Marker { form, strength, body: span.end..self.text.len(), span });
    }
}

/// Whether a label such as `Moves 4-5:` begins here. It marks only a part of an answer.
fn names_some_of_the_moves(piece: Piece<'_>) -> bool {
    piece.begins_any(&["moves", "steps"])
        && piece.rest[piece.text.len()..].trim_start().starts_with(|c: char| c.is_ascii_digit())
}

/// `tile moves` and `blank moves` say whose directions follow.
fn mover_at(piece: Piece<'_>) -> Option<Mover> {
    let mover = if piece.begins("tile") {
        Mover::Tile
    } else if piece.begins("blank") {
        Mover::Blank
    } else {
        return None;
    };
    let next = prose::piece_at(piece.rest, piece.text.len())?;
    next.begins_any(&["moves", "slides", "direction", "directions", "notation"]).then_some(mover)
}
