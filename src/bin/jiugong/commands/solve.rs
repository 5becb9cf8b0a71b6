//! `jiugong solve`.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use jiugong::{Board, Bounds, Format, Grouping, Move, Picture, Solver, Style};

use super::MOST_CELLS_WITHOUT_SEARCH;
use crate::args::{Common, PairsArg, SolutionArgs};
use crate::destination::refuse_stdout_among;
use crate::puzzle::Puzzle;
use crate::status::Status;
use crate::stdout::{Distance, Out, print};
use crate::{draw, records};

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
    /// Print every shortest solution, one per line
    #[arg(long, group = "instead")]
    all: bool,
    /// Print the number of shortest solutions
    #[arg(long, group = "instead")]
    count: bool,
    /// Print every move that begins a shortest solution
    #[arg(long, group = "instead")]
    hint: bool,
    /// Draw the boards step by step
    #[arg(long, group = "instead", conflicts_with = "format")]
    show: bool,
    /// jsonl adds the distance and the boards on the way, and svg draws those boards
    #[arg(long, value_enum, default_value_t)]
    format: SolveFormat,
    #[command(flatten)]
    pairing: PairsArg,
    #[command(flatten)]
    moves: SolutionArgs,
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
        let solver = common.solver()?;
        let style = self.moves.style(common);
        let is_picture = self.format == SolveFormat::Svg;
        if is_picture && (self.count || self.hint) {
            bail!("--format svg draws solutions, so it can't go with --count or --hint");
        }
        if common.is_quick() && (self.all || self.count || self.hint) {
            bail!(
                "--all, --count and --hint need exact distances, so they can't go with --quick or \
                 --effort"
            );
        }
        let run = Solving { args: &self, common, solver, style };
        if !self.puzzle.boards.is_empty() {
            let (start, goal) = self.puzzle.read(common)?;
            if is_picture {
                return run.draw([Ok((start, goal))]);
            }
            return print(|out| run.answer(out, &start, &goal));
        }
        let options = self.pairing.read_options(common, Grouping::Starts)?;
        // A count is the same in both directions, so it needn't know which board is the start.
        let options = options.for_moves(!self.count);
        refuse_stdout_among(&[Path::new("-").into()])?;
        let reader = records::from_stdin(&options, "boards, such as 123.46758", common)?;
        if is_picture {
            let pairs = reader.map(|record| record.map(|record| (record.start, record.goal)));
            return run.draw(pairs);
        }
        let takes_several_lines = self.show || (self.all && self.format == SolveFormat::Plain);
        print(|out| {
            for (number, record) in reader.enumerate() {
                let record = record?;
                if number > 0 && takes_several_lines {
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

/// Answers each puzzle of one run, as the arguments ask.
struct Solving<'a> {
    args: &'a Solve,
    common: &'a Common,
    solver: Solver,
    style: Style,
}

impl Solving<'_> {
    /// Calls `visit` with one solution, or with each under `--all`. An unsolvable pair has none.
    fn for_each_solution(
        &self,
        start: &Board,
        goal: &Board,
        mut visit: impl FnMut(Bounds, &[Move]) -> Result<()>,
    ) -> Result<()> {
        let order = self.style.order();
        if self.common.is_quick() {
            let Some((bounds, moves)) = self.solver.solve_quickly(start, goal, order)? else {
                return Ok(());
            };
            if bounds.exact().is_none() {
                let least = bounds.at_least();
                let most = bounds.at_most();
                self.common.note(format_args!(
                    "this solution has {most} moves, and the shortest has at least {least} \
                     ({bounds})"
                ));
            }
            return visit(bounds, &moves);
        }
        let wanted = if self.args.all { usize::MAX } else { 1 };
        for moves in self.solver.solutions(start, goal, order)?.take(wanted) {
            let moves = moves?;
            visit(Bounds::from(moves.len() as u16), &moves)?;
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
            self.for_each_solution(&start, &goal, |_, moves| {
                // `steps` takes the picture by value, and a closure can't move it out.
                picture = std::mem::replace(&mut picture, empty()).steps(&start, moves)?;
                Ok(())
            })?;
            if !start.can_reach(&goal) {
                picture = picture.unsolvable(&start, &goal)?;
            }
        }
        print(|out| Ok(write!(out, "{picture}")?))
    }

    fn json_distance(&self, found: Option<Bounds>) -> Distance {
        Distance { found, format: Format::Jsonl, is_quick: self.common.is_quick() }
    }

    fn answer(&self, out: &mut Out, start: &Board, goal: &Board) -> Result<()> {
        if self.args.count {
            self.write_count(out, start, goal)
        } else if self.args.hint {
            self.write_hint(out, start, goal)
        } else {
            self.write_solutions(out, start, goal)
        }
    }

    fn is_json(&self) -> bool {
        self.args.format == SolveFormat::Jsonl
    }

    fn write_count(&self, out: &mut Out, start: &Board, goal: &Board) -> Result<()> {
        let count = self.solver.count_solutions(start, goal)?;
        if self.is_json() {
            let distance = self.json_distance(self.common.distance(&self.solver, start, goal)?);
            writeln!(out, r#"{{"distance":{distance},"count":{count}}}"#)?;
        } else {
            writeln!(out, "{count}")?;
        }
        Ok(())
    }

    fn write_hint(&self, out: &mut Out, start: &Board, goal: &Board) -> Result<()> {
        let best_moves = self.solver.hint(start, goal, self.style.order())?;
        let hint = self.style.hint(start, &best_moves);
        if self.is_json() {
            let distance = self.json_distance(self.common.distance(&self.solver, start, goal)?);
            writeln!(out, r#"{{"distance":{distance},"hint":"{hint}"}}"#)?;
        } else if start.can_reach(goal) {
            writeln!(out, "{hint}")?;
        } else {
            writeln!(out, "unsolvable")?;
        }
        Ok(())
    }

    fn write_solutions(&self, out: &mut Out, start: &Board, goal: &Board) -> Result<()> {
        self.for_each_solution(start, goal, |bounds, moves| {
            self.write_solution(out, start, bounds, moves)?;
            // The next one may take a long search.
            if goal.size().cells() > MOST_CELLS_WITHOUT_SEARCH {
                out.flush()?;
            }
            Ok(())
        })?;
        if start.can_reach(goal) {
            return Ok(());
        }
        if self.is_json() {
            let distance = self.json_distance(None);
            writeln!(out, r#"{{"distance":{distance},"moves":"unsolvable","boards":[]}}"#)?;
        } else {
            writeln!(out, "unsolvable")?;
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
        let mut steps = moves.iter();
        let style = &self.style;
        let path = std::iter::successors(Some(*start), |board| board.play(*steps.next()?));
        let spelled = style.moves(start, moves);
        if self.args.show {
            // This stream drops the colours, or translates them for an old Windows console.
            out.flush()?;
            draw::solution(&mut anstream::stdout(), &path.collect::<Vec<_>>(), moves, style)?;
        } else if self.is_json() {
            let mut boards = Vec::new();
            for board in path {
                if !boards.is_empty() {
                    boards.push(b',');
                }
                style.write_board(&mut boards, &board, Format::Jsonl);
            }
            let distance = self.json_distance(Some(bounds));
            let boards = String::from_utf8(boards)?;
            writeln!(out, r#"{{"distance":{distance},"moves":"{spelled}","boards":[{boards}]}}"#)?;
        } else {
            writeln!(out, "{spelled}")?;
        }
        Ok(())
    }
}
