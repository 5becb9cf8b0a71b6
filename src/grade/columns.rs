//! Finds the answers in a table's records, and refuses to grade a column that nobody meant.

use std::borrow::Cow;

use super::answer::Submission;
use super::grammar::{Claim, Parsed, Setting, Wanted};
use super::judge::Judgement;
use super::replay::Replay;
use super::reply::{self, Extraction, Reply};
use crate::error::{Error, Result};
use crate::input::{
    Fields, Layout, ReadOptions, find_column, is_id_name, list_columns, member_at, no_column,
    value_at, value_text,
};
use crate::message::{Message, excerpt};
use crate::puzzle::{Board, Bounds, Notation, Size, Style};
use crate::remedy::Remedy;

/// The columns that are graded if none is named. The first that is there is taken.
const USUAL_MOVES: [&str; 3] = ["moves", "solution", "answer"];
const USUAL_DISTANCES: [&str; 2] = ["jiugong_distance", "distance"];

/// What was asked of a run that grades.
#[derive(Clone, Debug, Default)]
pub(crate) struct Grading {
    pub(crate) moves: Option<String>,
    pub(crate) distance: Option<String>,
    pub(crate) extraction: Extraction,
    /// The columns whose values group the scores.
    pub(crate) by: Vec<String>,
}

struct Column {
    name: String,
    /// Its place in a CSV row. A JSON record is searched for the name.
    place: Option<usize>,
    /// The rest of the name, if it leads into JSON within that cell.
    path: String,
}

impl Column {
    fn find(name: &str, names: &[String]) -> Result<Self> {
        let (place, path) = find_column(names.iter(), name)?.unzip();
        Ok(Self { name: name.into(), place, path: path.unwrap_or_default().into() })
    }

    /// The first of these that the header or the first record has.
    fn first_of(usual: &[&str], names: &[String]) -> Result<Option<Self>> {
        let mut columns = usual.iter().map(|name| Self::find(name, names));
        columns.find(|column| !matches!(column, Ok(Self { place: None, .. }))).transpose()
    }

    /// A column that the user named, which the header or the first record must have.
    fn given(name: &str, names: &[String], paths: &[String]) -> Result<Self> {
        let leads_to =
            |outer: &str, inner| matches!(find_column([outer].iter(), inner), Ok(Some(_)));
        let column = Self::find(name, names)?;
        let is_on_a_path = || paths.iter().any(|path| leads_to(path, name) || leads_to(name, path));
        if column.place.is_some() && (column.path.is_empty() || is_on_a_path()) {
            Ok(column)
        } else {
            Err(no_column(name, if name.contains('.') { paths } else { names }))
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
    moves: Option<Column>,
    distance: Option<Column>,
    by: Vec<Column>,
    extraction: Extraction,
    /// `None` if the user named what to grade.
    others: Option<OtherColumns>,
}

/// The other columns of a file in which the user named none to grade. Each record is checked for a
/// rival among them, which is a value that could be the answer too.
///
/// jiugong's own output has `distance` and `moves`, so a file often holds the answer key beside the
/// reply. To grade the key would give every reply full marks.
struct OtherColumns {
    names: Vec<String>,
    /// The columns that are known to be no other answer: the boards, any id, and those that are graded.
    settled: Vec<String>,
    /// The places of the others in a CSV row.
    other_places: Vec<usize>,
}

impl TableColumns {
    /// Checks the names that were given, or else takes the usual ones.
    pub(crate) fn find(asked: &Grading, layout: &Layout) -> Result<Self> {
        let Some(names) = layout.names() else {
            return Err(Error::input(
                "answers are graded from CSV or JSON Lines, with columns such as start, goal and moves",
            ));
        };
        let given = |name: &String| Column::given(name, names, layout.paths());
        let mut columns = Self {
            moves: asked.moves.as_ref().map(given).transpose()?,
            distance: asked.distance.as_ref().map(given).transpose()?,
            by: asked.by.iter().map(given).collect::<Result<_>>()?,
            extraction: asked.extraction.clone(),
            others: None,
        };
        if columns.moves.is_none() && columns.distance.is_none() {
            columns.take_the_usual(names, layout)?;
        }
        // A distance is the same in both directions, but moves are not.
        if !columns.has_only_distances() {
            layout.check_start_is_known()?;
        }
        Ok(columns)
    }

    /// Rule 7: the columns that are graded if the user names none.
    fn take_the_usual(&mut self, names: &[String], layout: &Layout) -> Result<()> {
        self.moves = Column::first_of(&USUAL_MOVES, names)?;
        // Beside a `solution` or an `answer`, `distance` is more likely the truth than a claim.
        let may_claim = self.moves.as_ref().is_none_or(|moves| moves.name == "moves");
        self.distance = Column::first_of(&USUAL_DISTANCES, names)?.filter(|_| may_claim);

        let graded = self.moves.iter().chain(&self.distance).filter_map(|column| column.place);
        let graded: Vec<_> = graded.collect();
        let beside_boards = layout.columns_beside_boards();
        // `bulk --solve --hint` writes both, and its hints are no second answer.
        let is_our_hint = |name: &str| self.moves.is_some() && name == "hint";
        let is_other = |&at: &usize| {
            beside_boards.contains(&names[at])
                && !is_id_name(&names[at])
                && !is_our_hint(&names[at])
                && !graded.contains(&at)
        };
        let (other_places, settled): (Vec<_>, Vec<_>) = (0..names.len()).partition(is_other);
        let settled = settled.into_iter().map(|at| names[at].clone()).collect();

        // A later JSON record may have what the first one leaves out.
        if graded.is_empty() && !(layout.has_objects() && other_places.is_empty()) {
            let cause = format!("no answers are among {}: name them with ", list_columns(names));
            return Err(ask_for_a_column(cause));
        }
        if layout.has_objects() {
            self.moves = self.moves.take().or(Column::find("moves", names).ok());
            let distance = Column::find("distance", names).ok().filter(|_| may_claim);
            self.distance = self.distance.take().or(distance);
        }
        self.others = Some(OtherColumns { names: names.to_vec(), settled, other_places });
        Ok(())
    }

    /// A record's moves as they are written, if its grade depends on nothing else but its boards.
    pub(crate) fn only_field<'a>(&self, fields: Fields<'a>) -> Option<Cow<'a, str>> {
        let lacks = |column: &Column| column.cell(fields).is_ok_and(|cell| cell.is_none());
        let has_no_rival = |others: &OtherColumns| others.find_rival(fields, |_| true).is_none();
        let is_only = !self.extraction.applies()
            && self.by.is_empty()
            && !self.has_only_distances()
            && self.distance.as_ref().is_none_or(lacks)
            && self.others.as_ref().is_none_or(has_no_rival);
        let moves = self.moves.as_ref().filter(|moves| is_only && moves.path.is_empty())?;
        Some(match moves.cell(fields).ok()?? {
            Cell::Text(text) => text.into(),
            Cell::Json(value) => value,
        })
    }

    /// Whether the header or the first record has distances to grade, and no moves.
    fn has_only_distances(&self) -> bool {
        let is_there =
            |column: &Option<Column>| column.as_ref().is_some_and(|own| own.place.is_some());
        is_there(&self.distance) && !is_there(&self.moves)
    }

    /// What a person should know of a choice of columns that they didn't make.
    pub(crate) fn note(&self) -> Option<Message> {
        let is_worth_a_note = self.others.is_some() && self.has_only_distances();
        is_worth_a_note.then(|| "there are no moves, so the distances are graded".into())
    }
}

impl OtherColumns {
    /// The name of the first of a record's other columns for which `is_a_rival` holds.
    fn find_rival(
        &self,
        fields: Fields<'_>,
        is_a_rival: impl Fn(Reply<'_>) -> bool,
    ) -> Option<String> {
        match fields {
            Fields::Csv(row) => {
                let rival =
                    self.other_places.iter().find(|&&at| is_a_rival(Reply::Text(row.get(at))));
                rival.map(|&at| self.names[at].clone())
            }
            Fields::Json(object) => object.members().find_map(|(key, value)| {
                let name = value_text(key);
                // These keys are graded even if the first record lacked them.
                let is_graded_late = matches!(&*name, "moves" | "distance")
                    && !self.names.iter().any(|known| *known == name);
                let is_settled = is_graded_late || self.settled.iter().any(|known| *known == name);
                (!is_settled && is_a_rival(Reply::Json(value))).then(|| name.into())
            }),
            Fields::None => None,
        }
    }
}

fn ask_for_a_column(cause: String) -> Error {
    Error::input(cause).remedy(Remedy::MovesColumn, " or ").remedy(Remedy::DistanceColumn, "")
}

/// Grades one record after another.
pub(crate) struct Grader<'a> {
    columns: &'a TableColumns,
    layout: &'a Layout,
    submission: Submission,
    replay: Replay,
    /// The last record's values in the columns that group the scores.
    group: Vec<Box<str>>,
}

impl<'a> Grader<'a> {
    pub(crate) fn new(columns: &'a TableColumns, layout: &'a Layout, style: &Style) -> Self {
        let submission = Submission::new(&columns.extraction, style);
        Self { columns, layout, submission, replay: Replay::default(), group: Vec::new() }
    }

    /// Reads a record's answer. It fails if the columns turn out to be a guess.
    pub(crate) fn read(&mut self, fields: Fields<'_>, size: Size) -> Result<()> {
        let columns = self.columns;
        let cell =
            |column: &Option<Column>| column.as_ref().map_or(Ok(None), |own| own.cell(fields));
        let distance = cell(&columns.distance)?;
        // A record that lacks the key under which the first has its moves has an empty answer.
        let has_moves = columns.moves.as_ref().is_some_and(|column| column.place.is_some());
        let moves = cell(&columns.moves)?.or(has_moves.then_some(Cell::Text("")));

        // A later JSON record may have moves where the first had only a distance.
        if moves.is_some() {
            self.layout.check_start_is_known()?;
        }

        self.group.clear();
        for column in &columns.by {
            self.group
                .push(column.cell(fields)?.map(|cell| cell.text().into()).unwrap_or_default());
        }
        if let Some(others) = &columns.others {
            self.refuse_a_guess(others, fields, moves.as_ref(), size)?;
        }

        let submission = &mut self.submission;
        submission.clear();
        if let Some(distance) = &distance {
            submission.add_distance(distance.reply(), size);
        }
        if let Some(moves) = &moves {
            // A sheet from `random` that comes back blank still has jiugong's own distances.
            let is_blank_sheet = columns.others.is_some() && moves.reply().is_empty();
            if is_blank_sheet && !submission.claims.contains(&Claim::Unsolvable) {
                submission.clear();
            }
            submission.add_moves(moves.reply(), size);
        }
        Ok(())
    }

    /// Reads an answer that is nothing but letters such as `drr`, and returns whether this one is.
    /// It must be a record's [only field](TableColumns::only_field).
    #[inline]
    pub(crate) fn read_letters(&mut self, text: &[u8]) -> bool {
        self.submission.clear();
        self.submission.take_letters(text)
    }

    /// Rule 7: stops if a column other than the usual one could be what is meant to be graded.
    fn refuse_a_guess(
        &self,
        others: &OtherColumns,
        fields: Fields<'_>,
        moves: Option<&Cell<'_>>,
        size: Size,
    ) -> Result<()> {
        let setting = Setting::new(size, &self.submission.style, Wanted::Moves);
        let is_a_rival =
            |value: Reply<'_>| moves.is_none() || self.could_be_the_answer(value, setting);
        if let Some(rival) = others.find_rival(fields, is_a_rival) {
            let rival = excerpt(&rival);
            let names = list_columns(&others.names);
            let cause =
                format!("{rival} may hold the answers: say which of {names} to grade, with ");
            return Err(ask_for_a_column(cause));
        }
        match (&self.columns.moves, moves) {
            (Some(column), Some(cell)) if column.name != "moves" => {
                refuse_other_than_moves(&column.name, &cell.text(), setting)
            }
            _ => Ok(()),
        }
    }

    fn could_be_the_answer(&self, value: Reply<'_>, setting: Setting) -> bool {
        let text = value.bare().trim();
        // Most other columns are empty or hold a figure.
        if text.is_empty() || text.parse::<f64>().is_ok() {
            return false;
        }
        let looks_like_a_reply = text.starts_with(['[', '{']) || text.contains(char::is_whitespace);
        let has_moves = |parsed: Parsed| match parsed.steps() {
            [only] => only.direction.is_some(),
            // `[3, 3]` is a size, since no one slides a tile there and back at once.
            [first, second, ..] => first.direction.is_some() || first != second,
            [] => false,
        };
        self.columns.extraction.applies() && looks_like_a_reply
            || reply::read(value, &Extraction::ANY_MARKER, setting).parsed.is_ok_and(has_moves)
    }

    /// Judges the answer that was last read, and gives the values that group its score.
    pub(crate) fn judge<'g>(
        &'g mut self,
        start: &'g Board,
        goal: &'g Board,
        bounds: Option<Bounds>,
    ) -> (Judgement<'g>, &'g [Box<str>]) {
        (Judgement::new(start, goal, bounds, &self.submission, &mut self.replay), &self.group)
    }
}

/// A column that is only called `answer` or `solution` may hold a board or a distance.
fn refuse_other_than_moves(name: &str, text: &str, setting: Setting) -> Result<()> {
    let number = text.trim().parse::<f64>().ok().filter(|&number| number >= 0.0);
    let is_a_distance = number.is_some_and(|number| setting.could_be_a_distance(number as u32));
    let mut options = ReadOptions::new().size(setting.size);
    if let Some(blank) = setting.blank {
        options = options.blank(blank);
    }
    // The reader would also find a board within a reply.
    let mut words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let holds = |what| Error::input(format!("{} holds {what}", excerpt(name)));
    let error = if is_a_distance && setting.notation != Notation::Numbers {
        holds("a number: grade it as a distance with ")
            .remedy(Remedy::DistanceColumn, ", or as tiles with ")
    } else if words.nth(1).is_none() && options.board(text).is_ok() {
        holds("a board: name the column of moves with ")
    } else {
        return Ok(());
    };
    Err(error.remedy(Remedy::MovesColumn, "").showing(text))
}
