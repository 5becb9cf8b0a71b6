//! `jiugong stats`.

use std::io::Write;

use anyhow::Result;
use clap::Args;
use jiugong::Picture;

use crate::args::{Common, FormatOrSvg};
use crate::draw;
use crate::status::Status;
use crate::stdout::print;

const EXAMPLES: &str = "\
Examples:
  jiugong stats                      a bar chart, the mean and the hardest boards
  jiugong stats --goal spiral
  jiugong stats --size 2x3 --format csv
  jiugong stats --format svg > distances.svg";

const MOST_LISTED: usize = 20;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Stats {
    /// csv and jsonl give just `distance` and `boards`; svg is a picture of the chart
    #[arg(long, value_enum, default_value_t)]
    format: FormatOrSvg,
}

impl Stats {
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
                FormatOrSvg::Plain => {
                    draw::histogram(out, &stats.histogram)?;
                    let (boards, farthest) =
                        (stats.histogram.iter().sum::<u64>(), stats.histogram.len() - 1);
                    writeln!(
                        out,
                        "\n{boards} boards can reach {}, in a mean of {:.2} moves.",
                        style.board(&goal),
                        stats.mean
                    )?;
                    writeln!(out, "The hardest, at {farthest} moves:")?;
                    for board in stats.hardest.iter().take(MOST_LISTED) {
                        writeln!(out, "  {}", style.board(board))?;
                    }
                    if let Some(more @ 1..) = stats.hardest.len().checked_sub(MOST_LISTED) {
                        writeln!(out, "  and {more} more")?;
                    }
                }
            }
            Ok(())
        })
    }
}
