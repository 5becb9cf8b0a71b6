//! Seeded properties of whole tables: every row is accounted for, and what goes out comes back.

use jiugong::{Board, Bulk, Format, Input, ReadOptions, Reader, Solver, Style, Summary};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Map, Value};

use crate::support::{NINE, pairs, seeded, size};

/// Text that is near to what the reader looks for.
fn text() -> impl Strategy<Value = String> {
    let pieces = "# |#|// |Total|None|nan|\"|,|;|\t|\n|\r\n| |[|]|{\"|}|=|:|```|---|é|名|x|Task|1|2 3|-1|0.5|\\";
    vec(select(pieces.split('|').collect::<Vec<_>>()), 0..5).prop_map(|pieces| pieces.concat())
}

/// A header and its rows, and how many of those have a bad start.
fn tables() -> impl Strategy<Value = (Vec<Vec<String>>, u64)> {
    let row = (vec(text(), 3), select(&[None, None, None, Some("None"), Some("11345678.")]));
    (vec(text(), 3), vec(row, 1..30), any::<[Index; 2]>()).prop_map(|(names, rows, places)| {
        let place = |mut fields: Vec<String>, boards: [String; 2]| {
            for (board, place) in boards.into_iter().zip(places) {
                fields.insert(place.index(fields.len() + 1), board);
            }
            fields
        };
        // The letter keeps names apart, and keeps a header from passing for JSON.
        let names =
            names.iter().zip('a'..).map(|(name, letter)| format!("{letter}{name}")).collect();
        let mut table = vec![place(names, ["start".into(), "goal".into()])];
        let bad = rows.iter().filter(|(_, bad_start)| bad_start.is_some()).count();
        for ((fields, bad_start), (start, goal)) in rows.into_iter().zip(pairs(NINE, 30)) {
            table.push(place(
                fields,
                [bad_start.map_or(start.to_string(), String::from), goal.to_string()],
            ));
        }
        (table, bad as u64)
    })
}

fn bulk(input: &[u8], format: Format, options: ReadOptions, style: Style) -> (Summary, Vec<u8>) {
    let solver = Solver::new().with_cache(None);
    let mut out = Vec::new();
    let bulk = Bulk::new(&solver).read_options(options).format(format).style(style);
    let run = bulk.escape_formulas(false).run([Input::stream("input", input)], &mut out);
    (run.unwrap_or_else(|error| panic!("{error}\n{}", String::from_utf8_lossy(input))), out)
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_row_comes_back_with_its_columns((table, bad) in tables(), form in select(b",;\t{[".to_vec())) {
        let object = |row: &Vec<String>| -> Map<String, Value> {
            table[0].iter().cloned().zip(row.iter().map(|field| field.as_str().into())).collect()
        };
        let objects = || table[1..].iter().map(|row| Value::from(object(row)).to_string());
        let input = match form {
            b'{' => objects().collect::<Vec<_>>().join("\n").into_bytes(),
            b'[' => format!("[{}]", objects().collect::<Vec<_>>().join(",")).into_bytes(),
            delimiter => {
                let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
                table.iter().for_each(|row| writer.write_record(row).unwrap());
                writer.into_inner().unwrap()
            }
        };
        let (summary, out) = bulk(&input, Format::Jsonl, ReadOptions::new().keep_going(true), Style::new());
        let input = String::from_utf8_lossy(&input);
        prop_assert_eq!((summary.records, summary.bad), (table.len() as u64 - 1, bad), "{}", input);
        for (line, row) in String::from_utf8(out).unwrap().lines().zip(&table[1..]) {
            let mut written: Map<String, Value> = serde_json::from_str(line).unwrap();
            written.retain(|key, _| key != "distance" && key != "error");
            prop_assert_eq!(written, object(row), "{}", input);
        }
    }
}

#[test]
fn whatever_is_written_reads_back_whole() {
    let sizes = "2x2 2x3 3x2 2x4 3x3 5x2 3x4 2x6 4x4 2x8 5x5 32x2".split(' ').map(size);
    let blanks =
        ["0", ".", "#", "x", "*", "-", "+", "@", "%", "!", "&", "-1", "None", "NaN", "□", "é"];
    for (size, blank) in sizes.flat_map(|size| blanks.map(|blank| (size, blank))) {
        let style = Style::new().blank(blank.parse().unwrap());
        let options = ReadOptions::new().blank(blank.parse().unwrap());
        // The first record settles the form, so each has its turn at the top.
        let mut pairs = pairs(size, 40);
        pairs[..2].copy_from_slice(&[(Board::blank_first(size), Board::ordered(size)); 2]);
        pairs[1] = (pairs[1].1, pairs[1].0);
        for (format, first) in [Format::Plain, Format::Csv, Format::Jsonl]
            .into_iter()
            .flat_map(|format| (0..8).map(move |first| (format, first)))
        {
            let [head, before, between, after] = match format {
                Format::Csv => ["start,goal\n", "", ",", "\n"],
                Format::Jsonl => ["", "{\"start\":", ",\"goal\":", "}\n"],
                _ => ["", "", if size == NINE { " " } else { "\t" }, "\n"],
            };
            let mut text = head.as_bytes().to_vec();
            for (start, goal) in &pairs[first..] {
                text.extend(before.as_bytes());
                style.write_board(&mut text, start, format);
                text.extend(between.as_bytes());
                style.write_board(&mut text, goal, format);
                text.extend(after.as_bytes());
            }
            let reader = Reader::new(Input::stream("input", &text[..]), &options);
            let read = reader.and_then(|reader| {
                reader
                    .map(|record| record.map(|r| (r.start, r.goal)))
                    .collect::<Result<Vec<_>, _>>()
            });
            assert!(
                read.as_ref().is_ok_and(|read| *read == pairs[first..]),
                "{read:?}\n{}",
                String::from_utf8_lossy(&text)
            );
        }
    }
}
