//! A bar chart of the boards at each distance.

use super::canvas::{ACCENT, Canvas, FAINT, Font, RULE, extent};
use crate::puzzle::Board;
use crate::solver::statistics::Stats;
use crate::style::Style;

/// The room for the counts, to the left of the bars.
const AXIS: usize = 80;
const WIDTH: usize = 680;
const HEIGHT: usize = 260;
/// The most lines across the chart, above its base.
const MOST_RULES: u64 = 5;
/// The room that a distance's label needs.
const LABEL_WIDTH: usize = 26;

pub(super) fn draw(canvas: &mut Canvas, top: usize, goal: &Board, stats: &Stats, style: &Style) {
    let (counts, (width, height)) = (&stats.histogram, extent(goal));
    let (boards, farthest) = (grouped(counts.iter().sum()), counts.len().saturating_sub(1));
    canvas.board((AXIS, top), goal, None, style);
    let (x, y) = (AXIS + width + 20, top + height / 2);
    canvas.text((x, y - 5), Font::TITLE, &format!("{boards} boards can reach this goal"));
    let summary = format!("in a mean of {:.2} moves, and at most {farthest}", stats.mean);
    canvas.text((x, y + 17), Font::LABEL, &summary);

    let most = counts.iter().copied().fold(1, u64::max);
    let step = round_step(|step| most.div_ceil(step) <= MOST_RULES);
    let (ceiling, base) = (most.next_multiple_of(step), top + height + 36 + HEIGHT);
    let rise = |count: u64| (count * HEIGHT as u64).div_ceil(ceiling) as usize;
    let pitch = WIDTH / (farthest + 1);
    canvas.text((AXIS - 8, base - HEIGHT - 16), Font::LABEL.flush_right(), "boards");
    for count in (0..=ceiling / step).map(|rule| rule * step) {
        let y = base - rise(count);
        canvas.line((AXIS, y), pitch * counts.len(), if count == 0 { FAINT } else { RULE });
        canvas.text((AXIS - 8, y + 4), Font::LABEL.flush_right(), &grouped(count));
    }
    let every = round_step(|every| every as usize * pitch >= LABEL_WIDTH) as usize;
    for (distance, &count) in counts.iter().enumerate() {
        let (x, rise) = (AXIS + distance * pitch, rise(count));
        canvas.add(format_args!(
            r#"<rect x="{}" y="{}" width="{}" height="{rise}" fill="{ACCENT}"><title>{} at distance {distance}</title></rect>"#,
            x + 1,
            base - rise,
            pitch - 2,
            grouped(count)
        ));
        if distance % every == 0 {
            canvas.text((x + pitch / 2, base + 18), Font::LABEL.centred(), &distance.to_string());
        }
    }
    canvas.text((AXIS + WIDTH / 2, base + 42), Font::LABEL.centred(), "moves from the goal");
    canvas.reach(AXIS + WIDTH + 8, base);
}

/// The first of 1, 2, 5, 10, 20, … that is large enough.
fn round_step(is_enough: impl Fn(u64) -> bool) -> u64 {
    let mut steps = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    steps.find(|&step| is_enough(step)).expect("the steps have no end")
}

/// As in `181,440`.
fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}
