//! SVG's shapes, and the one routine that draws a board.
//!
//! There is no style sheet, id or script. So any number of pictures can share one web page, and
//! slide programs, which know little of SVG, show them as a browser does.

use std::fmt::{self, Display, Write};

use crate::puzzle::{Board, Style};

// Colours.
pub(super) const PAPER: &str = "#ffffff";
pub(super) const INK: &str = "#26221f";
pub(super) const FAINT: &str = "#6f675f";
pub(super) const RULE: &str = "#d9d2c7";
/// Dark enough that a marked tile stands out in black and white too.
pub(super) const ACCENT: &str = "#c2402a";
const TRAY: &str = "#e2dacb";

struct TileColours {
    fill: &'static str,
    edge: &'static str,
    ink: &'static str,
}

const PLAIN_TILE: TileColours = TileColours { fill: PAPER, edge: RULE, ink: INK };
const MARKED_TILE: TileColours = TileColours { fill: ACCENT, edge: ACCENT, ink: PAPER };

/// The side of a tile, in pixels as all lengths are.
const TILE: usize = 32;
const GAP: usize = 3;
/// The distance from one tile's edge to the same edge of the next.
const PITCH: usize = TILE + GAP;

/// The width and height at which a board is drawn.
pub(super) fn extent(board: &Board) -> (usize, usize) {
    (board.size().cols() * PITCH + GAP, board.size().rows() * PITCH + GAP)
}

/// SVG elements, and the width and height that hold them all. Points are `(x, y)` from the top
/// left.
#[derive(Clone, Debug, Default)]
pub(super) struct Canvas {
    pub(super) elements: String,
    pub(super) width: usize,
    pub(super) height: usize,
}

/// How a line of text is set.
#[derive(Clone, Copy)]
pub(super) struct Font {
    pub(super) size: usize,
    colour: &'static str,
    weight: u16,
    anchor: &'static str,
}

impl Font {
    pub(super) const TITLE: Self = Self { size: 17, colour: INK, weight: 600, anchor: "start" };
    pub(super) const LABEL: Self = Self { size: 13, colour: FAINT, weight: 400, anchor: "start" };

    pub(super) fn centred(self) -> Self {
        Self { anchor: "middle", ..self }
    }

    pub(super) fn flush_right(self) -> Self {
        Self { anchor: "end", ..self }
    }

    pub(super) fn colour(self, colour: &'static str) -> Self {
        Self { colour, ..self }
    }
}

impl Canvas {
    /// Adds any element. The caller has to [make room](Canvas::grow_to) for it.
    pub(super) fn add(&mut self, element: fmt::Arguments<'_>) {
        writeln!(self.elements, "{element}").expect("a string takes any write");
    }

    /// Makes the canvas large enough to hold this point.
    pub(super) fn grow_to(&mut self, x: usize, y: usize) {
        self.width = self.width.max(x);
        self.height = self.height.max(y);
    }

    /// Adds a line of text, whose baseline is at `y`.
    pub(super) fn text(&mut self, (x, y): (usize, usize), font: Font, text: &str) {
        let Font { size, colour, weight, anchor } = font;
        self.add(format_args!(
            r#"<text x="{x}" y="{y}" font-size="{size}" font-weight="{weight}" fill="{colour}" text-anchor="{anchor}">{}</text>"#,
            Escaped(text)
        ));
        // The viewer chooses the font, so this is an estimate on the wide side.
        let width = if anchor == "start" { text.chars().count() * size * 3 / 5 } else { 0 };
        self.grow_to(x + width, y + size / 4);
    }

    /// Adds a horizontal line, which goes right from this point.
    pub(super) fn line(&mut self, (x, y): (usize, usize), len: usize, colour: &str) {
        self.add(format_args!(r#"<path d="M{x} {y}h{len}" stroke="{colour}"/>"#));
        self.grow_to(x + len, y);
    }

    /// Adds a small arrow that points right, centred on this point.
    pub(super) fn arrow(&mut self, (x, y): (usize, usize)) {
        self.add(format_args!(
            r#"<path d="M{} {y}h12m-5-5 5 5-5 5" fill="none" stroke="{FAINT}" stroke-width="1.5"/>"#,
            x - 6
        ));
    }

    /// Draws a board from its top left corner, with the tile in cell `marked` in colour. The blank
    /// is left empty, unless the style says how to spell it.
    pub(super) fn board(
        &mut self,
        (left, top): (usize, usize),
        board: &Board,
        marked: Option<usize>,
        style: &Style,
    ) {
        let size = board.size();
        let (width, height) = extent(board);
        self.add(format_args!(r#"<g><title>{}</title>"#, Escaped(&style.board(board))));
        self.add(format_args!(
            r#"<rect x="{left}" y="{top}" width="{width}" height="{height}" rx="8" fill="{TRAY}" stroke="{FAINT}"/>"#
        ));
        for (at, &cell) in board.cells().iter().enumerate() {
            let x = left + GAP + at % size.cols() * PITCH;
            let y = top + GAP + at / size.cols() * PITCH;
            let TileColours { fill, edge, ink } =
                if marked == Some(at) { MARKED_TILE } else { PLAIN_TILE };
            if cell != 0 {
                self.add(format_args!(
                    r#"<rect x="{x}" y="{y}" width="{TILE}" height="{TILE}" rx="5" fill="{fill}" stroke="{edge}"/>"#
                ));
            }
            if cell != 0 || style.blank.is_some() {
                let font = if cell == 0 { Font::LABEL } else { Font::TITLE.colour(ink) };
                // Digits are about 0.7 of the font's size high.
                let centre = (x + TILE / 2, y + TILE / 2 + (font.size * 7).div_ceil(20));
                self.text(centre, font.centred(), &style.cell(size, cell));
            }
        }
        self.add(format_args!("</g>"));
        self.grow_to(left + width, top + height);
    }
}

/// Displays text so that XML reads it as text.
struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '&' | '<' | '>' | '"' => write!(f, "&#{};", u32::from(c)),
            // XML has no way to write these.
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => f.write_char(char::REPLACEMENT_CHARACTER),
            _ => f.write_char(c),
        })
    }
}
