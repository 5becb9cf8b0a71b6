//! `jiugong random`.

use std::io::Write;
use std::ops::RangeInclusive;

use anyhow::Result;
use clap::Args;
use jiugong::{Board, Deal, Format, Picture, Style};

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
    /// How many
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// N at each distance, nearest first
    #[arg(long, value_name = "N", conflicts_with = "count")]
    per_distance: Option<u64>,
    /// Only at this distance, or within this range [default: any but 0]
    #[arg(long, value_name = "D|A-B", value_parser = distances)]
    distance: Option<RangeInclusive<u8>>,
    /// Only boards that can't reach the goal
    #[arg(long, conflicts_with_all = ["distance", "per_distance"])]
    unsolvable: bool,
    /// A start and a goal on each line; the goal is random unless --goal gives it
    #[arg(long)]
    pairs: bool,
    /// No board twice
    #[arg(long)]
    unique: bool,
    /// The same seed always gives the same boards
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// csv and jsonl give the start, the goal and the distance; svg is a page to print
    #[arg(long, value_enum, default_value_t)]
    format: FormatOrSvg,
}

fn distances(text: &str) -> Result<RangeInclusive<u8>, &'static str> {
    // No board is as far as 255, so the deal will say what is possible.
    let number = |text: &str| {
        text.trim().parse::<u64>().ok().map(|number| number.try_into().unwrap_or(u8::MAX))
    };
    let (least, most) = text.split_once('-').unwrap_or((text, text));
    let range = number(least).zip(number(most)).map(|(least, most)| least..=most);
    range.filter(|range| !range.is_empty()).ok_or("give a number, or a rising range such as 10-20")
}

impl Random {
    pub(crate) fn run(self, common: &Common) -> Result<Status> {
        let (solver, style, goal) =
            (common.solver()?, common.style(), common.read_options().read_goal()?);
        let deal = if self.pairs && common.goal.is_none() {
            Deal::pairs(goal.size())
        } else {
            Deal::starts(goal)
        };
        let mut deal = deal.count(self.count).unique(self.unique).unsolvable(self.unsolvable);
        if let Some(count) = self.per_distance {
            deal = deal.per_distance(count);
        }
        if let Some(distances) = &self.distance {
            deal = deal.distances(distances.clone());
        }
        if let Some(seed) = self.seed {
            deal = deal.seed(seed);
        }
        let format = match self.format {
            FormatOrSvg::Plain => Format::Plain,
            FormatOrSvg::Csv => Format::Csv,
            FormatOrSvg::Jsonl => Format::Jsonl,
            FormatOrSvg::Svg => {
                let picture = Picture::new(&style).handout(&solver, &deal)?;
                return print(|out| Ok(write!(out, "{picture}")?));
            }
        };
        let pairs = solver.try_random(&deal)?;
        // These take searches, and are worth seeing as they come.
        let is_slow = goal.size().cells() > 12
            && (self.distance.is_some() || self.per_distance.is_some() || format != Format::Plain);
        print(|out| {
            if format == Format::Csv {
                let bounds = if common.quick { ",at_least,at_most" } else { "" };
                writeln!(out, "start,goal,distance{bounds}")?;
            }
            let mut line = Vec::new();
            for pair in pairs {
                let (start, goal) = pair?;
                line.clear();
                match format {
                    Format::Plain => self.write_plain(&mut line, &start, &goal, &style),
                    format => {
                        let found = solver.distance_or_bounds(&start, &goal)?;
                        let distance = Distance { found, format, is_quick: common.quick };
                        write_row(&mut line, [&start, &goal], &distance, &style);
                    }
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

    fn write_plain(&self, line: &mut Vec<u8>, start: &Board, goal: &Board, style: &Style) {
        style.write_board(line, start, Format::Plain);
        if self.pairs {
            line.push(if line.contains(&b' ') { b'\t' } else { b' ' });
            style.write_board(line, goal, Format::Plain);
        }
    }
}

fn write_row(line: &mut Vec<u8>, boards: [&Board; 2], distance: &Distance, style: &Style) {
    let format = distance.format;
    let signs = match format {
        Format::Jsonl => [r#"{"start":"#, r#","goal":"#, r#","distance":"#, "}"],
        _ => ["", ",", ",", ""],
    };
    for (before, board) in signs.iter().zip(boards) {
        line.extend(before.as_bytes());
        style.write_board(line, board, format);
    }
    write!(line, "{}{distance}{}", signs[2], signs[3]).expect("a vector takes any write");
}
