//! Which free fields the kernel takes, and which it leaves to the general reader.

use super::*;

const GOAL: &str = "12345678.";

/// The length of the field that each back end finds in `{text}{after}GOAL`, if it takes the record.
fn gathered(field: Field, text: &[u8], after: u8) -> Option<usize> {
    let goal: Board = GOAL.parse().unwrap();
    let pieces =
        [&[RecordPiece::Field(field), RecordPiece::Literal(after)][..], &[RecordPiece::Cell; 9]]
            .concat();
    let format =
        RecordFormat::new(goal.size(), &pieces, &[b"."], GoalPlace::Fixed(goal), |_| false)
            .unwrap();
    let record = [text, &[after], GOAL.as_bytes()].concat();
    let found = back_ends().into_iter().map(|(_, kernel)| {
        let mut gathered = GatherBuffers::default();
        let rows = kernel.gather(&format, &record, 1, &mut gathered);
        (kernel.rank(rows.records(), &mut Batch::new()) == 1).then(|| rows.field_from(0, 0).1)
    });
    let found: Vec<_> = found.collect();
    assert!(found.iter().all(|len| *len == found[0]), "{found:?}");
    found[0]
}

#[test]
fn what_each_kind_takes() {
    let long = "9".repeat(150);
    let csv: [&[u8]; 6] =
        [b"", b"a b", b"\"a,b\"", b"\"\"\"\"", "九宫é".as_bytes(), long.as_bytes()];
    let json: [&[u8]; 7] = [
        b"0",
        b"-1.5e3",
        b"17",
        b"\"\"",
        br#""a\"\u00e9""#,
        b"[1, {\"a\": null}]",
        long.as_bytes(),
    ];
    let digits: [&[u8]; 2] = [b"007", long.as_bytes()];
    for (field, texts) in
        [(Field::Csv(b','), &csv[..]), (Field::Json, &json), (Field::Digits(150), &digits)]
    {
        for text in texts {
            assert_eq!(gathered(field, text, b','), Some(text.len()), "{}", text.escape_ascii());
        }
    }
}

#[test]
fn what_each_kind_leaves_to_the_general_reader() {
    let csv: &[&[u8]] =
        &[b"a\"b", b"\"a\"b", b"\"a", b"\"a\nb\"", b"a\rb", b"a\0", b"\xe9", b"a,b"];
    let json: &[&[u8]] =
        &[b"", b"01", b"1.", b" 1", b"\"\\x\"", b"\"a\tb\"", b"[1,\n2]", b"NaN", b"[\"\xff\"]"];
    let digits: &[&[u8]] = &[b"", b"-1", b"1a", b"\xb1", &[b'1'; 151]];
    for (field, texts) in
        [(Field::Csv(b','), csv), (Field::Json, json), (Field::Digits(150), digits)]
    {
        for text in texts {
            assert_eq!(gathered(field, text, b','), None, "{}", text.escape_ascii());
        }
    }
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn json_values_are_those_of_the_library(text in r#"(true|\\u00e9|[-0-9.e"\\\[\]né ]){0,6}"#) {
        let is_value = serde_json::from_str::<serde::de::IgnoredAny>(&text).is_ok() && text.trim() == text;
        prop_assert_eq!(gathered(Field::Json, text.as_bytes(), b',').is_some(), is_value);
    }
}
