//! Reads the answer that a text begins with.
//!
//! | step | where |
//! |---|---|
//! | text to `tokens`, as far as they are moves | `passage`, by `words` and `list` |
//! | tokens to the blank's moves | `steps`, after `tidy` and `grammar` |
//! | the other kinds of answer | `claim`, `path`, `objects` |
//! | the sentences around it | `prose`, and moves `apart` from them |

mod apart;
pub(super) mod claim;
mod context;
mod grammar;
mod list;
pub(super) mod objects;
mod passage;
mod path;
pub(super) mod prose;
mod steps;
mod tidy;
mod tokens;
mod words;

pub(super) use self::apart::set_apart;
use self::claim::Claim;
pub(super) use self::context::Context;
pub(super) use self::list::paragraph_len;
use self::passage::Passage;
pub(super) use self::passage::{Extent, Fault};
use self::path::Path;
pub(super) use self::steps::Steps;
use self::tokens::{Token, Tokens};
use crate::error::excerpt;
use crate::puzzle::Size;

/// What is sought in a text.
#[derive(Clone, Copy)]
pub(super) enum Wanted<'a> {
    Moves(Context<'a>),
    Distance,
}

impl Wanted<'_> {
    pub(super) fn read(self, text: &str, extent: Extent) -> Result<Said, Fault> {
        match self {
            Self::Moves(context) => read_moves(text, extent, context),
            Self::Distance => read_distance(text, extent),
        }
    }
}

/// An answer that has been read.
#[derive(Default)]
pub(super) struct Said {
    pub(super) steps: Option<Steps>,
    pub(super) claim: Option<Claim>,
    /// Whether its steps are directions, and not tiles or boards.
    pub(super) has_directions: bool,
    pub(super) is_path: bool,
    /// Where it ends, and any remark begins.
    pub(super) end: usize,
}

impl Said {
    pub(super) fn claiming(claim: Claim, end: usize) -> Self {
        Self { claim: Some(claim), end, ..Self::default() }
    }

    fn path(steps: Steps, end: usize) -> Self {
        Self { steps: Some(steps), is_path: true, end, ..Self::default() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.len() == 0 && self.claim.is_none() && !self.is_illegal()
    }

    pub(super) fn has_several_moves(&self) -> bool {
        self.has_directions && self.len() > 1
    }

    pub(super) fn len(&self) -> usize {
        self.steps.as_ref().map_or(0, |steps| steps.moves.len())
    }

    pub(super) fn is_illegal(&self) -> bool {
        self.steps.as_ref().is_some_and(|steps| steps.illegal.is_some())
    }
}

/// Reads a claimed distance.
fn read_distance(text: &str, extent: Extent) -> Result<Said, Fault> {
    let claim =
        claim::number(text).filter(|&(_, end)| extent != Extent::Whole || end == text.len());
    let claim = claim.or_else(|| Some((Claim::Unsolvable, claim::unsolvable(text)?)));
    let why = || format!("{} is no distance", excerpt(text));
    let (claim, end) = claim.ok_or_else(|| Fault { why: why(), read_to: 0, has_begun: false })?;
    Ok(Said::claiming(claim, end))
}

/// The number that a text is, apart from any remark, as in `3 moves`.
pub(super) fn lone_number(text: &str) -> Option<u64> {
    let text = claim::solved_in(text).filter(|rest| !prose::names_a_move(rest)).unwrap_or(text);
    let (Claim::Distance(number), end) = claim::number(&text[..paragraph_len(text)])? else {
        return None;
    };
    (!prose::names_a_move(list::line(text, end))).then_some(number)
}

/// Reads moves, or a claim that there are none.
fn read_moves(text: &str, extent: Extent, context: Context<'_>) -> Result<Said, Fault> {
    let spelled = objects::spelled(text);
    if spelled != text {
        let said = read_steps(&spelled, Extent::Whole, context);
        return said.map(|said| Said { end: text.len(), ..said });
    } else if let Some((claim, start)) = leading_claim(text, context.start.size()) {
        let said = read_steps(&text[start..], extent, context);
        if let Some(said) =
            said.ok().filter(|said| said.has_directions || text[..start].ends_with('\t'))
        {
            return Ok(Said { claim, end: start + said.end, ..said });
        }
    }
    let unsolvable = |end| Said::claiming(Claim::Unsolvable, end);
    if let Some((Claim::Unsolvable, end)) = claim::number(text) {
        return Ok(unsolvable(end));
    }
    read_steps(text, extent, context).or_else(|fault| {
        let no_moves = |end| Said { steps: Some(Steps::default()), end, ..Said::default() };
        let said =
            claim::unsolvable(text).map(unsolvable).or_else(|| claim::no_moves(text).map(no_moves));
        said.ok_or(fault)
    })
}

/// A claim before the moves, as `bulk --solve` and contest judges print it, and where they start.
fn leading_claim(text: &str, size: Size) -> Option<(Option<Claim>, usize)> {
    let at = text.bytes().take(80).position(|byte| matches!(byte, b'\t' | b'\n'))?;
    let (first, rest) = (&text[..at], &text[at + 1..]);
    first.contains(char::is_numeric).then_some(())?;
    // Bounds such as `93-101` claim no distance.
    let is_number = |text: &str| text.parse::<u16>().is_ok();
    if text[at..].starts_with('\t')
        && first.split_once('-').is_some_and(|(low, high)| is_number(low) && is_number(high))
    {
        return Some((None, at + 1));
    }
    let (claim, end) = claim::number(first)?;
    // A board has tabs between its cells, and numbers on its first line.
    let is_apart = text[at..].starts_with('\t') && !list::line(rest, 0).contains('\t');
    (end == first.len() && (is_apart || text[at..].starts_with('\n') && claim.is_plausible(size)))
        .then_some((Some(claim), at + 1))
}

/// Directions, tiles, or the boards that the text begins with.
fn read_steps(text: &str, extent: Extent, context: Context<'_>) -> Result<Said, Fault> {
    let written = Passage::read(text, extent).and_then(|passage| {
        passage.check_is_whole()?;
        let Passage { mut tokens, end } = passage;
        let steps = Some(Steps::read(&mut tokens, context.style, context.start)?);
        let has_directions = tokens.iter().any(Token::is_move);
        Ok(Said { steps, has_directions, end, ..Said::default() })
    });
    let may_be_path = match &written {
        Ok(said) if said.len() <= 1 || said.is_illegal() => true,
        Ok(said) => said.has_directions && text[..said.end].contains(char::is_numeric),
        Err(fault) => fault.has_begun || extent == Extent::Whole,
    };
    match may_be_path.then(|| path::read(text, context)).flatten() {
        Some(path) if is_the_answer(&path, written.as_ref().ok(), text, context.start.size()) => {
            // `2 3 1 2 ?` ends in a 2x2 board, and is a misspelt answer all the same.
            let read_to = written.err().map_or(0, |fault| fault.read_to);
            let path = path.map_err(|why| Fault { why, read_to, has_begun: true })?;
            Ok(Said::path(path.steps, text.len()))
        }
        _ => written,
    }
}

/// Whether the boards in a text are its answer, rather than what was `written` before them.
fn is_the_answer(
    path: &Result<Path, String>,
    written: Option<&Said>,
    text: &str,
    size: Size,
) -> bool {
    match (written, path) {
        // After `DRR`, they only illustrate it.
        (None, Ok(path)) => count_directions(text.get(..path.start).unwrap_or_default()) < 2,
        (None, Err(_)) => true,
        // What was read as tiles is the first board.
        (Some(tiles), _) if !tiles.has_directions && tiles.is_illegal() => match path {
            Ok(path) => path.start < tiles.end || only_labels(tiles, &path.steps),
            Err(_) => path::has_digits_for(&text[..tiles.end], size),
        },
        (Some(said), path) => path.as_ref().is_ok_and(|path| only_labels(said, &path.steps)),
    }
}

/// Whether what was read only labels the steps of a path: its first, or all as the tiles see them.
fn only_labels(said: &Said, path: &Steps) -> bool {
    let Some(steps) = &said.steps else { return false };
    let are_opposite = steps.follows_style
        && steps.moves.iter().map(|step| step.opposite()).eq(path.moves.iter().copied());
    path.illegal.is_none() && (are_opposite || said.len() <= 1 && path.moves.len() > 1)
}

/// Reads the moves after any words that lead up to them: `Slide it like this: DRR`.
pub(super) fn read_led_in(text: &str, context: Context<'_>) -> Option<(usize, Said)> {
    let start = passage::lead_in(text)?;
    let said = read_moves(&text[start..], Extent::Paragraph, context).ok()?;
    (said.has_directions || said.len() > 3 && !said.is_illegal()).then_some((start, said))
}

/// Reads the boards in a text as a path, whatever stands before them.
pub(super) fn read_path(text: &str, context: Context<'_>) -> Option<Result<Said, Fault>> {
    let said = |path: Path| Said::path(path.steps, text.len());
    Some(path::read(text, context)?.map(said).map_err(Fault::from))
}

pub(super) fn count_directions(text: &str) -> usize {
    Tokens::new(text, 0).filter(|token| token.text != "→").map(|token| token.moves().len()).sum()
}

/// Whether text is two or more directions and nothing else. A label such as `R2` is not.
pub(super) fn holds_directions(text: &str, context: Context<'_>) -> bool {
    text.contains(|c: char| c.is_ascii_alphabetic() || !c.is_ascii())
        && Passage::read(text, Extent::Whole).is_ok_and(|Passage { mut tokens, .. }| {
            Steps::read(&mut tokens, context.style, context.start).is_ok()
                && tokens.iter().flat_map(Token::moves).count() >= 2
        })
}

/// Whether a text is empty but for signs, or gives one figure: `count: 3`.
pub(super) fn is_only_a_count(text: &str) -> bool {
    let tokens = || Tokens::new(text, 0).filter(|token| !token.is_sign());
    tokens().nth(5).is_none() && tokens().last().is_none_or(|last| last.is_number())
}
