//! A bar chart of times, on a logarithmic scale, as SVG.

use crate::timing::duration;

const LEFT: f64 = 190.0;
const DECADE: f64 = 62.0;
const ROW: usize = 22;
const TOP: usize = 40;

/// One work, and the seconds that each program takes for it. jiugong comes first.
pub(crate) struct Panel {
    pub(crate) title: &'static str,
    pub(crate) bars: Vec<(String, f64)>,
}

pub(crate) fn draw(panels: &[Panel]) -> String {
    let width_of = |seconds: f64| (seconds / 1e-9).log10() * DECADE;
    let mut y = TOP;
    let mut parts = Vec::new();
    for Panel { title, bars } in panels {
        y += ROW;
        parts.push(format!(r#"<text x="12" y="{}" font-weight="bold">{title}</text>"#, y - 6));
        for (number, (name, seconds)) in bars.iter().enumerate() {
            let colour = if number == 0 { "#1f6feb" } else { "#8b949e" };
            let width = width_of(*seconds);
            let time = duration(*seconds);
            let line = y + 14;
            let before = LEFT - 8.0;
            let after = LEFT + width + 6.0;
            parts.extend([
                format!(r#"<text x="{before}" y="{line}" text-anchor="end">{name}</text>"#),
                format!(r#"<path d="M{LEFT} {y}h{width:.0}v18H{LEFT}z" fill="{colour}"/>"#),
                format!(r#"<text x="{after:.0}" y="{line}">{time}</text>"#),
            ]);
            y += ROW;
        }
    }
    let scale = [(1e-9, "1 ns"), (1e-6, "1 µs"), (1e-3, "1 ms")].map(|(seconds, label)| {
        let x = LEFT + width_of(seconds);
        let below = y + 18;
        format!(
            r##"<path d="M{x:.0} {TOP}V{y}" stroke="#ddd"/>
<text x="{x:.0}" y="{below}" text-anchor="middle" fill="#555">{label}</text>"##
        )
    });
    let height = y + 30;
    let scale = scale.join("\n");
    let parts = parts.join("\n");
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 700 {height}" font-family="sans-serif" font-size="14">
<rect width="100%" height="100%" fill="white"/>
<text x="12" y="24">Time for a 3x3 record on one thread, logarithmic. polars and DuckDB only parse it.</text>
{scale}
{parts}
</svg>
"#
    )
}
