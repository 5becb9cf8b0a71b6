//! Pictures for a terminal: a solution step by step, and a histogram.

use std::io::{self, Write};

use jiugong::{Board, Move, Style};

const BETWEEN_BOARDS: &str = "  ";
const BOLD_YELLOW: &str = "\x1b[1;33m";
const RESET: &str = "\x1b[0m";

/// `COLUMNS`, else the terminal's width, else 80.
fn width() -> usize {
    if let Some(columns) = std::env::var("COLUMNS").ok().and_then(|text| text.parse().ok()) {
        return columns;
    }
    match terminal_size::terminal_size_of(io::stdout()) {
        Some((terminal_size::Width(columns), _)) => columns.into(),
        None => 80,
    }
}

/// The boards of a solution side by side, as many to a row as the terminal has room for. `path`
/// begins with the start, and has one more board than there are `moves`.
pub(crate) fn solution(
    out: &mut impl Write,
    path: &[Board],
    moves: &[Move],
    style: &Style,
) -> io::Result<()> {
    let mut panels = vec![panel("start", &path[0], None, style)];
    for (number, (pair, &step)) in (1..).zip(path.windows(2).zip(moves)) {
        let title = format!("{number}: {}", style.moves(&pair[0], &[step]));
        // The tile that has moved is where the blank was.
        panels.push(panel(&title, &pair[1], Some(pair[0].blank()), style));
    }

    let top_of_frame = &panels[0][1];
    let panel_width = top_of_frame.len() + BETWEEN_BOARDS.len();
    let panels_per_row = (width() + BETWEEN_BOARDS.len()) / panel_width;
    for (number, row) in panels.chunks(panels_per_row.max(1)).enumerate() {
        if number > 0 {
            writeln!(out)?;
        }
        for line in 0..row[0].len() {
            let parts: Vec<_> = row.iter().map(|panel| panel[line].as_str()).collect();
            writeln!(out, "{}", parts.join(BETWEEN_BOARDS).trim_end())?;
        }
    }
    Ok(())
}

/// The lines of one board in a frame, under a title. The `marked` cell gets brackets and colour.
fn panel(title: &str, board: &Board, marked: Option<usize>, style: &Style) -> Vec<String> {
    let size = board.size();
    let texts: Vec<_> = board.cells().iter().map(|&cell| style.cell(size, cell)).collect();
    let cell_width = texts.iter().map(|text| text.chars().count()).max().unwrap_or(1);
    let mut cells: Vec<_> = texts.iter().map(|text| format!(" {text:>cell_width$} ")).collect();
    if let Some(at) = marked {
        cells[at] = format!("{BOLD_YELLOW}[{:>cell_width$}]{RESET}", texts[at]);
    }

    let rule = format!("+{}+", "-".repeat(size.cols() * (cell_width + 2)));
    let mut lines = vec![format!("{title:<width$}", width = rule.len()), rule.clone()];
    lines.extend(cells.chunks(size.cols()).map(|row| format!("|{}|", row.concat())));
    lines.push(rule);
    lines
}

/// A bar for each distance, as long as its number of boards.
pub(crate) fn histogram(out: &mut impl Write, boards: &[u64]) -> io::Result<()> {
    let most = boards.iter().copied().max().unwrap_or(1);
    let digits = most.to_string().len().max("boards".len());
    let before_the_bar = "distance  ".len() + digits + 2;
    let longest_bar = width().min(100).saturating_sub(before_the_bar).max(1) as u64;
    writeln!(out, "distance  {:>digits$}", "boards")?;
    for (distance, &count) in boards.iter().enumerate() {
        let bar = "#".repeat((count * longest_bar).div_ceil(most) as usize);
        writeln!(out, "{distance:>8}  {count:>digits$}  {bar}")?;
    }
    Ok(())
}
