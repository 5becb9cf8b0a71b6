//! Finds the first board of free text, its size, and how boards pair up.

use super::{Draft, Settler};
use crate::error::{Error, excerpt};
use crate::input::feed::{Feed, Place, Stop};
use crate::input::layout::{Form, Layout, Pairing};
use crate::input::lines::{Framing, Group, Lines, Piece};
use crate::input::names::{self, Role};
use crate::input::{boards, options, sizing, tokens};
use crate::puzzle::Size;

/// What stands before the first good board.
pub(super) struct Preamble {
    /// Where the records begin: at the label over the first board, if it has one.
    body: Place,
    label: Option<Role>,
    goal_first: bool,
    /// A leading number, and the lines before it.
    number: Option<(u64, u64)>,
    /// Leading rows and columns.
    size: Option<Size>,
    /// The first bad record, if reading is to go on past it.
    fault: Option<Error>,
    /// The first line that isn't empty, and the lines before it.
    title: Option<(String, u64)>,
}

impl Preamble {
    pub(super) fn new(body: Place) -> Self {
        Self {
            body,
            label: None,
            goal_first: false,
            number: None,
            size: None,
            fault: None,
            title: None,
        }
    }

    pub(super) fn first_fault(self) -> Option<Error> {
        self.fault
    }

    fn pass(&mut self, feed: &Feed<'_>) {
        if self.label.is_none() && self.fault.is_none() {
            self.body = feed.place;
        }
    }
}

impl Settler<'_> {
    /// Settles the layout if the first board is next. Otherwise the feed passes a line.
    pub(super) fn free_text(
        &self,
        feed: &mut Feed<'_>,
        framing: Framing,
        preamble: &mut Preamble,
    ) -> Result<Option<Draft>, Stop> {
        let (here, known) = (*feed, self.size.or(preamble.size));
        let usual = Lines {
            framing,
            ..self
                .lines(known.unwrap_or(self.size_at_a_loss()), framing)
                .or_else(|error| self.any_lines(known).ok_or(error))?
        };
        let Some((text, before)) = usual.next_text(feed)? else { return Ok(None) };
        let words = tokens::split(&text).words;
        if text.contains(|c: char| c.is_ascii_digit()) {
            if let Some((lines, group, after)) = self.first_group(here, framing, known)? {
                let is_a_title = known.is_none()
                    && lines.spec.size.cells() == 4
                    && !group.is_grid
                    && self.is_no_2x2(&group, after)?;
                if !is_a_title {
                    return self.draft(lines, group, after, preamble).map(Some);
                }
            }
            if framing == Framing::Lines
                && preamble.fault.is_none()
                && self.leading_numbers(&text, before, preamble, *feed)?
            {
                preamble.pass(feed);
                return Ok(None);
            }
        }
        *feed = here;
        match usual.piece(feed) {
            Ok(Piece::Label(role)) => preamble.label = Some(role),
            Ok(Piece::Empty | Piece::End) => return Ok(preamble.pass(feed)).map(|()| None),
            Ok(Piece::Title | Piece::Boards(_)) => {
                preamble.goal_first |= names::put_goal_first(&words)
            }
            Err(Stop::Bad(error) | Stop::Fatal(error)) => {
                let error = if known.is_some() {
                    error
                } else {
                    self.fault_at_likely_size(here, usual)?.unwrap_or(error)
                };
                if !self.options.keep_going {
                    return Err(Stop::Fatal(error));
                }
                preamble.fault.get_or_insert(error);
            }
            Err(Stop::More) => return Err(Stop::More),
        }
        preamble.title.get_or_insert((text, before));
        preamble.pass(feed);
        Ok(None)
    }

    /// A way to read lines, where `--blank` rules out 3x3.
    fn any_lines(&self, known: Option<Size>) -> Option<Lines> {
        sizing::candidates(known).find_map(|size| self.lines(size, Framing::Lines).ok())
    }

    /// The boards that begin here at some size, and the feed after them.
    fn first_group<'a>(
        &self,
        here: Feed<'a>,
        framing: Framing,
        known: Option<Size>,
    ) -> Result<Option<(Lines, Group, Feed<'a>)>, Stop> {
        let mut found = Vec::new();
        for lines in sizing::candidates(known).filter_map(|size| self.lines(size, framing).ok()) {
            let mut after = here;
            let is_whole_line = found.iter().any(|(lines, group, _): &(Lines, Group, _)| {
                !group.is_grid && lines.spec.size.cells() > 6
            });
            match lines.piece(&mut after) {
                Ok(Piece::Boards(group)) => found.push((lines, group, after)),
                Err(Stop::More) if !is_whole_line => return Err(Stop::More),
                _ => {}
            }
        }
        let Some((_, group, _)) = found.first() else { return Ok(None) };
        let sizes: Vec<_> = found.iter().map(|(lines, ..)| lines.spec.size).collect();
        let size = sizing::choose(&sizes, &group.text)
            .map_err(|error| Stop::Fatal(error.below(group.lines)))?;
        let (lines, group, after) = found
            .into_iter()
            .find(|(lines, ..)| Some(lines.spec.size) == size)
            .expect("it was chosen from these");
        // The top of a larger grid is no board.
        let goes_on = |row: String| {
            let numbers = tokens::split(&row)
                .cells
                .into_iter()
                .filter(|token| token.text.len() <= 2)
                .filter_map(|token| boards::number(token.text));
            row.trim().len() > 2 && numbers.max() > Some(lines.spec.size.cells() as i64)
        };
        if known.is_none() && group.is_grid && lines.row_ahead(after)?.is_some_and(goes_on) {
            return Ok(None);
        }
        Ok(Some((lines, group, after)))
    }

    /// `CS 2301` and a count of `1230` would both pass for a 2x2 board.
    fn is_no_2x2(&self, group: &Group, after: Feed<'_>) -> Result<bool, Stop> {
        if !tokens::split(&group.text).words.is_empty() {
            return Ok(group.boards[0].role.is_none());
        }
        let is_number = group.text.trim().parse::<u64>().is_ok();
        Ok(is_number
            && matches!(
                self.lines(Size::THREE_BY_THREE, Framing::Lines)
                    .map(|lines| lines.group(&mut { after }, false)),
                Ok(Ok(Some(_)))
            ))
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
        let numbers: Option<Vec<u64>> =
            text.split_whitespace().map(|number| number.parse().ok()).collect();
        let follows_a_board = |size| {
            Ok::<_, Stop>(match self.lines(size, Framing::Lines)?.group(&mut { after }, false) {
                Err(Stop::More) => return Err(Stop::More),
                result => matches!(result, Ok(Some(_))),
            })
        };
        match numbers.as_deref() {
            _ if preamble.label.is_some()
                || boards::look_like_a_board(&tokens::split(text).cells, Size::THREE_BY_THREE) =>
            {
                return Ok(false);
            }
            Some(&[number]) if preamble.number.is_none() => {
                preamble.number = Some((number, before))
            }
            Some(&[rows, cols]) if preamble.size.is_none() => {
                match Size::new(rows as usize, cols as usize) {
                    Ok(size)
                        if follows_a_board(size)?
                            && self.size.is_none_or(|known| known == size) =>
                    {
                        preamble.size = Some(size)
                    }
                    Err(error) if rows.min(cols) > 2 => {
                        return Err(Stop::Fatal(error.below(before)));
                    }
                    _ => return Ok(false),
                }
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// The error of a first board that reads at no size, told for the size it seems to have.
    fn fault_at_likely_size(&self, here: Feed<'_>, usual: Lines) -> Result<Option<Error>, Stop> {
        let (mut feed, mut rows) = (here, Vec::new());
        while let Ok(Some((text, _))) = usual.next_text(&mut feed) {
            let cells = tokens::split(&text).cells;
            let is_whole =
                boards::look_like_a_board(&cells, Size::THREE_BY_THREE) && cells.len() != 6;
            if text.trim().is_empty() || rows.len() == 12 || is_whole && !rows.is_empty() {
                break;
            }
            rows.push(text);
            if is_whole {
                break;
            }
        }
        let size = match sizing::likely(&rows.join("\n")) {
            Ok(size) => size,
            Err(error) => return Ok(Some(error.below(here.place.lines))),
        };
        Ok(match self.lines(size, usual.framing)?.piece(&mut { here }) {
            Err(Stop::Bad(error) | Stop::Fatal(error)) => Some(error),
            _ => None,
        })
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
        first.boards[0].role = first.boards[0].role.or(preamble.label);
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
        let mut feed = after;
        let second = peek(&layout.lines, &mut feed)?;
        let roles = [first.boards[0].role, role(&second)];
        let is_pair = |next: &Ahead| matches!(next, Some(Ok(group)) if group.boards.len() == 2);
        if self.options.keep_going && !self.options.pairs && is_pair(&second) {
            return Ok(Pairing::OnOneLine);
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
        let third = if second.is_some() { peek(&layout.lines, &mut feed)? } else { None };
        if roles[0] == Some(Role::Goal) && third.is_some() && role(&third) != Some(Role::Goal) {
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
            _ => {
                let cause = "more than two boards stand alone: say --goal GOAL if they are all starts, or --pairs if they go two by two";
                Err(Stop::Fatal(Error::input(cause).below(first.lines)))
            }
        }
    }

    /// The input has ended without a good board.
    pub(super) fn no_board(&self, preamble: Preamble) -> Result<Option<Draft>, Stop> {
        let error = match preamble {
            Preamble { fault: Some(_), body, .. } => {
                let pairing = match (self.options.has_goal(), self.options.pairs) {
                    (true, _) => Pairing::Starts,
                    (false, true) => Pairing::TwoByTwo,
                    (false, false) => Pairing::OnOneLine,
                };
                let (lines, form) = (
                    self.lines(self.size_at_a_loss(), Framing::Lines)?,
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
