//! Pictures for a terminal: a solution step by step, and a histogram.

use std::io::{self, Write};

use jiugong::{Board, Move, Style};

const BETWEEN_BOARDS: &str = "  ";
const BOLD_YELLOW: &str = "\x1b[1;33m";
const RESET: &str = "\x1b[0m";

/// `COLUMNS`, else the terminal's width, else 80.
fn width() -> usize {
    let asked = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    asked.or_else(|| Some(terminal_size::terminal_size_of(io::stdout())?.0.0.into())).unwrap_or(80)
}

/// The boards of a solution side by side, each with the tile that has just moved in brackets and
/// in colour.
pub(crate) fn solution(
    out: &mut impl Write,
    path: &[Board],
    moves: &[Move],
    style: &Style,
) -> io::Result<()> {
    let size = path[0].size();
    let cell_width = path[0]
        .cells()
        .iter()
        .map(|&cell| style.cell(size, cell).chars().count())
        .max()
        .unwrap_or(1);
    let inner = size.cols() * (cell_width + 2);
    let rule = format!("+{}+", "-".repeat(inner));

    let panels: Vec<Vec<String>> = (0..path.len())
        .map(|step| {
            let before = step.checked_sub(1).map(|last| &path[last]);
            let title = before.map_or("start".into(), |before| {
                format!("{step}: {}", style.moves(before, &moves[step - 1..step]))
            });
            let cell = |at: usize| {
                let text = style.cell(size, path[step].cells()[at]);
                match before.is_some_and(|before| before.blank() == at) {
                    true => format!("{BOLD_YELLOW}[{text:>cell_width$}]{RESET}"),
                    false => format!(" {text:>cell_width$} "),
                }
            };
            let row = |row: usize| {
                format!(
                    "|{}|",
                    (row * size.cols()..).take(size.cols()).map(cell).collect::<String>()
                )
            };
            let top = [format!("{title:<0$}", rule.len()), rule.clone()];
            top.into_iter().chain((0..size.rows()).map(row)).chain([rule.clone()]).collect()
        })
        .collect();

    let across = (width() + BETWEEN_BOARDS.len()) / (rule.len() + BETWEEN_BOARDS.len());
    for (number, band) in panels.chunks(across.max(1)).enumerate() {
        if number > 0 {
            writeln!(out)?;
        }
        for line in 0..band[0].len() {
            let parts: Vec<_> = band.iter().map(|panel| panel[line].as_str()).collect();
            writeln!(out, "{}", parts.join(BETWEEN_BOARDS).trim_end())?;
        }
    }
    Ok(())
}

/// A bar for each distance.
pub(crate) fn histogram(out: &mut impl Write, boards: &[u64]) -> io::Result<()> {
    let most = boards.iter().copied().max().unwrap_or(1);
    let digits = most.to_string().len().max("boards".len());
    let room = width().min(100).saturating_sub("distance  ".len() + digits + 2).max(1) as u64;
    writeln!(out, "distance  {:>digits$}", "boards")?;
    for (distance, &count) in boards.iter().enumerate() {
        let bar = "#".repeat((count * room).div_ceil(most) as usize);
        writeln!(out, "{distance:>8}  {count:>digits$}  {bar}")?;
    }
    Ok(())
}
