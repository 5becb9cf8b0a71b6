//! Each form of record is taken up to its first bad one, and no further.

use super::*;

fn sizes() -> impl Iterator<Item = Size> {
    Size::all().filter(|size| size.has_whole_table())
}

/// Lines of text in one format, and the pairs that they spell.
struct Sample {
    format: RecordFormat,
    bytes: Vec<u8>,
    pairs: Vec<StartAndGoal>,
}

impl Sample {
    /// `gap` separates the cells, and `blanks` spell the blank in the first and second board.
    fn new(mut pairs: Vec<StartAndGoal>, goal: GoalPlace, gap: &str, blanks: [&str; 2]) -> Self {
        let mut lines = Vec::new();
        for (start, own_goal) in &mut pairs {
            let boards = match goal {
                GoalPlace::First => vec![*own_goal, *start],
                GoalPlace::Second => vec![*start, *own_goal],
                GoalPlace::Fixed(goal) => {
                    *own_goal = goal;
                    vec![*start]
                }
            };
            let cells = boards.iter().zip(blanks).flat_map(|(board, blank)| {
                let spell =
                    move |&cell: &u8| if cell == 0 { blank.into() } else { cell.to_string() };
                board.cells().iter().map(spell)
            });
            lines.push(cells.collect::<Vec<_>>());
        }
        let size = pairs[0].0.size();
        let cells = lines[0].len();
        let pieces: Vec<_> = (vec!["c"; cells].join(gap) + "\n")
            .bytes()
            .map(|byte| if byte == b'c' { RecordPiece::Cell } else { RecordPiece::Literal(byte) })
            .collect();
        let blanks = &blanks.map(str::as_bytes)[..cells / size.cells()];
        let bytes = lines.iter().flat_map(|cells| (cells.join(gap) + "\n").into_bytes()).collect();
        Self {
            format: RecordFormat::new(size, &pieces, blanks, goal, |_| false).unwrap(),
            bytes,
            pairs,
        }
    }

    /// Checks that just the first `good` records are taken from these bytes.
    #[track_caller]
    fn check(&self, bytes: &[u8], good: usize) {
        check(Records::Text(&self.format, bytes), &self.pairs[..good]);
    }
}

/// Records of every size, with the goal in each of its places, and blanks of each kind.
fn texts(records: usize) -> Vec<Sample> {
    let mut texts = Vec::new();
    for size in sizes() {
        let pairs = seeded_pairs(size, records);
        let packed = if size.cells() > 10 { " " } else { "" };
        let highest = size.cells().to_string();
        for (goal, gap, blanks) in [
            (GoalPlace::Second, packed, ["0", "."]),
            (GoalPlace::First, ", ", ["null", &highest]),
            (GoalPlace::Fixed(pairs[0].1), " ||| ", ["-1", ""]),
        ] {
            texts.push(Sample::new(pairs.clone(), goal, gap, blanks));
        }
    }
    texts
}

#[test]
fn a_full_batch_of_text() {
    for text in texts(BATCH + 3) {
        text.check(&text.bytes, BATCH);
    }
}

#[test]
fn text_that_ends_at_any_byte() {
    for text in texts(66).iter().step_by(7) {
        for len in (0..=text.bytes.len()).step_by(3) {
            text.check(&text.bytes[..len], len / text.format.stride);
        }
    }
}

#[test]
fn any_other_byte_in_any_column_stops_at_its_record() {
    let is_chosen =
        |text: &&Sample| ["2x2", "3x3", "3x4"].contains(&&*text.format.size.to_string());
    for text in texts(35).iter().filter(is_chosen) {
        let stride = text.format.stride;
        for (column, change) in (0..stride).flat_map(|at| (1..=u8::MAX).map(move |by| (at, by))) {
            let record = (column + usize::from(change)) % 35;
            let mut bytes = text.bytes.clone();
            bytes[record * stride + column] ^= change;
            text.check(&bytes, record);
        }
    }
}

#[test]
fn the_bytes_that_stand_for_long_cells_are_no_cells() {
    let pairs = seeded_pairs(Size::new(3, 4).unwrap(), 2);
    let text = Sample::new(pairs, GoalPlace::Second, " ", ["null", "null"]);
    for (long, short) in [("10", ": "), ("11", "; "), ("null", "0   ")] {
        text.check(str::from_utf8(&text.bytes).unwrap().replacen(long, short, 1).as_bytes(), 0);
    }
}

#[test]
fn raw_cells_up_to_the_first_bad_one() {
    for size in sizes() {
        let pairs = seeded_pairs(size, 70);
        let starts: Vec<_> = pairs.iter().flat_map(|pair| pair.0.cells()).copied().collect();
        let goals: Vec<_> = pairs.iter().flat_map(|pair| pair.1.cells()).copied().collect();
        check(Records::Cells(size, &starts, RawGoals::Each(&goals)), &pairs);
        let to_one_goal: Vec<_> = pairs.iter().map(|pair| (pair.0, pairs[0].1)).collect();
        check(Records::Cells(size, &starts, RawGoals::One(pairs[0].1)), &to_one_goal);
        for change in 1..=u8::MAX {
            let at = usize::from(change) * 13 % starts.len();
            for side in 0..2 {
                let mut cells = [starts.clone(), goals.clone()];
                cells[side][at] ^= change;
                let records = Records::Cells(size, &cells[0], RawGoals::Each(&cells[1]));
                check(records, &pairs[..at / size.cells()]);
            }
        }
    }
}

#[test]
fn boards_up_to_the_first_of_another_size() {
    for (size, other) in sizes().flat_map(|size| Size::all().map(move |other| (size, other))) {
        let mut pairs = seeded_pairs(size, 70);
        pairs[66].1 = Board::ordered(other);
        check(Records::Pairs(&pairs), &pairs[..if other == size { 70 } else { 66 }]);
    }
}
