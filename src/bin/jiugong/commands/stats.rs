//! `jiugong stats`.

use std::io::Write;

use anyhow::Result;
use clap::Args;
use jiugong::{Board, Picture, Stats, Style};

use crate::args::{Common, FormatOrSvg};
use crate::draw;
use crate::status::Status;
use crate::stdout::{Out, print};

const EXAMPLES: &str = "\
Examples:
  jiugong stats                      a bar chart, the mean and the hardest boards
  jiugong stats --goal spiral
  jiugong stats --size 2x3 --format csv
  jiugong stats --format svg > distances.svg";

/// Some goals have hundreds of hardest boards.
const MOST_LISTED: usize = 20;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Statistics {
    /// csv and jsonl give just `distance` and `boards`; svg is a picture of the chart
    #[arg(long, value_enum, default_value_t)]
    format: FormatOrSvg,
}

impl Statistics {
    pub(crate) fn run(self, common: &Common) -> Result<Status> {
        let goal = common.read_options().read_goal()?;
        let stats = common.solver()?.stats(&goal)?;
        let rows = stats.histogram.iter().enumerate();
        let style = common.style();
        print(|out| {
            match self.format {
                FormatOrSvg::Csv => {
                    writeln!(out, "distance,boards")?;
                    for (distance, boards) in rows {
                        writeln!(out, "{distance},{boards}")?;
                    }
                }
                FormatOrSvg::Jsonl => {
                    for (distance, boards) in rows {
                        writeln!(out, r#"{{"distance":{distance},"boards":{boards}}}"#)?;
                    }
                }
                FormatOrSvg::Svg => {
                    write!(out, "{}", Picture::new(&style).histogram(&goal, &stats)?)?;
                }
                FormatOrSvg::Plain => write_chart(out, &goal, &stats, &style)?,
            }
            Ok(())
        })
    }
}

fn write_chart(out: &mut Out, goal: &Board, stats: &Stats, style: &Style) -> Result<()> {
    draw::histogram(out, &stats.histogram)?;
    let boards: u64 = stats.histogram.iter().sum();
    let goal = style.board(goal);
    writeln!(out, "\n{boards} boards can reach {goal}, in a mean of {:.2} moves.", stats.mean)?;
    writeln!(out, "The hardest, at {} moves:", stats.histogram.len() - 1)?;
    for board in stats.hardest.iter().take(MOST_LISTED) {
        writeln!(out, "  {}", style.board(board))?;
    }
    if stats.hardest.len() > MOST_LISTED {
        writeln!(out, "  and {} more", stats.hardest.len() - MOST_LISTED)?;
    }
    Ok(())
}
