//! Finds the records in JSON, which is a tree: they are its lines, its values one after another, or
//! the members of one array or object within it.

use super::draft::{Draft, MOST_FAULTS};
use super::pairing;
use crate::error::{Error, Result};
use crate::input::board::names::{self, Role};
use crate::input::board::{Reading, Spec};
use crate::input::free_text::{Grids, Groups};
use crate::input::json::{self, Next, Object};
use crate::input::layout::{Form, Layout};
use crate::input::members::{Member, Members, is_mere_number};
use crate::input::options::ReadOptions;
use crate::input::table::Table;
use crate::input::text::{Feed, LIMIT, Source, Stop};
use crate::input::{columns, record, skip};

/// Boards are looked for this many objects deep. A flag may name one that lies deeper.
const DEEPEST: u8 = 4;
/// A longer key is some text, and is not worth repeating in the path of each value under it.
const LONGEST_PATH: usize = 200;

pub(super) fn sniff(
    feed: Feed<'_>,
    spec: Spec,
    options: &ReadOptions,
) -> Result<Option<Draft>, Stop> {
    let (tree, mut inside) = (Tree { spec, options }, feed);
    let first = feed.window().iter().copied().find(|byte| !b" \t".contains(byte));
    if matches!(first, Some(b'[' | b'{')) {
        json::peek(&mut inside)?;
    }
    let value = inside;
    match first {
        Some(b'[') => tree.array(value),
        Some(b'{')
            if {
                json::enter(&mut inside);
                json::peek(&mut inside)? == Some(b'"')
            } =>
        {
            tree.object(value).map(Some)
        }
        // The first of some JSON Lines may be damaged or missing.
        _ => {
            let (mut after, line) = (feed, { feed }.line()?.unwrap_or_default());
            let is_damaged = line.trim_end().ends_with('}')
                && line.contains("\":")
                && skip::commented(&line).is_none();
            let is_first =
                (is_damaged || skip::is_missing_value(&line)) && is_one_of_lines(&mut after)?;
            is_first.then(|| tree.objects(feed, None)).transpose()
        }
    }
}

/// Whether the line after this one begins an object, as in JSON Lines.
fn is_one_of_lines(feed: &mut Feed<'_>) -> Result<bool, Stop> {
    match feed.line() {
        Ok(Some(line)) if !line.trim_end().ends_with('[') => {
            Ok(feed.line()?.is_some_and(|next| next.starts_with('{')))
        }
        Err(Stop::More) => Err(Stop::More),
        _ => Ok(false),
    }
}

/// The value that begins here, unless it is cut off or too long.
fn whole_value(feed: &mut Feed<'_>) -> Result<Option<String>, Stop> {
    match json::take_value(feed) {
        Err(Stop::More) => Err(Stop::More),
        value => Ok(value.ok().map(String::from)),
    }
}

/// The paths and the texts of an object's values, with those of the objects within it.
fn leaves(object: &Object, parent: &str, depth: u8, found: &mut (Vec<String>, Vec<String>)) {
    for (key, value) in object.members() {
        let path = format!("{parent}{}", json::value_text(key));
        match (depth < DEEPEST
            && path.len() < LONGEST_PATH
            && found.0.len() < columns::MOST_COLUMNS)
            .then(|| Object::of(value))
        {
            Some(Some(inner)) if inner.members.len() < 100 => {
                leaves(&inner, &format!("{path}."), depth + 1, found)
            }
            _ => found.extend([(path, json::board_text(value).into())]),
        }
    }
}

#[derive(Clone, Copy)]
struct Tree<'a> {
    spec: Spec,
    options: &'a ReadOptions,
}

impl Tree<'_> {
    /// The number of boards in an element of an array, unless it is no more than a row.
    fn boards_in(self, element: &str) -> Option<usize> {
        let reading = Reading::of(&json::board_text(element), Spec { size: None, ..self.spec });
        let row = reading.row();
        let has_size = self.spec.size.is_some_and(|size| size.cells() == row.width);
        let is_long =
            row.width > 6 && (reading.is_like_a_board() || !row.is_packed && !reading.has_words);
        let shows_rows = row.shows_rows && (reading.boards_size().is_some() || !reading.has_words);
        (is_long || shows_rows || has_size && !reading.has_words)
            .then(|| if matches!(reading.boards(), Ok((_, Some(_)))) { 2 } else { 1 })
    }

    /// An array of objects or of boards. Any other reads well as lines of text.
    fn array(self, outside: Feed<'_>) -> Result<Option<Draft>, Stop> {
        let (mut feed, members) = (outside, Members { depth: 1, goal: None });
        json::enter(&mut feed);
        let (first, opens_alone) = (json::peek(&mut feed)?, feed.place.lines > outside.place.lines);
        let mut object = feed;
        object.skip(usize::from(first == Some(b'{')), 0);
        if first == Some(b'{') && json::peek(&mut object)? == Some(b'"') {
            return self.objects(outside, Some(members)).map(Some);
        }
        let (mut boards, mut others) = (0, 0);
        while boards <= 2 && others <= 2 && !matches!(json::peek(&mut feed)?, None | Some(b']')) {
            let element = match json::take_value(&mut feed) {
                Err(Stop::Fatal(_)) if !feed.window().starts_with(b"[[[[") => return Ok(None),
                element => element?,
            };
            match self.boards_in(&element) {
                Some(2) => boards = 3,
                Some(_) => boards += 1,
                None if skip::is_missing_value(&element)
                    && element != "None"
                    && boards + others > 0
                    || element == "null" && opens_alone && false =>
                {
                    boards += 1
                }
                // One board, with a line for each row or cell.
                None if boards == 0 && opens_alone => {
                    return self.boards(outside, Members { depth: 0, goal: None }).map(Some);
                }
                None if boards == 0 => return Ok(None),
                None => others += 1,
            }
        }
        let is_a_list = boards > 2
            || boards == 2 && (self.options.has_goal() || self.options.starts)
            || boards > 0 && feed.place.lines > outside.place.lines
            || first == Some(b']');
        is_a_list.then(|| self.boards(outside, members)).transpose()
    }

    /// A record, or an object that has the records within it.
    fn object(self, feed: Feed<'_>) -> Result<Draft, Stop> {
        let mut after = feed;
        let whole = whole_value(&mut after)?;
        let object = whole.as_deref().and_then(Object::of);
        if object.is_none() && is_one_of_lines(&mut { feed })? {
            return self.objects(feed, None);
        }
        let starts = object.as_ref().map(|object| self.starts(object)).unwrap_or_default();
        let is_named = |path: &String| {
            !path.contains('.') && names::role(&[path]).is_some()
                || names::rank(path).is_some() && !path.contains(char::is_numeric)
        };
        let is_given = self.options.start_column.as_ref().zip(object.as_ref()).is_some_and(
            |(path, object)| matches!(object.at(path), Ok(Some(value)) if !self.is_list(&value)),
        );
        let mut outside = Vec::new();
        if !is_given
            && !starts.iter().any(is_named)
            && let Some(inside) = self.container(feed, starts.is_empty(), &mut outside)?
        {
            return self.wrapped(inside, &outside);
        }
        json::take_value(&mut { feed })?;
        let is_a_line = after.place.lines == feed.place.lines
            && !{ after }
                .line()?
                .unwrap_or_default()
                .trim_start_matches([' ', ','])
                .starts_with('{');
        self.objects(feed, (!is_a_line).then_some(Members { depth: 0, goal: None }))
    }

    fn is_a_board(self, text: &str) -> bool {
        let reading = Reading::of(text, Spec { size: None, ..self.spec });
        let is_mistyped = reading.has_one_slip()
            || reading.is_like_a_board() && !reading.has_words && text.starts_with('[');
        !is_mere_number(text, self.spec)
            && !self.is_list(text)
            && (reading.boards_size().is_some() || is_mistyped)
    }

    /// The paths in an object that hold a board and are no goal's.
    fn starts(self, object: &Object) -> Vec<String> {
        let mut found = Default::default();
        leaves(object, "", 0, &mut found);
        let is_goal =
            |path: &str| path.split('.').any(|key| names::role(&[key]) == Some(Role::Goal));
        let starts = found
            .0
            .into_iter()
            .zip(found.1)
            .filter(|(path, value)| !is_goal(path) && self.is_a_board(value));
        starts.map(|(path, _)| path).collect()
    }

    /// Whether a text begins an array of boards, or of objects that hold them.
    fn is_list(self, text: &str) -> bool {
        text.starts_with('[')
            && matches!(
                self.begins_a_list(Feed::new(text.as_bytes(), Default::default(), true)),
                Ok(true)
            )
    }

    fn begins_a_list(self, mut feed: Feed<'_>) -> Result<bool, Stop> {
        json::enter(&mut feed);
        json::peek(&mut feed)?;
        let Some(first) = whole_value(&mut feed)? else { return Ok(false) };
        Ok(match Object::of(&first) {
            Some(object) => self.has_columns(&object),
            None => self.boards_in(&first).is_some(),
        })
    }

    fn has_columns(self, object: &Object) -> bool {
        !matches!(self.choose(object), Ok(None))
    }

    /// The feed at the first record within the object that begins here: in a list, if `lists` count,
    /// or among members that are alike. The values before that go to `outside`.
    fn container<'a>(
        self,
        mut feed: Feed<'a>,
        lists: bool,
        outside: &mut Vec<Member<'a>>,
    ) -> Result<Option<Feed<'a>>, Stop> {
        json::enter(&mut feed);
        // The members in a row that have their boards at one path: that path, where they begin, and their number.
        let (known, mut run) = (outside.len(), None::<(String, Feed<'a>, usize)>);
        while feed.place.at <= LIMIT {
            let before = feed;
            let Next::Value(key) = json::next(&mut feed)? else { break };
            let (mut at_value, lines) = (feed, feed.place.lines);
            if lists && feed.rest().starts_with(b"[") && self.begins_a_list(feed)? {
                json::enter(&mut at_value);
                return Ok(Some(at_value));
            }
            let value = whole_value(&mut feed)?;
            let name = json::value_text(key.as_deref().unwrap_or_default()).into_owned();
            let path = value.as_deref().and_then(|value| match Object::of(value) {
                Some(object) => self.starts(&object).into_iter().next(),
                None => self.is_a_board(&json::board_text(value)).then(String::new),
            });
            let path =
                path.filter(|_| names::role(&[&name]).is_none() || name.contains(char::is_numeric));
            run = match (run, &path) {
                (Some((alike, first, count)), Some(path)) if alike == *path => {
                    Some((alike, first, count + 1))
                }
                (_, path) => path.clone().map(|path| (path, before, 1)),
            };
            // Two bare boards are more likely a start and its goal, unless they are numbered.
            if let Some((path, first, count)) = &run
                && *count >= if path.is_empty() && name.parse::<u64>().is_err() { 3 } else { 2 }
            {
                outside.truncate(outside.len() + 1 - count);
                return Ok(Some(*first));
            }
            let is_record = path.as_ref().is_some_and(|path| {
                names::rank(path).is_some() && !path.contains(char::is_numeric)
            });
            if at_value.rest().starts_with(b"{")
                && feed.place.depth < DEEPEST
                && !is_record
                && let Some(inside) = self.container(at_value, lists && path.is_none(), outside)?
            {
                return Ok(Some(inside));
            }
            let Some(value) = value else { break };
            outside.push(Member { key, value: value.into(), lines, is_record: false });
        }
        outside.truncate(known);
        Ok(None)
    }

    /// Records within an object, of which the values `outside` may give the goal.
    fn wrapped(self, inside: Feed<'_>, outside: &[Member<'_>]) -> Result<Draft, Stop> {
        let mut options = self.options.clone();
        for member in outside {
            match member.goal(self.spec)? {
                Some(_) if options.has_goal() => {
                    return Err(record::two_goals().below(member.lines).into());
                }
                Some(goal) => options = options.goal_text(goal),
                None => {}
            }
        }
        let place = |error: Error| error.or_below(inside.place.lines);
        let tree = Tree { spec: options.spec().map_err(place)?, options: &options };
        let (mut first, members) = (inside, Members { depth: inside.place.depth, goal: None });
        json::next(&mut first)?;
        let mut draft = match first.rest().starts_with(b"{") {
            true => tree.objects(inside, Some(members))?,
            false => tree.boards(inside, members)?,
        };
        if !self.options.has_goal() {
            draft.layout.goal = options.goal_of_size(draft.size()).map_err(place)?;
        }
        Ok(draft)
    }

    /// Members that are bare boards or pairs. The first that reads gives the size.
    fn boards(self, body: Feed<'_>, members: Members) -> Result<Draft, Stop> {
        let (mut feed, mut size) = (body, self.spec.size);
        for _ in 0..MOST_FAULTS {
            feed.commit();
            let Some(member) =
                size.is_none().then(|| members.next_value(&mut feed)).transpose()?.flatten()
            else {
                break;
            };
            let reading = Reading::of(&json::board_text(&member.value), self.spec);
            size = reading.size();
            if size.is_none()
                && (!self.options.keep_going
                    || reading.boards_size().is_some_and(|size| size.cells() != 8))
            {
                return Err(reading.fault().below(member.lines).into());
            }
        }
        let spec = self.spec.sized(size.unwrap_or(self.spec.usual_size()));
        pairing::draft(body, Groups::new(spec, Grids::Json(members)), None, self.options)
    }

    fn choose(self, object: &Object) -> Result<Option<Table>> {
        let mut found = Default::default();
        leaves(object, "", 0, &mut found);
        // A flag may name an object that is a board or a pair, or a value that lies deeper.
        for path in [&self.options.start_column, &self.options.goal_column].into_iter().flatten() {
            if let (None, Some(value)) = (columns::find_named(&found.0, path), object.at(path)?) {
                let inner = format!("{path}.");
                found = found
                    .0
                    .into_iter()
                    .zip(found.1)
                    .filter(|(name, _)| !name.starts_with(&inner))
                    .collect();
                found.extend([(path.clone(), json::board_text(&value).into())]);
            }
        }
        let columns = columns::choose(&found.0, &found.1, self.options, self.spec)?;
        Ok(columns.map(|columns| Table { spec: self.spec, names: found.0, columns }))
    }

    /// Takes the keys and the size from the first object that reads.
    fn objects(self, mut feed: Feed<'_>, members: Option<Members>) -> Result<Draft, Stop> {
        let (body, mut object) = (feed.place, Object::default());
        let (mut first_fault, mut fallback) = (None, None);
        for _ in 0..if self.options.keep_going { MOST_FAULTS } else { 1 } {
            feed.commit();
            let lines = match Table::read_object(self.spec, members, &mut object, &mut feed) {
                Ok(Some(lines)) if feed.mark.at <= 2 * LIMIT => lines,
                Ok(_) => break,
                Err(Stop::Bad(error)) => {
                    first_fault.get_or_insert(error);
                    continue;
                }
                Err(stop) => return Err(stop),
            };
            let Some(mut table) = self.choose(&object).map_err(|error| error.below(lines))? else {
                let error =
                    Error::input("no key holds a board; name the start's with --start-column");
                first_fault.get_or_insert(error.below(lines));
                continue;
            };
            let size = table.size(&table.values(&object));
            table.spec = self.spec.sized(*size.as_ref().unwrap_or(&self.spec.usual_size()));
            let boards = size.and_then(|_| table.boards_in_object(&object));
            let has_own_goals =
                boards.as_ref().map_or(table.columns.goal.is_some(), |(_, goal)| goal.is_some());
            let spec =
                if boards.is_ok() { table.spec } else { self.spec.sized(self.spec.usual_size()) };
            let notes = Vec::from_iter(table.columns.note.take());
            let form = Form::Json { table: Table { spec, ..table }, keys: object.names(), members };
            let draft = Draft { layout: Layout::new(form, body), spec, has_own_goals, notes };
            match boards {
                Ok(_) => return Ok(draft),
                Err(error) => drop((
                    first_fault.get_or_insert(error.below(lines)),
                    fallback.get_or_insert(draft),
                )),
            }
        }
        let fault = || {
            first_fault
                .unwrap_or_else(|| Error::input("the list has no record").below(body.lines))
                .into()
        };
        fallback.filter(|_| self.options.keep_going).ok_or_else(fault)
    }
}

/// Before records within an object get the default goal, looks for one that comes after them.
pub(super) fn find_later_goal(
    source: &mut Source<'_>,
    draft: &mut Draft,
    options: &ReadOptions,
) -> Result<()> {
    let (spec, size, body, mut goal) =
        (draft.spec, draft.size(), draft.layout.body, draft.layout.goal);
    let needs_one = !draft.has_own_goals && goal.is_none() && !options.has_goal();
    let Some(members) = draft.layout.members() else { return Ok(()) };
    if needs_one && members.depth > 1 {
        source.look_ahead(body, |feed| {
            let Some(member) = members.next_value(feed)? else { return Ok(true) };
            feed.commit();
            if let (false, None) = (member.is_record, goal) {
                let read = |text: String| {
                    record::goal(&text, spec, size).map_err(|error| error.below(member.lines))
                };
                goal = member
                    .goal(spec)
                    .and_then(|text| text.map(read).transpose())
                    .map_err(Stop::Fatal)?;
            }
            Ok(false)
        })?;
    }
    members.goal = goal;
    draft.layout.goal = goal;
    Ok(())
}
