//! Seeded properties of what the reader passes over: no board is lost, and no place or id matters.

use jiugong::{Board, Bulk, Input, ReadOptions, Reader, Solver};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::{NINE, pipe, seeded, shuffles, size};

#[rustfmt::skip]
const BEFORE: &[&str] = &[
    "", "", "", "ID. ", "ID,", "Case ID: ", "Case #ID: ", "Puzzle #ID,", "Puzzle # ID ", "#ID ", "#ID: ",
    "C#,", "C# ", "https://example.org/ID,", "a//b ", "# ", "#", "// ", "% ", "-- ", "/* ", "<!-- ",
    "- ", "Start: ", "Start: # ", "total,", "see ", "第ID题：", "Distance to goal from ",
];
const AFTER: &[&str] = &["", "", "", " # ID", " // note", ",hard", "\tID", " */", " (start)"];
/// Lines that stand where a record could, and hold no board.
const WORDS: &[&str] = &["absent", "[]", "ERROR: timeout", "?", "None"];
const OTHERS: &[&str] = &["", "-----", "# note", "Case ID:", "## Tests", "id,board", "END"];

/// A line, whose `BOARD` is yet to be filled in.
fn lines() -> impl Strategy<Value = String> {
    let around = (select(BEFORE), select(AFTER)).prop_map(|(a, b)| format!("{a}BOARD{b}"));
    let line =
        prop_oneof![4 => around, 1 => select([WORDS, OTHERS].concat()).prop_map(String::from)];
    (line, ids()).prop_map(|(line, id)| line.replace("ID", &id.to_string()))
}

/// Many of these have most of a board's tiles, or are a board.
fn ids() -> impl Strategy<Value = u64> {
    let awkward = [1230, 10_000, 12_345, 123_450, 10_234_567, 12_345_678, 123_456_780, 987_654_321];
    prop_oneof![0..12u64, select(awkward.to_vec()), 0..10_000_000_000u64]
}

fn options() -> ReadOptions {
    ReadOptions::new().goal_text("ordered").keep_going(true)
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_line_with_a_board_is_answered_or_refused_or_counted(
        lines in prop::collection::vec(lines(), 1..8),
        seed: u64,
    ) {
        let boards: Vec<_> = shuffles(NINE, seed).take(lines.len()).collect();
        let fill = |(line, board): (&String, &Board)| line.replace("BOARD", &format!("{board}")) + "\n";
        let text: String = lines.iter().zip(&boards).map(fill).collect();
        let Ok(mut reader) = Reader::new(Input::text("input", &text), &options().size(NINE)) else { return Ok(()) };
        let found: Vec<_> = reader.by_ref().collect();
        let is_met = |at: usize| found.iter().any(|record| match record {
            Ok(record) => (record.line, record.start) == (at as u64 + 1, boards[at]),
            Err(error) => error.line() == Some(at as u64 + 1),
        });
        // Some errors end the reading.
        let read = match found.last() {
            Some(Err(error)) => error.line().unwrap() as usize,
            _ => lines.len(),
        };
        let unmet = (0..read).filter(|&at| lines[at].contains("BOARD") && !is_met(at)).count();
        let notes = reader.take_notes();
        let counted = notes.iter().find(|note| note.contains("commented out"));
        let counted = counted.map_or(0, |note| note.split(' ').next().unwrap().parse().unwrap());
        prop_assert!(unmet <= counted, "{text}{found:?} {notes:?}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    /// `Bulk` gives most of these lines to the kernel, and `Reader` none.
    #[test]
    fn a_line_means_the_same_at_any_place_and_with_any_id(
        (form, may_be_first) in select(vec![
            ("Case ID: BOARD", true), ("Case #ID: BOARD", true), ("Puzzle #ID,BOARD", true),
            ("Case #ID BOARD", true), ("第ID题：BOARD", true),
            ("Case #ID:\nBOARD", true),
            // In the first line, such an id could be a start.
            ("ID. BOARD", false), ("ID) BOARD", false), ("ID\tBOARD", false), ("ID,BOARD", false),
        ]),
        size in select(vec![NINE, size("2x3")]),
        (id, seed, place) in (ids(), any::<u64>(), prop_oneof![0..2usize, 2..90usize]),
    ) {
        let boards: Vec<_> = shuffles(size, seed).take(90).collect();
        let place = place.max(usize::from(!may_be_first));
        let write = |(at, board): (usize, &Board)| {
            let id = if at == place { id } else { at as u64 + 1 };
            form.replace("ID", &id.to_string()).replace("BOARD", &board.to_string().replace(' ', "")) + "\n"
        };
        let text: String = boards.iter().enumerate().map(write).collect();
        let reader = Reader::new(Input::text("input", &text), &options()).unwrap();
        let starts: Vec<_> = reader.map(|record| record.map(|r| r.start).map_err(|e| e.to_string())).collect();
        prop_assert!(starts.iter().map(Result::as_ref).eq(boards.iter().map(Ok)), "{:?}", starts.get(place));

        let solver = Solver::new().with_cache(None);
        let mut out = Vec::new();
        Bulk::new(&solver).read_options(options()).run([Input::text("input", &text)], &mut out).unwrap();
        let distance = |board| solver.distance(board, &Board::ordered(size)).unwrap().map_or(-1, i32::from);
        let due: String = boards.iter().map(|board| format!("{}\n", distance(board))).collect();
        prop_assert_eq!(String::from_utf8(out).unwrap(), due);
    }

    #[test]
    fn words_in_place_of_a_record_are_refused_or_noted_at_any_place(
        (head, form) in select(vec![
            ("", "BOARD"), ("board\n", "BOARD"), ("", "Test 7: BOARD"), ("", "bob: BOARD"),
            ("name,start\n", "bob,BOARD"),
        ]),
        (words, place, seed) in (select(WORDS), any::<Index>(), any::<u64>()),
    ) {
        let mut values: Vec<_> = shuffles(NINE, seed).take(4).map(|board| board.to_string()).collect();
        let place = place.index(values.len());
        values[place] = words.into();
        let text: String = values.iter().map(|value| form.replace("BOARD", value) + "\n").collect();
        let text = head.to_owned() + &text;
        let line = head.lines().count() + place + 1;
        let mut reader = Reader::new(Input::text("input", &text), &options()).unwrap();
        let (good, bad): (Vec<_>, Vec<_>) = reader.by_ref().partition(Result::is_ok);
        let is_refused = matches!(&bad[..], [Err(error)] if error.line() == Some(line as u64));
        let is_noted = reader.take_notes().iter().any(|note| note.starts_with(&format!("line {line} ")));
        prop_assert!(good.len() == 3 && is_refused != is_noted, "{text}{bad:?}");
    }
}

/// The start is one move from the default goal and two from `123450786`.
/// After many records, the kernel is reading.
#[test]
fn a_goal_counts_from_the_first_record_that_has_it() {
    let csv = ("start,custom goal\n", "123456708,@\n");
    let flat = ("", "{\"start\": \"123456708\", \"custom_goal\": @}\n");
    let nested = ("", "{\"id\": 1, \"puzzle\": {\"start\": \"123456708\"@}}\n");
    let apart = ("", "{\"start\": \"123456708\", \"meta\": {\"n\": 1@}}\n");
    let goal = ", \"goal\": \"123450786\"";
    for ((head, form), usual, odd, due) in [
        (csv, "7", "123450786", Ok(2)),
        (csv, "false", "123450786", Ok(2)),
        (csv, "20240315", "123/45./786", Ok(2)),
        (csv, "7", "123/45./788", Err("the goal")),
        // These only look like boards.
        (csv, "7", "123456799", Ok(1)),
        (csv, "907712345", "123450786", Ok(1)),
        (flat, "0", "\"123450786\"", Ok(2)),
        (nested, "", goal, Ok(2)),
        (apart, "", goal, Err("meta.goal")),
        (apart, "", ", \"goal\": \"123456780\"", Ok(1)),
        (apart, "", ", \"final\": \"123450786\"", Ok(1)),
    ] {
        for before in [1, 500] {
            let [usual, odd] = [usual, odd].map(|value| form.replace('@', value));
            let text = format!("{head}{}{odd}{usual}", usual.repeat(before));
            let run = pipe("bulk --format plain", &text);
            let ones = "1\n".repeat(before);
            match due {
                Ok(distance) => assert_eq!(run.ok(), format!("{ones}{distance}\n1\n"), "{odd}"),
                Err(cause) => assert_eq!(run.fails(&[cause]), ones, "{odd}"),
            }
        }
    }
}
