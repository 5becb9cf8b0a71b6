//! `jiugong random`.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use anyhow::Result;
use clap::Args;
use jiugong::{Board, Deal, Format, Picture, Style};

use super::MOST_CELLS_WITHOUT_SEARCH;
use crate::args::{Common, FormatOrSvg};
use crate::status::Status;
use crate::stdout::{Distance, print};

const EXAMPLES: &str = "\
Examples:
  jiugong random --distance 20                  one start, 20 moves from the goal
  jiugong random --count 100 --distance 5-10 --unique --seed 7
  jiugong random --per-distance 2 --format jsonl
  jiugong random --count 12 --distance 8 --format svg > handout.svg
  jiugong random --pairs --count 1000000 > pairs.txt";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Random {
    /// How many boards to generate
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// Generate N boards at each distance, nearest first
    #[arg(long, value_name = "N", conflicts_with = "count")]
    per_distance: Option<u64>,
    /// Only boards at this distance, or in a range such as 10-20 [default: any but 0]
    #[arg(long, value_name = "D|A-B", value_parser = distances)]
    distance: Option<RangeInclusive<u16>>,
    /// Only boards that can't reach the goal
    #[arg(long, conflicts_with_all = ["distance", "per_distance"])]
    unsolvable: bool,
    /// Print a goal beside each start. It is random too, unless --goal is given
    #[arg(long)]
    pairs: bool,
    /// Never repeat a board
    #[arg(long)]
    unique: bool,
    /// A whole number. The same seed always gives the same boards
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// csv and jsonl add the goal and the distance, and svg is a page to print
    #[arg(long, value_enum, default_value_t)]
    format: FormatOrSvg,
}

fn distances(text: &str) -> Result<RangeInclusive<u16>, &'static str> {
    const USAGE: &str = "give a number, or a rising range such as 10-20";
    let parse = |text: &str| match text.trim().parse::<u64>() {
        // No board is that far, so the library will say what is possible.
        Ok(number) => Ok(u16::try_from(number).unwrap_or(u16::MAX)),
        Err(_) => Err(USAGE),
    };
    let (least, most) = text.split_once('-').unwrap_or((text, text));
    let range = parse(least)?..=parse(most)?;
    if range.is_empty() { Err(USAGE) } else { Ok(range) }
}

impl Random {
    pub(crate) fn run(self, common: &Common) -> Result<Status> {
        let solver = common.solver()?;
        let style = common.style();
        let goal = common.read_options().read_goal()?;
        let request = self.request(goal, common);
        let format = match self.format {
            FormatOrSvg::Plain => Format::Plain,
            FormatOrSvg::Csv => Format::Csv,
            FormatOrSvg::Jsonl => Format::Jsonl,
            FormatOrSvg::Svg => {
                let picture = Picture::new(&style).handout(&solver, &request)?;
                return print(|out| Ok(write!(out, "{picture}")?));
            }
        };
        let pairs = solver.random(&request)?;

        // If each board takes a search, it is printed as soon as it is found.
        let needs_distances =
            self.distance.is_some() || self.per_distance.is_some() || format != Format::Plain;
        let is_slow = needs_distances && goal.size().cells() > MOST_CELLS_WITHOUT_SEARCH;
        print(|out| {
            if format == Format::Csv {
                let bounds = if common.is_quick() { ",at_least,at_most" } else { "" };
                writeln!(out, "start,goal,distance{bounds}")?;
            }
            let mut line = Vec::new();
            for pair in pairs {
                let (start, goal) = pair?;
                line.clear();
                if format == Format::Plain {
                    self.write_plain(&mut line, &start, &goal, &style);
                } else {
                    let found = common.distance(&solver, &start, &goal)?;
                    let distance = Distance { found, format, is_quick: common.is_quick() };
                    write_row(&mut line, &start, &goal, &distance, &style)?;
                }
                line.push(b'\n');
                out.write_all(&line)?;
                if is_slow {
                    out.flush()?;
                }
            }
            Ok(())
        })
    }

    fn request(&self, goal: Board, common: &Common) -> Deal {
        let has_random_goals = self.pairs && common.goal.is_none();
        let mut request =
            if has_random_goals { Deal::pairs(goal.size()) } else { Deal::starts(goal) };
        request = request.count(self.count).unique(self.unique).unsolvable(self.unsolvable);
        if let Some(count) = self.per_distance {
            request = request.per_distance(count);
        }
        if let Some(distances) = &self.distance {
            request = request.distances(distances.clone());
        }
        if let Some(seed) = self.seed {
            request = request.seed(seed);
        }
        request
    }

    fn write_plain(&self, line: &mut Vec<u8>, start: &Board, goal: &Board, style: &Style) {
        style.write_board(line, start, Format::Plain);
        if self.pairs {
            // If boards have spaces within them, a tab shows where the goal begins.
            line.push(if line.contains(&b' ') { b'\t' } else { b' ' });
            style.write_board(line, goal, Format::Plain);
        }
    }
}

/// A row of CSV or JSON Lines, without its line end.
fn write_row(
    line: &mut Vec<u8>,
    start: &Board,
    goal: &Board,
    distance: &Distance,
    style: &Style,
) -> io::Result<()> {
    let format = distance.format;
    let [before_start, before_goal, before_distance, end] = match format {
        Format::Jsonl => [r#"{"start":"#, r#","goal":"#, r#","distance":"#, "}"],
        _ => ["", ",", ",", ""],
    };
    line.extend(before_start.as_bytes());
    style.write_board(line, start, format);
    line.extend(before_goal.as_bytes());
    style.write_board(line, goal, format);
    write!(line, "{before_distance}{distance}{end}")
}
