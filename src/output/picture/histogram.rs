//! A bar chart of the boards at each distance.

use super::canvas::{ACCENT, Canvas, FAINT, Font, RULE, extent};
use crate::puzzle::{Board, Style};
use crate::solver::Stats;

/// The room for the counts, to the left of the bars.
const AXIS: usize = 80;
const WIDTH: usize = 680;
const HEIGHT: usize = 260;
/// The most grid lines across the chart, above its base.
const MOST_GRID_LINES: u64 = 5;
/// The room that a distance's label needs.
const LABEL_WIDTH: usize = 26;

/// Draws the goal and a summary from `top` down, and the chart under them.
pub(super) fn draw(canvas: &mut Canvas, top: usize, goal: &Board, stats: &Stats, style: &Style) {
    let counts = &stats.histogram;
    let boards = with_commas(counts.iter().sum());
    let farthest = counts.len().saturating_sub(1);
    let (width, height) = extent(goal);
    canvas.board((AXIS, top), goal, None, style);
    let x = AXIS + width + 20;
    let y = top + height / 2;
    canvas.text((x, y - 5), Font::TITLE, &format!("{boards} boards can reach this goal"));
    let summary = format!("in a mean of {:.2} moves, and at most {farthest}", stats.mean);
    canvas.text((x, y + 17), Font::LABEL, &summary);
    draw_chart(canvas, top + height + 36 + HEIGHT, counts);
}

/// Draws a bar for each count, standing on the line at `base`.
fn draw_chart(canvas: &mut Canvas, base: usize, counts: &[u64]) {
    let highest = counts.iter().copied().fold(1, u64::max);
    let grid_step = round_step(|step| highest.div_ceil(step) <= MOST_GRID_LINES);
    let ceiling = highest.next_multiple_of(grid_step);
    let height_of = |count: u64| (count * HEIGHT as u64).div_ceil(ceiling) as usize;
    // The distance from one bar to the next.
    let pitch = WIDTH / counts.len().max(1);

    canvas.text((AXIS - 8, base - HEIGHT - 16), Font::LABEL.flush_right(), "boards");
    for line in 0..=ceiling / grid_step {
        let count = line * grid_step;
        let y = base - height_of(count);
        canvas.line((AXIS, y), pitch * counts.len(), if count == 0 { FAINT } else { RULE });
        canvas.text((AXIS - 8, y + 4), Font::LABEL.flush_right(), &with_commas(count));
    }

    let label_step = round_step(|step| step as usize * pitch >= LABEL_WIDTH) as usize;
    for (distance, &count) in counts.iter().enumerate() {
        let x = AXIS + distance * pitch;
        let height = height_of(count);
        canvas.add(format_args!(
            r#"<rect x="{}" y="{}" width="{}" height="{height}" fill="{ACCENT}"><title>{} at distance {distance}</title></rect>"#,
            x + 1,
            base - height,
            pitch - 2,
            with_commas(count)
        ));
        if distance % label_step == 0 {
            canvas.text((x + pitch / 2, base + 18), Font::LABEL.centred(), &distance.to_string());
        }
    }
    canvas.text((AXIS + WIDTH / 2, base + 42), Font::LABEL.centred(), "moves from the goal");
    canvas.grow_to(AXIS + WIDTH + 8, base);
}

/// The first of 1, 2, 5, 10, 20, … that is large enough.
fn round_step(is_enough: impl Fn(u64) -> bool) -> u64 {
    let mut steps = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    steps.find(|&step| is_enough(step)).expect("the steps have no end")
}

/// Writes a number as in `181,440`.
fn with_commas(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", with_commas(thousands), number % 1000),
    }
}
