//! A bar chart of times, on a logarithmic scale, as SVG.

use crate::timing::duration;

const LEFT: f64 = 170.0;
const DECADE: f64 = 60.0;
const ROW: usize = 30;
const TOP: usize = 44;

pub(crate) fn draw(results: &[(&str, f64)]) -> String {
    let width_of = |seconds: f64| (seconds / 1e-9).log10() * DECADE;
    let bottom = TOP + ROW * results.len();
    let mut parts = vec![
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 700 {}" font-family="sans-serif" font-size="14">"#, bottom + 30),
        r#"<rect width="100%" height="100%" fill="white"/>"#.into(),
        r#"<text x="12" y="24" font-weight="bold">Time for one random 3x3 pair, on one thread (logarithmic; shorter is better)</text>"#.into(),
    ];
    for (seconds, label) in [(1e-9, "1 ns"), (1e-6, "1 µs"), (1e-3, "1 ms")] {
        let x = LEFT + width_of(seconds);
        parts.push(format!(r##"<path d="M{x:.0} {TOP}V{bottom}" stroke="#ccc"/>"##));
        parts.push(format!(
            r##"<text x="{x:.0}" y="{}" text-anchor="middle" fill="#555">{label}</text>"##,
            bottom + 18
        ));
    }
    for (number, &(name, seconds)) in results.iter().enumerate() {
        let (y, width) = (TOP + ROW * number, width_of(seconds));
        let colour =
            if name.contains("jiugong") || name.contains("Solver") { "#1f6feb" } else { "#8b949e" };
        parts.push(format!(
            r#"<text x="{}" y="{}" text-anchor="end">{name}</text>"#,
            LEFT - 8.0,
            y + 20
        ));
        parts.push(format!(
            r#"<rect x="{LEFT}" y="{}" width="{width:.0}" height="20" fill="{colour}"/>"#,
            y + 5
        ));
        parts.push(format!(
            r#"<text x="{:.0}" y="{}">{}</text>"#,
            LEFT + width + 6.0,
            y + 20,
            duration(seconds)
        ));
    }
    parts.join("\n") + "\n</svg>\n"
}
