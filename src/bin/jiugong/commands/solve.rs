//! `jiugong solve`.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use jiugong::{Board, Bounds, Format, Move, Picture, Solver, Style};

use crate::args::{Common, Moves, Pairing, Puzzle};
use crate::destination::refuse_stdout_among;
use crate::status::Status;
use crate::stdout::{Distance, Out, print};
use crate::{console, draw, records};

const EXAMPLES: &str = "\
Examples:
  jiugong solve 12345678. 123.46758             prints lul
  jiugong solve 8672543.1 --count               the number of shortest solutions
  jiugong solve '4 1 2/5 0 3' --show            the boards, step by step
  jiugong solve 8672543.1 --format svg > steps.svg
  jiugong solve 618402735 blank-first --order udlr
  jiugong solve --quick < 5x5.txt               a short solution, where the shortest takes hours
  jiugong solve < boards.txt                    a line for each board";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("pairs", |pairs| pairs.conflicts_with("boards")))]
pub(crate) struct Solve {
    #[command(flatten)]
    puzzle: Puzzle,
    /// Every shortest solution, one a line, in order
    #[arg(long, group = "instead")]
    all: bool,
    /// The number of shortest solutions
    #[arg(long, group = "instead")]
    count: bool,
    /// Every best next move
    #[arg(long, group = "instead")]
    hint: bool,
    /// Draw the boards step by step
    #[arg(long, group = "instead", conflicts_with = "format")]
    show: bool,
    /// jsonl gives the distance, the moves, and the boards on the way; svg draws those
    #[arg(long, value_enum, default_value_t)]
    format: SolveFormat,
    #[command(flatten)]
    pairing: Pairing,
    #[command(flatten)]
    moves: Moves,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum SolveFormat {
    #[default]
    Plain,
    Jsonl,
    Svg,
}

impl Solve {
    pub(crate) fn run(self, common: &Common) -> Result<Status> {
        let (solver, style) = (common.solver()?, self.moves.style(common));
        let is_picture = self.format == SolveFormat::Svg;
        if is_picture && (self.count || self.hint) {
            bail!("--format svg draws solutions, so it can't go with --count or --hint");
        }
        if common.quick && (self.all || self.count || self.hint) {
            bail!("--all, --count and --hint need exact distances, so they can't go with --quick");
        }
        let run = Run { asked: &self, common, solver, style };
        if !self.puzzle.boards.is_empty() {
            let (start, goal) = self.puzzle.read(common)?;
            if is_picture {
                return run.draw([Ok((start, goal))]);
            }
            return print(|out| run.answer(out, &start, &goal));
        }
        let (stdin, options) = (Path::new("-"), self.pairing.read_options(common)?.starts(true));
        refuse_stdout_among(&[stdin.into()])?;
        let reader = records::from_stdin(&options, "boards, such as 123.46758", common)?;
        if is_picture {
            let pairs = reader.map(|record| record.map(|record| (record.start, record.goal)));
            return run.draw(pairs);
        }
        let has_paragraphs = self.show || self.all && self.format == SolveFormat::Plain;
        print(|out| {
            for (number, record) in reader.enumerate() {
                let record = record?;
                if number > 0 && has_paragraphs {
                    writeln!(out)?;
                }
                run.answer(out, &record.start, &record.goal)?;
                // Whoever writes the next board may be waiting for this answer.
                out.flush()?;
            }
            Ok(())
        })
    }
}

struct Run<'a> {
    asked: &'a Solve,
    common: &'a Common,
    solver: Solver,
    style: Style,
}

impl Run<'_> {
    /// Gives `take` each solution that is asked for. An unsolvable pair has none.
    fn solve(
        &self,
        start: &Board,
        goal: &Board,
        mut take: impl FnMut(Bounds, &[Move]) -> Result<()>,
    ) -> Result<()> {
        let order = self.style.order();
        if self.common.quick {
            let Some((bounds, moves)) = self.solver.solve_quickly(start, goal, order)? else {
                return Ok(());
            };
            if bounds.exact().is_none() && !self.common.quiet {
                let (least, most) = (bounds.at_least(), bounds.at_most());
                console::note(format_args!(
                    "this solution has {most} moves, and the shortest has at least {least} ({bounds})"
                ));
            }
            return take(bounds, &moves);
        }
        let wanted = if self.asked.all { usize::MAX } else { 1 };
        for moves in self.solver.solutions(start, goal, order)?.take(wanted) {
            let moves = moves?;
            take(Bounds::from(moves.len() as u16), &moves)?;
        }
        Ok(())
    }

    /// Prints one picture of all the pairs.
    fn draw(
        &self,
        pairs: impl IntoIterator<Item = Result<(Board, Board), jiugong::Error>>,
    ) -> Result<Status> {
        let empty = || Picture::new(&self.style);
        let mut picture = empty();
        for pair in pairs {
            let (start, goal) = pair?;
            self.solve(&start, &goal, |_, moves| {
                picture = std::mem::replace(&mut picture, empty()).steps(&start, moves)?;
                Ok(())
            })?;
            if !start.can_reach(&goal) {
                picture = picture.unsolvable(&start, &goal)?;
            }
        }
        print(|out| Ok(write!(out, "{picture}")?))
    }

    fn in_json(&self, found: Option<Bounds>) -> Distance {
        Distance { found, format: Format::Jsonl, is_quick: self.common.quick }
    }

    fn answer(&self, out: &mut Out, start: &Board, goal: &Board) -> Result<()> {
        let Self { asked, solver, style, .. } = self;
        let is_json = asked.format == SolveFormat::Jsonl;
        let distance = || solver.distance_or_bounds(start, goal).map(|found| self.in_json(found));
        if asked.count {
            let count = solver.count_solutions(start, goal)?;
            match is_json {
                true => writeln!(out, r#"{{"distance":{},"count":{count}}}"#, distance()?)?,
                false => writeln!(out, "{count}")?,
            }
            return Ok(());
        }
        if asked.hint {
            let hint = style.hint(start, &solver.hint(start, goal, style.order())?);
            match is_json {
                true => writeln!(out, r#"{{"distance":{},"hint":"{hint}"}}"#, distance()?)?,
                false if hint.is_empty() && start != goal => writeln!(out, "unsolvable")?,
                false => writeln!(out, "{hint}")?,
            }
            return Ok(());
        }
        self.solve(start, goal, |bounds, moves| {
            self.write_solution(out, start, bounds, moves)?;
            // The next one may take a long search.
            if goal.size().cells() > 12 { Ok(out.flush()?) } else { Ok(()) }
        })?;
        match (start.can_reach(goal), is_json) {
            (true, _) => {}
            (false, true) => {
                writeln!(out, r#"{{"distance":{},"moves":"unsolvable","boards":[]}}"#, distance()?)?
            }
            (false, false) => writeln!(out, "unsolvable")?,
        }
        Ok(())
    }

    fn write_solution(
        &self,
        out: &mut Out,
        start: &Board,
        bounds: Bounds,
        moves: &[Move],
    ) -> Result<()> {
        let (mut steps, style) = (moves.iter(), &self.style);
        let path = std::iter::successors(Some(*start), |board| board.play(*steps.next()?));
        let spelled = style.moves(start, moves);
        if self.asked.show {
            // This stream drops the colours, or translates them for an old Windows console.
            out.flush()?;
            draw::solution(&mut anstream::stdout(), &path.collect::<Vec<_>>(), moves, style)?;
        } else if self.asked.format == SolveFormat::Jsonl {
            let mut boards = Vec::new();
            for board in path {
                if !boards.is_empty() {
                    boards.push(b',');
                }
                style.write_board(&mut boards, &board, Format::Jsonl);
            }
            let (distance, boards) = (self.in_json(Some(bounds)), String::from_utf8(boards)?);
            writeln!(out, r#"{{"distance":{distance},"moves":"{spelled}","boards":[{boards}]}}"#)?;
        } else {
            writeln!(out, "{spelled}")?;
        }
        Ok(())
    }
}
