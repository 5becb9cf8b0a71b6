//! Chooses the one answer that is graded: that of the last marker, unless a rule passes over it.

use std::ops::Range;

use super::candidate::{Candidate, Candidates};
use super::labels::Noun;
use super::markers::Kind;
use crate::error::excerpt;
use crate::grade::moves::claim::{self, Claim};
use crate::grade::moves::{self, Context, Extent, Fault, Said, Wanted, prose};
use crate::style::Notation;

/// The answer in a reply, or why what stands in its place is none.
pub(in crate::grade) struct Found {
    pub(in crate::grade) text: Option<String>,
    pub(in crate::grade) said: Result<Said, String>,
    /// No text before this place had a say.
    pub(super) depends_on: usize,
}

impl Found {
    /// What was said, where nothing was extracted.
    pub(in crate::grade) fn bare(said: Result<Said, String>) -> Self {
        Self { text: None, said, depends_on: 0 }
    }
}

/// The answer in a reply that has no thinking.
pub(super) fn find(reply: &str, wanted: Wanted<'_>) -> Found {
    let mut candidates = Candidates::new(reply, None, wanted);
    let Some(mut chosen) = candidates.next(reply.len()) else { return unmarked(reply, wanted) };
    let mut depends_on = chosen.at;
    while let Some(rule) = Rule::against(&chosen) {
        let line = chosen.at - chosen.head().len();
        let limit = match rule {
            Rule::Count => line,
            Rule::Sketch => chosen.at,
            _ => reply.len(),
        };
        let Some(earlier) = candidates.next(limit) else {
            // What a count or an aside remarks on may have no marker.
            let unmarked = match rule {
                Rule::Count => passage(reply, 0..line, wanted),
                Rule::Aside => passage(reply, 0..chosen.sentence_start(), wanted),
                _ => None,
            };
            let meant = unmarked.filter(|answer| rule.passes_over(&chosen, answer, wanted));
            return finish(meant.unwrap_or(chosen), wanted);
        };
        depends_on = earlier.at;
        if rule.passes_over(&chosen, &earlier, wanted) {
            chosen = earlier;
        } else if earlier.is_firm() && earlier.said.is_err() {
            // `Answer: I give up` hides all before it.
            break;
        }
    }
    Found { depends_on, ..finish(chosen, wanted) }
}

/// The same, where nothing but `only` marks it. Another marker may stand within that one.
pub(super) fn find_marked(reply: &str, only: &str, wanted: Wanted<'_>) -> Found {
    let Some(chosen) = Candidates::new(reply, Some(only), wanted).next(reply.len()) else {
        return Found::bare(Err(format!("the reply has no answer marked by {}", excerpt(only))));
    };
    let depends_on = chosen.at;
    let found =
        if chosen.said.is_ok() { finish(chosen, wanted) } else { find(chosen.shown(), wanted) };
    Found { depends_on, ..found }
}

/// Why the last marker may give way to an earlier one.
#[derive(Clone, Copy, PartialEq)]
enum Rule {
    /// `Moves: DRR`, then `\boxed{3}`.
    Count,
    /// `"solvable": false`, then `"moves": []`.
    Empty,
    /// `Answer: DRR`, then `If the tiles move, the answer is ULL.`
    Aside,
    /// `{"answer": "DRR", "reasoning": "My first answer: DR was short."}`.
    Quoted,
    /// `<answer>DRR</answer>`, then `Why this is the optimal solution: …`.
    Prose,
    /// `Answer: DRR`, then `Steps:` and a list that goes over it again.
    Recap,
    /// `"moves": "DRR"`, then a `"path"` of only the start and the goal, or of the blank's cells.
    Sketch,
}

impl Rule {
    fn against(later: &Candidate<'_>) -> Option<Self> {
        Some(match later.kind {
            _ if later.number.is_some() => Self::Count,
            Kind::Key(_) | Kind::Label(Noun::Moves) if later.is_empty() => Self::Empty,
            _ if later.is_aside() || later.is_example() => Self::Aside,
            _ if later.is_in_json() => Self::Quoted,
            _ if later.is_sketch() => Self::Sketch,
            _ if later.is_misspelt() => return None,
            _ if later.said.is_err() && !later.is_firm() => Self::Prose,
            Kind::Phrase(Noun::Heading) | Kind::Key(Noun::Heading) => Self::Recap,
            _ => return None,
        })
    }

    fn passes_over(
        self,
        later: &Candidate<'_>,
        earlier: &Candidate<'_>,
        wanted: Wanted<'_>,
    ) -> bool {
        let Ok(said) = &earlier.said else { return false };
        // Such a label may have been an attempt that the later one replaces.
        let is_plain_label =
            matches!(earlier.kind, Kind::Label(Noun::Moves) | Kind::Phrase(Noun::Moves));
        match self {
            _ if said.is_empty() => later.number == Some(0),
            Self::Count if earlier.number.is_some() && said.is_illegal() => false,
            Self::Count if later.number == Some(said.len() as u64) => true,
            Self::Count => earlier.number.is_none() && !names_tiles(later, said, wanted),
            Self::Empty => said.claim.is_some() || !later.is_firm() && !is_plain_label,
            Self::Aside => earlier.number.is_none(),
            Self::Quoted => matches!(earlier.kind, Kind::Key(_)),
            Self::Prose => !is_plain_label || prose::explains(later.head()),
            Self::Recap => earlier.is_firm() && earlier.number.is_none(),
            Self::Sketch => said.has_directions,
        }
    }
}

/// Whether a number that miscounts some moves is an answer of its own: a tile, or a run such as `478`.
fn names_tiles(later: &Candidate<'_>, moves: &Said, wanted: Wanted<'_>) -> bool {
    let (Wanted::Moves(Context { style, start, .. }), Some(number), Ok(tiles)) =
        (wanted, later.number, &later.said)
    else {
        return false;
    };
    let is_far_off = number >= 10 && number.abs_diff(moves.len() as u64) > 2;
    let is_run = start.size().tiles() < 10 && (number >= 100 || is_far_off && !tiles.is_illegal());
    style.notation == Notation::Numbers || is_run
}

/// With no marker, the answer is the whole reply or what stands apart in it.
fn unmarked(reply: &str, wanted: Wanted<'_>) -> Found {
    let (said, content) = (wanted.read(reply, Extent::Whole), 0..reply.len());
    finish(Candidate { kind: Kind::Tag, reply, at: 0, content, said, number: None }, wanted)
}

/// What can be read within prose: moves on lines of their own, a path of boards, or a conclusion.
fn passage<'a>(reply: &'a str, within: Range<usize>, wanted: Wanted<'_>) -> Option<Candidate<'a>> {
    let Wanted::Moves(context) = wanted else { return None };
    let (text, kind, at) = (&reply[within.clone()], Kind::Label(Noun::Moves), within.start);
    let from = |start, said| Candidate {
        kind,
        reply,
        at,
        content: at + start..within.end,
        said,
        number: None,
    };
    let apart = moves::set_apart(text, context)
        .map(|start| Candidate::read(reply, kind, at + start, at + start..within.end, wanted));
    let path = || Some(from(0, moves::read_path(text, context)?));
    let conclusion = || {
        let span = claim::conclusion(text)?;
        Some(from(span.start, Ok(Said::claiming(Claim::Unsolvable, span.len()))))
    };
    apart.filter(|apart| apart.said.is_ok()).or_else(path).or_else(conclusion)
}

fn finish(mut chosen: Candidate<'_>, wanted: Wanted<'_>) -> Found {
    let is_unmarked = chosen.content.len() == chosen.reply.len();
    let is_prose = |fault: &Fault| !fault.has_begun || is_unmarked || chosen.number.is_some();
    if chosen.said.as_ref().is_err_and(is_prose) {
        chosen = passage(chosen.reply, chosen.content.clone(), wanted).unwrap_or(chosen);
    }
    let mut objection = check(&chosen, wanted);
    if objection.is_err()
        && let Some(later) = replacement(&chosen, wanted)
    {
        (objection, chosen) = (check(&later, wanted), later);
    }
    let text = Some(chosen.shown().trim().into());
    Found { text, said: objection.and(chosen.said.map_err(|fault| fault.why)), depends_on: 0 }
}

/// The moves that follow an answer which is taken back: `DR. No, that is wrong. Let me redo it: DRR`.
fn replacement<'a>(chosen: &Candidate<'a>, wanted: Wanted<'_>) -> Option<Candidate<'a>> {
    let end = chosen.content.start + chosen.said.as_ref().ok()?.end;
    prose::check_stands(&chosen.reply[end..], true).err()?;
    let later = passage(chosen.reply, end..chosen.reply.len(), wanted)?;
    later.said.as_ref().is_ok_and(Said::has_several_moves).then_some(later)
}

/// Refuses an answer that can be read, but may not be meant.
fn check(chosen: &Candidate<'_>, wanted: Wanted<'_>) -> Result<(), String> {
    let Ok(said) = &chosen.said else { return Ok(()) };
    let end = chosen.content.start + said.end;
    if said.claim.is_none() {
        prose::check_adds_no_move(&chosen.reply[end..chosen.content.end])?;
    }
    if !matches!(chosen.kind, Kind::Key(_)) {
        prose::check_stands(&chosen.reply[end..], said.claim.is_some())?;
    }
    match (chosen.number, wanted) {
        _ if matches!(chosen.shown(), "null" | "None") => Err("the answer is null".into()),
        (_, Wanted::Moves(Context { start, goal, .. }))
            if chosen.is_bare_label() && start != goal =>
        {
            Err("no answer follows the last label".into())
        }
        (Some(number), Wanted::Moves(Context { style, start, .. }))
            if said.is_illegal()
                && style.notation != Notation::Numbers
                && Claim::Distance(number).is_plausible(start.size()) =>
        {
            Err(format!("{number} may be a count of the moves, and it names none"))
        }
        _ => Ok(()),
    }
}
