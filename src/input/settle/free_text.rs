//! Goes through what stands before the first board of free text, and finds how boards pair up.

use super::first_board::likely_size;
use super::{Draft, PATIENCE, Settler};
use crate::error::{Error, excerpt};
use crate::input::boards;
use crate::input::feed::{Feed, Place, Stop};
use crate::input::layout::{Form, Layout, Pairing};
use crate::input::lines::{Framing, Group, Lines, Piece};
use crate::input::names::{self, Role};
use crate::input::sizing::LONGEST_TRIED;
use crate::input::{options, sizing, tokens};
use crate::puzzle::Size;

/// What stands before the first good board.
pub(super) struct Preamble {
    /// Where the records begin: after any leading numbers.
    pub(super) body: Place,
    pub(super) framing: Framing,
    pub(super) label: Option<Role>,
    goal_first: bool,
    /// A leading number, and the lines before it.
    number: Option<(u64, u64)>,
    /// Leading rows and columns.
    size: Option<Size>,
    /// The first bad record, if reading is to go on past it.
    fault: Option<Error>,
    pub(super) faults: usize,
    pub(super) lines_tried: usize,
    /// The first line that isn't empty, and the lines before it.
    title: Option<(String, u64)>,
}

impl Preamble {
    pub(super) fn new(body: Place, framing: Framing) -> Self {
        Self {
            body,
            framing,
            label: None,
            goal_first: false,
            number: None,
            size: None,
            fault: None,
            faults: 0,
            lines_tried: 0,
            title: None,
        }
    }

    pub(super) fn has_fault(&self) -> bool {
        self.fault.is_some()
    }

    pub(super) fn first_fault(self) -> Option<Error> {
        self.fault
    }
}

impl Settler<'_> {
    /// Settles the layout if the first board is next. Otherwise the feed passes a line.
    pub(super) fn free_text(
        &self,
        feed: &mut Feed<'_>,
        preamble: &mut Preamble,
    ) -> Result<Option<Draft>, Stop> {
        let (here, framing, known) = (*feed, preamble.framing, self.size.or(preamble.size));
        let usual = self.lines(known.unwrap_or(self.size_at_a_loss()), framing)?;
        let Some((text, before)) = usual.next_text(feed)? else { return Ok(None) };
        let digits = text.bytes().filter(u8::is_ascii_digit).count();
        if preamble.lines_tried >= PATIENCE && digits > 0 {
            let words = tokens::split(&text).words;
            let is_prose = digits < 4 && !words.is_empty() && names::role(&words).is_none();
            if is_prose || matches!(usual.piece(&mut { here }), Ok(Piece::Title)) {
                return Ok(None);
            }
        }
        if digits > 0 {
            let only = known.or((text.len() > LONGEST_TRIED).then_some(usual.spec.size));
            if let Some((lines, group, after)) = self.first_group(here, framing, only)? {
                return self.draft(lines, group, after, preamble).map(Some);
            }
            if framing == Framing::Lines
                && preamble.fault.is_none()
                && self.leading_numbers(&text, before, preamble, *feed)?
            {
                preamble.body = feed.place;
                return Ok(None);
            }
        }
        *feed = here;
        let mut piece = usual.piece(feed);
        if let (Err(Stop::Bad(_) | Stop::Fatal(_)), None) = (&piece, known) {
            let likely = self.lines(likely_size(here, usual)?, framing)?;
            let mut after = here;
            if let fault @ Err(_) = likely.piece(&mut after) {
                (piece, *feed) = (fault, after);
            }
        }
        match piece {
            Ok(Piece::Empty | Piece::End) => return Ok(None),
            Ok(Piece::Label(role)) => preamble.label = Some(role),
            Ok(Piece::Title | Piece::Boards(_)) => {
                preamble.goal_first |= names::put_goal_first(&tokens::split(&text).words)
            }
            Err(Stop::Bad(error)) if self.options.keep_going => {
                preamble.fault.get_or_insert(error);
                preamble.faults += 1;
            }
            Err(Stop::Bad(error)) => return Err(Stop::Fatal(error)),
            Err(stop) => return Err(stop),
        }
        preamble.title.get_or_insert((text, before));
        Ok(None)
    }

    /// Takes a line of one number or two as a count, a side, or rows and columns.
    fn leading_numbers(
        &self,
        text: &str,
        before: u64,
        preamble: &mut Preamble,
        after: Feed<'_>,
    ) -> Result<bool, Stop> {
        let text = text.split('#').next().unwrap_or_default().trim().trim_end_matches([',', ';']);
        let cells = tokens::split(text).cells;
        if preamble.label.is_some()
            || cells.is_empty()
            || boards::look_like_a_board(&cells, self.size_at_a_loss())
        {
            return Ok(false);
        }
        let board_follows = |size| -> Result<bool, Stop> {
            Ok(matches!(peek(&self.lines(size, Framing::Lines)?, &mut { after })?, Some(Ok(_))))
        };
        if let Ok(number) = text.parse() {
            // Three digits or more may be a row, or a small board that is mistyped.
            let mut is_count = text.len() < 3 || self.size.is_none() && text.len() > 6;
            for size in
                sizing::candidates(self.size).filter(|&size| self.options.spec(size).is_ok())
            {
                is_count =
                    is_count || board_follows(size)? && !boards::look_like_a_board(&cells, size);
            }
            return Ok(is_count && preamble.number.replace((number, before)).is_none());
        }
        let Ok(size) = text
            .split_whitespace()
            .collect::<Vec<_>>()
            .join("x")
            .parse::<Size>()
            .or_else(|_| text.parse())
        else {
            return Ok(false);
        };
        if preamble.size.is_some() || !board_follows(size)? {
            return Ok(false);
        }
        if let Some(known) = self.size.filter(|&known| known != size) {
            return Err(Stop::Fatal(
                Error::input(format!("this line says {size}, and --size or --goal says {known}"))
                    .below(before),
            ));
        }
        preamble.size = Some(size);
        Ok(true)
    }

    fn draft(
        &self,
        lines: Lines,
        mut first: Group,
        after: Feed<'_>,
        preamble: &Preamble,
    ) -> Result<Draft, Stop> {
        if let Some(name) = self.options.start_column.as_ref().or(self.options.goal_column.as_ref())
        {
            return Err(Stop::Fatal(
                Error::input(format!("no header over this board has a column {}", excerpt(name)))
                    .below(first.lines),
            ));
        }
        // Only now can titles be told from mistyped boards, and from a goal that is given by name.
        let (mut after, mut again) = (after, after.from(preamble.body));
        match peek(&lines, &mut again)? {
            Some(Ok(group)) => (first, after) = (group, again),
            Some(Err(error)) if !self.options.keep_going => return Err(Stop::Fatal(error)),
            _ => first.boards[0].role = first.boards[0].role.or(preamble.label),
        }
        let size = lines.spec.size;
        let is_side = |&(number, _): &(u64, u64)| {
            first.is_grid && [size.rows(), size.cols()] == [number as usize; 2]
        };
        let mut layout = Layout {
            lines,
            form: Form::Text { pairing: Pairing::Starts, goal_first: false },
            goal: None,
            count: preamble.number.filter(|number| !is_side(number)),
            body: preamble.body,
        };
        let pairing = match (first.boards.len(), self.options.has_goal()) {
            (2, true) => {
                return Err(Stop::Fatal(
                    options::two_goals().showing(&first.text).below(first.lines),
                ));
            }
            (2, false) => Pairing::OnOneLine,
            (_, true) => {
                if first.boards[0].role == Some(Role::Start)
                    && role(&peek(&lines, &mut { after })?) == Some(Role::Goal)
                {
                    return Err(Stop::Fatal(options::two_goals().below(first.lines)));
                }
                Pairing::Starts
            }
            (_, false) => self.pair_lone_boards(&first, after, &mut layout, preamble)?,
        };
        layout.form = Form::Text { pairing, goal_first: preamble.goal_first };
        Ok(Draft { layout, has_own_goals: pairing != Pairing::Starts, seen: after.place })
    }

    fn pair_lone_boards(
        &self,
        first: &Group,
        after: Feed<'_>,
        layout: &mut Layout,
        preamble: &Preamble,
    ) -> Result<Pairing, Stop> {
        if self.options.starts && !self.options.pairs && first.boards[0].role.is_none() {
            return Ok(Pairing::Starts);
        }
        let mut feed = after;
        let second = peek(&layout.lines, &mut feed)?;
        let roles = [first.boards[0].role, role(&second)];
        let is_pair = |next: &Ahead| matches!(next, Some(Ok(group)) if group.boards.len() == 2);
        if self.options.keep_going && !self.options.pairs && is_pair(&second) {
            return Ok(Pairing::OnOneLine);
        }
        if preamble.fault.is_some() && roles[0].is_some() {
            return Ok(Pairing::TwoByTwo);
        }
        if second.is_none() && preamble.fault.is_none() {
            return Ok(Pairing::Starts);
        }
        if is_pair(&second)
            || roles[1] == Some(Role::Goal)
            || roles[0] != Some(Role::Goal) && (self.options.pairs || layout.count.is_some())
        {
            return Ok(Pairing::TwoByTwo);
        }
        if self.options.starts && roles[0] == Some(Role::Start) {
            return Ok(Pairing::Starts);
        }
        let third = if second.is_some() { peek(&layout.lines, &mut feed)? } else { None };
        if roles[0] == Some(Role::Goal) && third.is_some() && role(&third) == roles[1] {
            (layout.goal, layout.body) = (Some(first.boards[0].board), after.place);
            return Ok(Pairing::Starts);
        }
        match (second, third) {
            (second, None) if preamble.fault.is_none() || second.is_none() => Ok(Pairing::TwoByTwo),
            _ if roles[0] == Some(Role::Goal) => Ok(Pairing::TwoByTwo),
            // What passed for the grids' side may count their pairs.
            _ if preamble.number.is_some() => {
                layout.count = preamble.number;
                Ok(Pairing::TwoByTwo)
            }
            (Some(Err(error)), _) | (_, Some(Err(error))) if !self.options.keep_going => {
                Err(Stop::Fatal(error))
            }
            _ => Err(Stop::Fatal(starts_or_pairs().below(first.lines))),
        }
    }

    /// The input has ended without a good board.
    pub(super) fn no_board(&self, preamble: Preamble) -> Result<Option<Draft>, Stop> {
        let error = match preamble {
            Preamble { fault: Some(_), body, framing, .. } => {
                let pairing = match (self.options.has_goal(), self.options.pairs) {
                    (true, _) => Pairing::Starts,
                    (false, true) => Pairing::TwoByTwo,
                    (false, false) => Pairing::OnOneLine,
                };
                let (lines, form) = (
                    self.lines(self.size_at_a_loss(), framing)?,
                    Form::Text { pairing, goal_first: false },
                );
                let layout = Layout { lines, form, goal: None, count: None, body };
                return Ok(Some(Draft {
                    layout,
                    has_own_goals: pairing != Pairing::Starts,
                    seen: body,
                }));
            }
            Preamble { number: Some((count @ 1.., lines)), .. } => {
                Error::input(format!("there is no board, only the number {count}")).below(lines)
            }
            Preamble { number: None, title: Some((title, lines)), .. }
                if !is_empty_json(&title) =>
            {
                Error::input("there is no board in this text").showing(&title).below(lines)
            }
            _ => return Ok(None),
        };
        Err(Stop::Fatal(error))
    }
}

fn is_empty_json(text: &str) -> bool {
    text.split_whitespace().collect::<String>() == "[]"
}

/// The next boards, good or bad, unless the input ends.
type Ahead = Option<Result<Group, Error>>;

fn peek(lines: &Lines, feed: &mut Feed<'_>) -> Result<Ahead, Stop> {
    match lines.group(feed, false) {
        Ok(group) => Ok(group.map(Ok)),
        Err(Stop::Bad(error)) => Ok(Some(Err(error))),
        Err(stop) => Err(stop),
    }
}

fn role(next: &Ahead) -> Option<Role> {
    next.as_ref()?.as_ref().ok()?.boards[0].role
}

pub(super) fn starts_or_pairs() -> Error {
    Error::input(
        "the boards stand alone: say --goal GOAL if they are all starts, or --pairs if they go two by two",
    )
}
