//! Finds how the boards of free text make records, from the first few.

use super::draft::{Draft, MOST_FAULTS};
use crate::error::{Error, Result, excerpt};
use crate::input::board::names::Role;
use crate::input::free_text::{FreeText, Grids, Group, Groups, Lead, Pairing};
use crate::input::layout::{Count, Form, Layout};
use crate::input::options::ReadOptions;
use crate::input::record;
use crate::input::text::{Feed, Source, Stop};

/// The next boards, good or bad, unless the input ends.
type Ahead = Option<Result<Group>>;

fn peek(groups: Groups, feed: &mut Feed<'_>) -> Result<Ahead, Stop> {
    feed.commit();
    match groups.next(feed, false) {
        Ok(group) => Ok(group.map(Ok)),
        Err(Stop::Bad(error)) => Ok(Some(Err(error))),
        Err(stop) => Err(stop),
    }
}

fn role(next: &Ahead) -> Option<Role> {
    next.as_ref()?.as_ref().ok()?.boards.0.role
}

/// The feed is where the records begin. `number` stood before that.
pub(super) fn draft(
    mut feed: Feed<'_>,
    groups: Groups,
    number: Option<Count>,
    options: &ReadOptions,
) -> Result<Draft, Stop> {
    let (body, mut faults) = (feed.place, 0);
    let first = loop {
        match peek(groups, &mut feed)? {
            Some(Ok(group)) => break Some(group),
            Some(Err(error)) if !options.keep_going => return Err(error.into()),
            Some(Err(_)) if faults < MOST_FAULTS => faults += 1,
            _ => break None,
        }
    };
    let order = first.as_ref().and_then(|first| first.header).unwrap_or(Role::Start);
    let mut text = FreeText { groups, pairing: Pairing::Starts, first: order };
    let mut draft = Draft {
        layout: Layout::new(Form::Text(text), body),
        spec: groups.spec,
        has_own_goals: false,
        notes: Vec::new(),
    };
    text.pairing = match first {
        Some(first) => Pairer { groups, options, has_faults: faults > 0, number }
            .pairing(&first, feed, &mut draft)?,
        None if options.has_goal() || options.starts => Pairing::Starts,
        None if options.pairs => Pairing::TwoByTwo,
        None => Pairing::OnOneLine,
    };
    (draft.layout.form, draft.has_own_goals) = (Form::Text(text), text.pairing != Pairing::Starts);
    Ok(draft)
}

struct Pairer<'a> {
    groups: Groups,
    options: &'a ReadOptions,
    /// Whether bad records came before the first good one.
    has_faults: bool,
    number: Option<Count>,
}

impl Pairer<'_> {
    fn pairing(
        &self,
        first: &Group,
        mut after: Feed<'_>,
        draft: &mut Draft,
    ) -> Result<Pairing, Stop> {
        let (options, size) = (self.options, draft.size());
        let fatal = |error: Error| Err(Stop::Fatal(error.showing(&first.text).below(first.lines)));
        if let Some(name) = options.start_column.as_ref().or(options.goal_column.as_ref()) {
            return fatal(Error::input(format!(
                "no header over this board has a column {}",
                excerpt(name)
            )));
        }
        if let Some(count) = self.number {
            if count.records == 0 {
                let cause = "this line announces 0 records, but boards follow: remove it, and give --goal if they are starts";
                return Err(Error::input(cause).below(count.lines).into());
            }
            // Over a grid it is the side. Over spaced cells it may be.
            let is_side = [size.rows(), size.cols()] == [count.records as usize; 2];
            let may_be_side = is_side && first.text.split([' ', ',', '\t']).count() >= size.cells();
            draft.layout.count =
                (!(is_side && first.is_grid)).then_some(Count { may_be_side, ..count });
        }
        let numbering: Vec<_> = (0..size.cells()).map(|cell| cell.to_string()).collect();
        if first.lines == 0 && first.text == numbering.join(",") {
            draft.notes.push(
                "line 1 is read as a board; if it is a header from pandas, save with header=False"
                    .into(),
            );
        }
        if self.groups.lead == Lead::Side {
            draft.notes.push(format!(
                "the {} that begins a line is read as the side of its boards",
                size.cols()
            ));
        }
        let is_labelled_start = first.boards.0.role == Some(Role::Start);
        match (first.boards.1, options.has_goal()) {
            (Some(_), true) => fatal(record::two_goals()),
            (Some(_), false) => Ok(Pairing::OnOneLine),
            (None, true)
                if is_labelled_start
                    && role(&peek(self.groups, &mut after)?) == Some(Role::Goal) =>
            {
                fatal(record::two_goals())
            }
            (None, true) => Ok(Pairing::Starts),
            (None, false) if options.starts && !options.pairs && first.boards.0.role.is_none() => {
                Ok(Pairing::Starts)
            }
            (None, false) => self.of_lone_boards(first, after, draft),
        }
    }

    fn of_lone_boards(
        &self,
        first: &Group,
        after: Feed<'_>,
        draft: &mut Draft,
    ) -> Result<Pairing, Stop> {
        let (options, layout, mut feed) = (self.options, &mut draft.layout, after);
        let second = peek(self.groups, &mut feed)?;
        let roles = [first.boards.0.role, role(&second)];
        let is_pair = matches!(&second, Some(Ok(group)) if group.boards.1.is_some());
        let is_told = options.pairs || layout.count.is_some();
        match roles {
            // The first record has lost a board.
            _ if is_pair && options.keep_going && !options.pairs => return Ok(Pairing::OnOneLine),
            [Some(_), _] if self.has_faults => return Ok(Pairing::TwoByTwo),
            _ if second.is_none() && !self.has_faults => return Ok(Pairing::Starts),
            [_, Some(Role::Goal)] => return Ok(Pairing::TwoByTwo),
            [None | Some(Role::Start), _] if is_told => return Ok(Pairing::TwoByTwo),
            _ if is_pair => return Ok(Pairing::TwoByTwo),
            [Some(Role::Start), _] if options.starts => return Ok(Pairing::Starts),
            _ => {}
        }
        let third = if second.is_some() { peek(self.groups, &mut feed)? } else { None };
        let is_in_a_wrapper =
            matches!(self.groups.grids, Grids::Json(members) if members.depth > 1);
        match (second, third) {
            (_, third @ Some(_)) if roles[0] == Some(Role::Goal) && role(&third) == roles[1] => {
                (layout.goal, layout.body) = (Some(first.boards.0.board), after.place);
                Ok(Pairing::Starts)
            }
            _ if roles[0] == Some(Role::Goal) => Ok(Pairing::TwoByTwo),
            (second, None) if !is_in_a_wrapper && (!self.has_faults || second.is_none()) => {
                if roles == [None; 2] && first.header.is_none() {
                    let note = "the two boards are read as a start and its goal; if both are starts, give --goal";
                    draft.notes.push(note.into());
                }
                Ok(Pairing::TwoByTwo)
            }
            // What passed for the grids' side may count their pairs.
            _ if self.number.is_some() => {
                layout.count = self.number;
                Ok(Pairing::TwoByTwo)
            }
            (Some(Err(error)), _) | (_, Some(Err(error))) if !options.keep_going => {
                Err(error.into())
            }
            _ => {
                let cause = "the boards stand alone: say --goal GOAL if they are all starts, or --pairs if they go two by two";
                Err(Error::input(cause).below(first.lines).into())
            }
        }
    }
}

/// Under a count of N, reads on to board N + 1. Until then, the count could be one of starts.
pub(super) fn check_count_is_of_pairs(source: &mut Source<'_>, layout: &Layout) -> Result<()> {
    let (Form::Text(FreeText { groups, pairing: Pairing::TwoByTwo, .. }), Some(count)) =
        (&layout.form, layout.count)
    else {
        return Ok(());
    };
    let (mut boards, records) = (0, count.records);
    source.look_ahead(layout.body, |feed| {
        let found = groups.next(feed, true);
        if let Ok(Some(_)) | Err(Stop::Bad(_)) = found {
            boards += 1;
            feed.commit();
        }
        match found {
            Err(Stop::Bad(_)) => Ok(boards > records),
            found => Ok(found?.is_none() || boards > records),
        }
    })?;
    let cause = match boards {
        _ if boards > records => return Ok(()),
        _ if boards == records => {
            format!(
                "this line counts {records} boards, so they seem to be starts: name their goal with --goal"
            )
        }
        2 if count.may_be_side => return Ok(()),
        _ => format!("this line announces {records} records, but only {boards} boards follow"),
    };
    Err(Error::input(cause).below(count.lines))
}
