//! `jiugong check`.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::builder::NonEmptyStringValueParser;
use clap::{ArgGroup, Args};
use encoding_rs::{Encoding, UTF_8};
use jiugong::{Answer, Board, Grouping, Order, Reader, Summary, Verdict};

use crate::args::{Common, NotationArg};
use crate::console;
use crate::destination::is_standard;
use crate::puzzle::Puzzle;
use crate::records::{self, RecordArgs};
use crate::status::Status;
use crate::stdout::print;

const EXAMPLES: &str = "\
Examples:
  jiugong check 12345678. 123.46758 --moves 'Left, Up, Left'
  jiugong check 12345678. 123.46758 --distance 3
  jiugong check --file answers.jsonl --moves-column response --format jsonl
  jiugong check --file replies.jsonl --moves-column reply --extract --summary --by model
  jiugong check --file puzzle.txt --moves-file output.txt --optimal
  jiugong check --file tests.txt --distance-file output.txt

Each line begins with a verdict. Moves are optimal, longer, solved, incomplete or illegal, and a
claimed distance is right or wrong. Anything else is unreadable.

The exit status is 0 if the moves solve the puzzle or the distances are right, and 1 if not. But
with --file alone it is 0 whatever the verdicts, unless --optimal is given.";

// A contestant's program may print without end, so its output has a limit.
const ANSWER_LIMIT_MIB: u64 = 4;
const DISTANCES_LIMIT_MIB: u64 = 64;

/// The options that make sense only for a file of answers.
const FOR_FILES: [&str; 11] = [
    "moves_column",
    "distance_column",
    "output",
    "format",
    "bom",
    "summary",
    "by",
    "start_column",
    "goal_column",
    "keep_going",
    "no_escape",
];

const FILES: &str = "Options for a file of answers";

const USAGE: &str = "\
jiugong check [OPTIONS] START [GOAL] --moves <TEXT>
       jiugong check [OPTIONS] START [GOAL] --distance <N>
       jiugong check [OPTIONS] --file <FILE>
       jiugong check [OPTIONS] --file <FILE> --distance-file <FILE>
       jiugong check [OPTIONS] --file <FILE> --moves-file <FILE>";

/// There must be something to grade.
fn any_answer() -> ArgGroup {
    let sources = ["moves", "moves_file", "distance", "file"];
    ArgGroup::new("answer").args(sources).multiple(true).required(true)
}

/// A puzzle or an answer on the command line can't go with a file of them.
fn single_answer() -> ArgGroup {
    let group = ArgGroup::new("single").args(["moves", "distance", "boards"]).multiple(true);
    group.conflicts_with("file").conflicts_with_all(FOR_FILES)
}

#[derive(Args)]
#[command(override_usage = USAGE, after_help = EXAMPLES)]
#[command(groups = [any_answer(), single_answer()])]
pub(crate) struct Check {
    #[command(flatten)]
    puzzle: Puzzle,
    /// The moves: letters, words, arrows, repeats (R2), tile numbers, boards, or `unsolvable`
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    moves: Option<String>,
    /// Read the moves from this file, or - for standard input. --file may then hold the puzzle
    #[arg(long, value_name = "FILE", conflicts_with = "moves", conflicts_with_all = FOR_FILES)]
    moves_file: Option<PathBuf>,
    /// A claimed distance, or -1
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    distance: Option<String>,
    /// Exit with 0 only for a shortest solution or a true claim
    #[arg(long)]
    optimal: bool,
    /// Take the text as a model's whole reply, and find the answer in it
    #[arg(long)]
    extract: bool,
    /// As --extract, but accept only this marker, such as `<answer>`, `\boxed` or `####`
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    #[arg(value_parser = NonEmptyStringValueParser::new())]
    marker: Option<String>,
    #[command(flatten)]
    notation: NotationArg,
    // Grading prints no solution, but a script may give `check` the same options as `solve`.
    #[arg(long, hide = true)]
    order: Option<Order>,

    /// Grade each record of this CSV or JSON Lines file, or - for standard input
    #[arg(long, help_heading = FILES)]
    file: Option<PathBuf>,
    /// Grade a contest program's output: a distance for each puzzle in --file
    #[arg(long, help_heading = FILES, value_name = "FILE", requires = "file")]
    #[arg(conflicts_with_all = FOR_FILES, conflicts_with_all = ["moves_file", "extract", "marker"])]
    distance_file: Option<PathBuf>,
    /// The column that holds the moves [default: moves]
    #[arg(long, help_heading = FILES, value_name = "NAME")]
    moves_column: Option<String>,
    /// The column that holds a claimed distance [default: distance]
    #[arg(long, help_heading = FILES, value_name = "NAME")]
    distance_column: Option<String>,
    /// Print totals for each true distance, in place of a line for each record
    #[arg(long, help_heading = FILES)]
    summary: bool,
    /// With --summary, print totals for each value of this column. Repeat it for combinations
    #[arg(long, help_heading = FILES, value_name = "COLUMN", requires = "summary")]
    by: Vec<String>,
    #[command(flatten, next_help_heading = FILES)]
    records: RecordArgs,
}

impl Check {
    pub(crate) fn run(self, common: &Common) -> Result<Status> {
        let answers = self.moves_file.as_ref().or(self.distance_file.as_ref());
        if self.file.as_deref().is_some_and(is_standard)
            && answers.is_some_and(|path| is_standard(path))
        {
            bail!("only one of the puzzles and the answers can come from standard input");
        }
        match (&self.file, &self.moves_file, &self.distance_file) {
            (None, ..) => self.grade_one(self.puzzle.read(common)?, common),
            (Some(file), Some(_), _) => self.grade_one(only_puzzle(file, common)?, common),
            (Some(file), _, Some(distances)) => grade_distances(file, distances, common),
            (Some(file), None, None) => self.grade_file(file, common),
        }
    }

    fn accepts(&self, verdict: Verdict) -> bool {
        if self.optimal { verdict.is_optimal() } else { verdict.passes() }
    }

    fn grade_one(&self, (start, goal): (Board, Board), common: &Common) -> Result<Status> {
        let mut answer = Answer::new().extract(self.extract);
        if let Some(marker) = &self.marker {
            answer = answer.marker(marker);
        }
        if let Some(distance) = &self.distance {
            answer = answer.distance(distance);
        }
        let style = self.notation.style(common);
        if let Some(moves) = &self.moves {
            answer = answer.moves(moves, &style);
        } else if let Some(path) = &self.moves_file {
            let Some(moves) = read_answer(path, ANSWER_LIMIT_MIB, common)? else {
                return reject_as_too_long(ANSWER_LIMIT_MIB);
            };
            answer = answer.moves(&moves, &style);
        }
        let grade = common.solver()?.check(&start, &goal, &answer)?;
        print(|out| Ok(writeln!(out, "{grade}")?))?;
        Ok(if self.accepts(grade.verdict) { Status::Answered } else { Status::Rejected })
    }

    fn grade_file(&self, file: &Path, common: &Common) -> Result<Status> {
        let solver = common.solver()?;
        let mut grader = self
            .records
            .bulk(&solver, common.read_options())
            .style(self.notation.style(common))
            .check()
            .extract(self.extract);
        if let Some(name) = &self.moves_column {
            grader = grader.moves_column(name);
        }
        if let Some(name) = &self.distance_column {
            grader = grader.distance_column(name);
        }
        if let Some(marker) = &self.marker {
            grader = grader.marker(marker);
        }
        if self.summary {
            grader = grader.summarize();
        }
        for column in &self.by {
            grader = grader.summarize_by(column);
        }
        let summary = self.records.run(&grader, &[file.into()], "CSV or JSON Lines", common)?;
        if !common.quiet {
            console::say(tally(&summary));
        }
        let falls_short =
            self.optimal && !summary.verdicts.keys().all(|verdict| verdict.is_optimal());
        Ok(match records::status(&summary) {
            Status::Answered if falls_short => Status::Rejected,
            status => status,
        })
    }
}

/// A line such as `3 graded: 2 optimal, 1 illegal`.
fn tally(summary: &Summary) -> String {
    let mut line = format!("{} graded", summary.records - summary.bad);
    let mut separator = ':';
    for (verdict, count) in &summary.verdicts {
        line += &format!("{separator} {count} {verdict}");
        separator = ',';
    }
    line
}

/// Grades a contestant's output, which has one number for each record of the tests.
fn grade_distances(tests: &Path, output: &Path, common: &Common) -> Result<Status> {
    let solver = common.solver()?;
    // The contest gives a start and then its goal, each on a line, as bare `jiugong` reads them.
    let grouping = if common.goal.is_some() { Grouping::Detect } else { Grouping::Pairs };
    let options = common.read_options().grouping(grouping);
    let mut reader = Reader::new(records::input(tests, records::PAIR_PROMPT, common), &options)?;
    let Some(output) = read_answer(output, DISTANCES_LIMIT_MIB, common)? else {
        return reject_as_too_long(DISTANCES_LIMIT_MIB);
    };
    let mut claims = output.split_whitespace();
    let mut puzzles = 0;
    let mut all_are_right = true;
    print(|out| {
        for record in &mut reader {
            let record = record?;
            puzzles += 1;
            let claim = claims.next();
            let Some(claim) = claim.filter(|claim| claim.parse::<i64>().is_ok()) else {
                all_are_right = false;
                let problem = if claim.is_some() { "is not a whole number" } else { "is missing" };
                writeln!(out, "{}\tanswer {puzzles} {problem}", Verdict::Unreadable)?;
                continue;
            };
            let grade =
                solver.check(&record.start, &record.goal, &Answer::new().distance(claim))?;
            all_are_right &= grade.verdict.passes();
            writeln!(out, "{grade}")?;
        }
        Ok(())
    })?;
    if puzzles == 0 {
        bail!("{}: it holds no puzzle", tests.display());
    }
    show_notes(&mut reader, common);
    let left_over = claims.count();
    if left_over > 0 {
        let answers = puzzles + left_over;
        console::say(format_args!(
            "the output has {answers} answers, and the tests ask for {puzzles}"
        ));
    }
    Ok(if all_are_right && left_over == 0 { Status::Answered } else { Status::Rejected })
}

fn reject_as_too_long(mebibytes: u64) -> Result<Status> {
    let verdict = Verdict::Unreadable;
    print(|out| Ok(writeln!(out, "{verdict}\tthe answer is past the limit of {mebibytes} MiB")?))?;
    Ok(Status::Rejected)
}

fn show_notes(reader: &mut Reader<'_>, common: &Common) {
    for note in reader.note_on_goal(&common.style()).into_iter().chain(reader.take_notes()) {
        common.note(note);
    }
}

/// The puzzle in a file that must hold just one.
fn only_puzzle(file: &Path, common: &Common) -> Result<(Board, Board)> {
    let input = records::input(file, records::PAIR_PROMPT, common);
    let mut reader = Reader::new(input, &common.read_options())?;
    let records = [reader.next().transpose()?, reader.next().transpose()?];
    show_notes(&mut reader, common);
    let file = file.display();
    match records {
        [Some(only), None] => Ok((only.start, only.goal)),
        [None, _] => bail!("{file}: it holds no puzzle"),
        [_, Some(second)] => {
            let line = second.line;
            bail!("{file}:{line}: a second puzzle begins here, and --moves-file answers only one")
        }
    }
}

/// A file's text, or `None` if it is too long. A byte-order mark overrules the encoding.
fn read_answer(path: &Path, mebibytes: u64, common: &Common) -> Result<Option<String>> {
    let encoding = match &common.encoding {
        Some(label) => Encoding::for_label(label.as_bytes())
            .with_context(|| format!("{label:?} is not a known encoding"))?,
        None => UTF_8,
    };
    let longest = mebibytes << 20;
    let mut bytes = Vec::new();
    let mut read = |file: &mut dyn Read| file.take(longest + 1).read_to_end(&mut bytes);
    let len = if is_standard(path) {
        read(&mut io::stdin())
    } else {
        File::open(path).and_then(|mut file| read(&mut file))
    };
    let len = len.with_context(|| format!("{}: cannot read it", path.display()))?;
    Ok((len as u64 <= longest).then(|| encoding.decode(&bytes).0.into()))
}
