//! Finds the answers in a table's records, and refuses to grade a column that nobody meant.

use std::borrow::Cow;

use super::answer::Reading;
use super::judge::Judgement;
use super::moves::claim::Claim;
use super::moves::{Context, Wanted, holds_directions};
use super::reply::{self, Extraction, Reply};
use crate::error::{Error, Result, excerpt};
use crate::input::{
    Fields, Layout, ReadOptions, find_column, list_columns, member_at, no_column, value_at,
    value_text,
};
use crate::puzzle::{Board, Bounds};
use crate::remedy::Remedy;
use crate::style::{Notation, Style};

/// The last word of a name such as `model_response`, or its plural.
const REPLY_NAMES: [&str; 11] = [
    "reply",
    "replies",
    "response",
    "completion",
    "generation",
    "prediction",
    "output",
    "answer",
    "solution",
    "path",
    "route",
];
const CHINESE_REPLY_NAMES: [&str; 6] = ["答案", "回答", "回复", "解答", "路径", "走法"];

/// What was asked of a run that grades.
#[derive(Clone, Debug, Default)]
pub(crate) struct Grading {
    pub(crate) moves: Option<String>,
    pub(crate) distance: Option<String>,
    pub(crate) extraction: Extraction,
    /// The column whose values group the scores.
    pub(crate) by: Option<String>,
}

struct Column {
    name: String,
    /// Its place in a CSV row. A JSON record is searched for the name.
    place: Option<usize>,
    /// The rest of the name, if it leads into JSON within that cell.
    path: String,
    /// Whether the user named it.
    is_given: bool,
}

impl Column {
    fn find(name: &str, names: &[String], is_given: bool) -> Result<Self> {
        let (place, path) = find_column(names.iter(), name)?.unzip();
        Ok(Self { name: name.into(), place, path: path.unwrap_or_default().into(), is_given })
    }

    /// A column that the user named, which the header or the first record must have.
    fn given(name: &str, names: &[String], paths: &[String]) -> Result<Self> {
        let leads_to =
            |outer: &str, inner| matches!(find_column([outer].iter(), inner), Ok(Some(_)));
        let column = Self::find(name, names, true)?;
        let is_on_a_path = || paths.iter().any(|path| leads_to(path, name) || leads_to(name, path));
        match column.place.is_some() && (column.path.is_empty() || is_on_a_path()) {
            true => Ok(column),
            false => Err(no_column(name, if name.contains('.') { paths } else { names })),
        }
    }

    fn cell<'a>(&self, fields: Fields<'a>) -> Result<Option<Cell<'a>>> {
        Ok(match (fields, self.place) {
            (Fields::Json(object), _) => member_at(object.members(), &self.name)?.map(Cell::Json),
            (Fields::Csv(row), Some(at)) if self.path.is_empty() => Some(Cell::Text(row.get(at))),
            (Fields::Csv(row), Some(at)) => value_at(row.get(at), &self.path)?.map(Cell::Json),
            _ => None,
        })
    }
}

/// A column's value in one record.
enum Cell<'a> {
    Text(&'a str),
    Json(Cow<'a, str>),
}

impl Cell<'_> {
    fn reply(&self) -> Reply<'_> {
        match self {
            Self::Text(text) => Reply::Text(text),
            Self::Json(value) => Reply::Json(value),
        }
    }

    fn text(&self) -> Cow<'_, str> {
        match self {
            _ if self.reply().bare().is_empty() => "".into(),
            Self::Text(text) => (*text).into(),
            Self::Json(value) => value_text(value),
        }
    }
}

/// The columns that grading reads in one input.
pub(crate) struct TableColumns {
    names: Vec<String>,
    moves: Option<Column>,
    distance: Option<Column>,
    by: Option<Column>,
    extraction: Extraction,
}

impl TableColumns {
    /// Checks the names that were given, and fills in the usual ones.
    pub(crate) fn find(asked: &Grading, layout: &Layout) -> Result<Self> {
        let Some(names) = layout.names() else {
            return Err(Error::input(
                "answers are graded from CSV or JSON Lines, with columns such as start, goal and moves",
            ));
        };
        let given = |name: &Option<String>| {
            name.as_deref().map(|name| Column::given(name, names, layout.paths())).transpose()
        };
        let (moves, distance) = (given(&asked.moves)?, given(&asked.distance)?);
        let taken = distance.as_ref().and_then(|distance| distance.place);
        let first_of = |usual: &[&str]| -> Result<_> {
            let mut usual = usual.iter().map(|name| Column::find(name, names, false));
            let found = usual.find(|found| !matches!(found, Ok(Column { place: None, .. })));
            Ok(found.transpose()?.filter(|found| found.place != taken))
        };
        let moves =
            if moves.is_some() { moves } else { first_of(&["moves", "solution", "answer"])? };
        // Beside someone else's moves, `distance` is more likely the truth than their claim.
        let may_claim =
            moves.as_ref().is_none_or(|moves| matches!(&*moves.name, "moves" | "jiugong_moves"));
        let distance = match distance {
            None if may_claim => first_of(&["jiugong_distance", "distance"])?,
            _ => distance,
        };
        if moves.is_none()
            && distance.is_none()
            && !(layout.has_objects() && layout.has_only_boards())
        {
            let cause = format!("no answers are among {}: name them with ", list_columns(names));
            let error = Error::input(cause).remedy(Remedy::MovesColumn, " or ");
            return Err(error.remedy(Remedy::DistanceColumn, ""));
        }
        // Any JSON record may leave out one half of its answer.
        let usual = |name| Column::find(name, names, false).ok().filter(|_| layout.has_objects());
        let moves = moves.or_else(|| usual("moves"));
        let distance = distance.or_else(|| usual("distance").filter(|_| may_claim));
        let (by, extraction) = (given(&asked.by)?, asked.extraction.clone());
        let columns = Self { names: names.to_vec(), moves, distance, by, extraction };
        match names.iter().find(|name| is_reply_name(name)) {
            Some(name) if columns.grades_an_unasked_distance() => Err(ungraded(name)),
            _ => Ok(columns),
        }
    }

    fn grades_an_unasked_distance(&self) -> bool {
        self.distance.as_ref().is_some_and(|column| column.place.is_some() && !column.is_given)
            && self.moves.as_ref().is_none_or(|column| column.place.is_none())
    }

    /// What a person should know of a choice of columns that they didn't make.
    pub(crate) fn note(&self) -> Option<String> {
        if self.grades_an_unasked_distance() {
            return Some(
                "there are no moves, so the distances are graded; --moves-column names moves"
                    .into(),
            );
        }
        let moves = self.moves.as_ref().filter(|moves| !moves.is_given)?;
        let graded = &self.names[moves.place?];
        let other = self.names.iter().find(|name| *name != graded && is_reply_name(name))?;
        let (graded, other) = (excerpt(graded), excerpt(other));
        Some(format!("{graded} is graded, and not {other}; --moves-column chooses"))
    }

    /// Refuses to grade a record's `distance` if another of its columns seems to be the answer.
    fn refuse_ungraded_moves(&self, fields: Fields<'_>, context: Context<'_>) -> Result<()> {
        let check = |name: &str, value: Reply<'_>| {
            let answer = match self.extraction.applies() {
                true => reply::find(value, None, Wanted::Moves(context)).text.map(Cow::Owned),
                false => value.body().ok().map(|body| body.text()),
            };
            let is_ours = name.trim_start_matches("jiugong_") == "hint";
            match !is_ours && answer.is_some_and(|answer| holds_directions(&answer, context)) {
                true => Err(ungraded(name)),
                false => Ok(()),
            }
        };
        match fields {
            Fields::Csv(row) => {
                let mut cells = self.names.iter().zip(row.fields());
                cells.try_for_each(|(name, value)| check(name, Reply::Text(value)))
            }
            Fields::Json(object) => object.members().try_for_each(|(key, value)| {
                let name = value_text(key);
                match is_reply_name(&name) {
                    true => Err(ungraded(&name)),
                    false => check(&name, Reply::Json(value)),
                }
            }),
            Fields::None => Ok(()),
        }
    }
}

/// Grades one record after another.
pub(crate) struct Grader<'a> {
    columns: &'a TableColumns,
    style: &'a Style,
    reading: Reading,
    /// The value that groups the last record's score, if a column's values do.
    pub(crate) group: Option<String>,
}

impl<'a> Grader<'a> {
    pub(crate) fn new(columns: &'a TableColumns, style: &'a Style) -> Self {
        Self { columns, style, reading: Reading::new(&columns.extraction), group: None }
    }

    /// Reads a record's answer. It fails if the columns turn out to be the wrong ones.
    pub(crate) fn read(&mut self, fields: Fields<'_>, start: &Board, goal: &Board) -> Result<()> {
        let context = Context { style: self.style, start, goal };
        let (columns, reading) = (self.columns, &mut self.reading);
        let cell = |column: &'a Option<Column>| match column {
            Some(column) => column.cell(fields).map(|cell| Some((column, cell?))),
            None => Ok(None),
        };
        let (moves, claim) = (cell(&columns.moves)?, cell(&columns.distance)?);
        if let Some(by) = &columns.by {
            self.group = Some(by.cell(fields)?.map(|cell| cell.text().into()).unwrap_or_default());
        }
        let is_unasked = claim.as_ref().is_some_and(|(column, _)| !column.is_given);
        reading.clear();
        if let Some((_, claim)) = &claim {
            reading.add_distance(claim.reply());
        }
        let Some((column, moves)) = moves else {
            return if is_unasked {
                columns.refuse_ungraded_moves(fields, context)
            } else {
                Ok(())
            };
        };
        // A sheet from `random` that comes back blank still has jiugong's own distances.
        if is_unasked && moves.reply().is_empty() && !reading.claims.contains(&Claim::Unsolvable) {
            reading.clear();
        }
        reading.add_moves(moves.reply(), context);
        match column.is_given || column.name == "moves" {
            true => Ok(()),
            false => self.refuse_other_than_moves(&column.name, &moves, start),
        }
    }

    /// A column that is only called `answer` or `solution` may hold a board or a distance.
    fn refuse_other_than_moves(&self, name: &str, cell: &Cell<'_>, start: &Board) -> Result<()> {
        if self.reading.steps().is_some_and(|steps| steps.illegal.is_none()) {
            return Ok(());
        }
        let text = &*cell.text();
        let is_a_distance = text.trim().parse::<f64>().is_ok_and(|number| {
            number >= 0.0 && Claim::Distance(number as u64).is_plausible(start.size())
        });
        let mut options = ReadOptions::new().size(start.size()).goal(*start);
        if let Some(blank) = self.style.blank {
            options = options.blank(blank);
        }
        // The reader would also find a board within a reply.
        let is_a_board = || {
            text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).count() <= 1
                && options.pair(text).is_ok()
        };
        let holds = |what| Error::input(format!("{} holds {what}", excerpt(name)));
        let error = if is_a_distance && self.style.notation != Notation::Numbers {
            holds("a number: grade it as a distance with ")
                .remedy(Remedy::DistanceColumn, ", or as tiles with ")
        } else if is_a_board() {
            holds("a board: name the column of moves with ")
        } else {
            return Ok(());
        };
        Err(error.remedy(Remedy::MovesColumn, "").showing(text))
    }

    /// Judges the answer that was last read.
    pub(crate) fn judge(
        &self,
        start: &Board,
        goal: &Board,
        bounds: Option<Bounds>,
    ) -> Result<Judgement<'_>> {
        Judgement::new(start, goal, bounds, &self.reading)
    }
}

fn is_reply_name(name: &str) -> bool {
    let name = name.trim_end_matches(|c: char| !c.is_alphabetic());
    let ends_in = |word: &str| {
        let ending = |name: &str| {
            let (before, last) = name.split_at_checked(name.len().checked_sub(word.len())?)?;
            // A `file_path` is no path of moves.
            Some(
                last.eq_ignore_ascii_case(word)
                    && !before.starts_with("file")
                    && !before.starts_with("image"),
            )
        };
        [name, name.trim_end_matches('s')].into_iter().any(|name| ending(name) == Some(true))
    };
    REPLY_NAMES.into_iter().any(ends_in)
        || CHINESE_REPLY_NAMES.iter().any(|word| name.contains(word))
}

fn ungraded(name: &str) -> Error {
    Error::input(format!("{} seems to hold the answers: grade it with ", excerpt(name)))
        .remedy(Remedy::MovesColumn, ", or the distances with ")
        .remedy(Remedy::DistanceColumn, "")
}
