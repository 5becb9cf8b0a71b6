//! Finds how the boards of free text make records, from the first few.

use super::first_record::first_good;
use super::{header, titles};
use crate::error::{Error, Result, excerpt};
use crate::input::board::{Role, by_hints};
use crate::input::free_text::{FreeText, Grids, Group, Groups, Lead, Pairing};
use crate::input::layout::{Count, Form, Layout};
use crate::input::options::ReadOptions;
use crate::input::record;
use crate::input::text::{Feed, Place, Scan, Source, Stop};
use crate::remedy::Remedy;

/// The next boards, good or bad, unless the input ends.
type Ahead = Option<Result<Group>>;

fn peek(groups: &Groups, feed: &mut Feed<'_>) -> Scan<Ahead> {
    match groups.next(feed, false) {
        Err(Stop::Bad(error)) => Ok(Some(Err(error))),
        group => Ok(group?.map(Ok)),
    }
}

fn role(next: &Ahead) -> Option<Role> {
    next.as_ref()?.as_ref().ok()?.boards.0.role
}

/// The feed is where the records begin. `number` stood before that, at its place.
pub(super) fn layout(
    feed: Feed<'_>,
    mut groups: Groups,
    number: Option<(u64, Place)>,
    options: &ReadOptions,
) -> Scan<Layout> {
    groups.intervals.has_goal = options.has_goal();
    let mut layout = by_first_boards(feed, &groups, number, options)?;
    titles::settle(&mut layout, feed);
    Ok(layout)
}

fn by_first_boards(
    mut feed: Feed<'_>,
    groups: &Groups,
    number: Option<(u64, Place)>,
    options: &ReadOptions,
) -> Scan<Layout> {
    let (body, size) = (feed.place, groups.spec.usual_size());
    let first = first_good(&mut feed, options, |feed| groups.next(feed, false))?;
    let order = first.as_ref().and_then(|first| first.header).unwrap_or(Role::Start);
    let are_starts = options.has_goal() || options.starts && !options.pairs;
    let is_bare = first.as_ref().is_some_and(|first| first.boards.0.role.is_none());
    let form = |pairing| {
        let may_be_pairs = pairing == Pairing::Starts && !options.has_goal() && is_bare;
        Form::Text(FreeText { groups: groups.clone(), pairing, first: order, may_be_pairs })
    };
    let Some(first) = first else {
        let pairs = if options.pairs { Pairing::TwoByTwo } else { Pairing::OnOneLine };
        return Ok(Layout::new(form(if are_starts { Pairing::Starts } else { pairs }), body));
    };
    let fault = |error: Error| Err(first.blame(error).into());
    if let Some(name) = options.start_column.as_ref().or(options.goal_column.as_ref()) {
        let cause = format!("no header over this board has a column {}", excerpt(name));
        return fault(Error::input(cause));
    }
    let mut layout = Layout::new(form(Pairing::Starts), body);
    if let Some((0, place)) = number {
        let cause = "this line announces 0 records, but boards follow: remove it, and give ";
        return Err(Error::input(cause)
            .remedy(Remedy::Goal, " if they are starts")
            .below(place.lines)
            .into());
    }
    // A number that equals the side is the side over a grid, and may be it over spaced cells.
    let is_side =
        number.is_some_and(|(number, _)| [size.rows(), size.cols()] == [number as usize; 2]);
    let may_be_side = is_side && first.text.split([' ', ',', '\t']).count() >= size.cells();
    let count = number.map(|(records, at)| Count { records, lines: at.lines, may_be_side });
    layout.count = count.filter(|_| !(is_side && first.is_grid));

    if !first.is_grid && header::numbers_columns(&first.text, size.cells()) {
        let line = first.lines + 1;
        layout.note(&format!(
            "line {line} is read as a board; if it is a header, remove it (in pandas, header=False)"
        ));
    }
    if let Lead::Side | Lead::Serial = groups.lead {
        let what = if groups.lead == Lead::Side { "the side of its boards" } else { "its id" };
        layout.note(&format!("the number that begins each line is read as {what}"));
    }
    layout.form = form(match first.boards.1 {
        _ if options.has_goal() && has_goal(&first, groups, feed)? => {
            return fault(record::two_goals());
        }
        Some(_) => Pairing::OnOneLine,
        _ if options.has_goal() || are_starts && is_bare && first.boards.0.hint.is_none() => {
            Pairing::Starts
        }
        _ => lone_boards(&first, feed, groups, count, options, &mut layout)?,
    });
    Ok(layout)
}

/// Whether the first boards are a pair, or a labelled start with a labelled goal after it.
fn has_goal(first: &Group, groups: &Groups, mut after: Feed<'_>) -> Scan<bool> {
    let is_start = first.boards.0.role == Some(Role::Start);
    Ok(first.boards.1.is_some() || is_start && role(&peek(groups, &mut after)?) == Some(Role::Goal))
}

/// How boards that stand alone make records, with no goal given.
fn lone_boards(
    first: &Group,
    after: Feed<'_>,
    groups: &Groups,
    count: Option<Count>,
    options: &ReadOptions,
    layout: &mut Layout,
) -> Scan<Pairing> {
    let (mut feed, has_faults) = (after, after.mark.at > layout.body.at);
    let second = peek(groups, &mut feed)?;
    let roles = [first.boards.0.role, role(&second)];
    let is_pair = matches!(&second, Some(Ok(group)) if group.boards.1.is_some());
    // One hint orders two boards, but it takes two to show that they are a pair.
    let is_hinted = matches!(&second, Some(Ok(Group { boards: (next, None), .. }))
        if first.boards.0.hint.and(next.hint).and(by_hints(&first.boards.0, next)).is_some());
    let is_told = (options.pairs || layout.count.is_some()) && roles[0] != Some(Role::Goal);
    match roles {
        // The first record has lost a board.
        _ if is_pair && options.keep_going && !options.pairs => return Ok(Pairing::OnOneLine),
        [Some(_), _] if has_faults => return Ok(Pairing::TwoByTwo),
        _ if second.is_none() && !has_faults => return Ok(Pairing::Starts),
        [_, next] if is_pair || is_told || next == Some(Role::Goal) => {
            return Ok(Pairing::TwoByTwo);
        }
        [Some(Role::Start), _] if options.starts => return Ok(Pairing::Starts),
        [None, _] if options.starts && !is_hinted => return Ok(Pairing::Starts),
        _ => {}
    }
    let third = if second.is_some() { peek(groups, &mut feed)? } else { None };
    let is_named_list = matches!(&groups.grids, Grids::Json(members) if members.depth > 1);
    match (second, third) {
        (_, third @ Some(_)) if roles[0] == Some(Role::Goal) && role(&third) == roles[1] => {
            (layout.goal, layout.body) = (Some(first.boards.0.board), after.place);
            return Ok(Pairing::Starts);
        }
        _ if roles[0] == Some(Role::Goal) => {}
        (_, Some(_)) if options.starts => return Ok(Pairing::Starts),
        (second, None) if !is_named_list && (!has_faults || second.is_none()) => {
            if roles[1].or(first.header).is_none() && !is_hinted {
                layout.note("the two boards are read as a start and a goal; if both are starts, give --goal");
            }
        }
        // What passed for the grids' side may count their pairs.
        _ if count.is_some() => layout.count = count,
        (Some(Err(error)), _) | (_, Some(Err(error))) if !options.keep_going => Err(error)?,
        _ => {
            let error = Error::input("the boards stand alone: give ")
                .remedy(Remedy::Goal, " if they are all starts, or ")
                .remedy(Remedy::Pairs, " if they go two by two");
            return Err(error.below(first.lines).into());
        }
    }
    Ok(Pairing::TwoByTwo)
}

/// Under a count of N, reads on to board N + 1. Until then, the count could be one of starts.
pub(super) fn check_count_is_of_pairs(source: &mut Source<'_>, layout: &Layout) -> Result<()> {
    let (Form::Text(text), Some(count)) = (&layout.form, layout.count) else { return Ok(()) };
    let (mut boards, records) = (0, count.records);
    if text.pairing != Pairing::TwoByTwo {
        return Ok(());
    }
    source.look_ahead(layout.body, |feed| {
        match text.groups.next(feed, true) {
            Ok(Some(_)) | Err(Stop::Bad(_)) => boards += 1,
            end => return end.map(|_| true),
        }
        feed.commit();
        Ok(boards > records)
    })?;
    let error = if boards == records {
        let cause = format!("this line counts {records} boards, so they are starts");
        Error::input(cause + ": name their goal with ").remedy(Remedy::Goal, "")
    } else if boards < records && !(boards == 2 && count.may_be_side) {
        Error::input(format!(
            "this line announces {records} records, but only {boards} boards follow"
        ))
    } else {
        return Ok(());
    };
    Err(error.below(count.lines))
}
