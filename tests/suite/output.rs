//! `--format csv` and `--format jsonl`: the user's columns survive, and text stays text.

use serde_json::{Value, json};

use crate::support::{Sandbox, pipe};

fn rows(csv: &str) -> Vec<Vec<String>> {
    let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(csv.as_bytes());
    reader.into_deserialize().collect::<Result<_, _>>().unwrap()
}

fn objects(jsonl: &str) -> Vec<Value> {
    jsonl.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn csv_cells_keep_their_values() {
    let input = "id;Start;note;Goal\n007;12345678.;\" a, \"\"b\"\"\r\n;c\";123.46758\n";
    assert_eq!(
        rows(&pipe("bulk --format csv", input).ok()),
        [
            ["id", "Start", "note", "Goal", "distance"],
            ["007", "12345678.", " a, \"b\"\r\n;c", "123.46758", "3"]
        ]
    );
    assert_eq!(
        objects(&pipe("bulk --format jsonl --hint", input).ok()),
        [
            json!({"id": "007", "Start": "12345678.", "note": " a, \"b\"\r\n;c", "Goal": "123.46758", "distance": 3, "hint": "l"})
        ]
    );
}

#[test]
fn json_values_keep_their_spelling_and_order() {
    let input = "[{\"z\": 12345678901234567890123, \"a\": {\n  \"b\": [1.50, \"\\u00e9 \"]\n}, \"start\": \"1234567.8\"}]";
    assert_eq!(
        pipe("bulk --format jsonl", input).ok(),
        "{\"z\":12345678901234567890123,\"a\":{\"b\": [1.50, \"\\u00e9 \"]},\"start\":\"1234567.8\",\"distance\":1}\n"
    );
}

#[test]
fn formulas_are_escaped_unless_told_otherwise() {
    let cells = ["=1+1", "+x", "-2+3", "@A1", "\t=1", " =1"];
    let input = format!("=h,b,c,d,e,f,number,start\n{},-1.5,-12/345/678\n", cells.join(","));
    let escaped = rows(&pipe("bulk --format csv", &input).ok());
    assert_eq!(escaped[0][0], "'=h");
    assert_eq!(
        escaped[1][..8],
        ["'=1+1", "'+x", "'-2+3", "'@A1", "'\t=1", "' =1", "-1.5", "'-12/345/678"]
    );
    assert_eq!(rows(&pipe("bulk --format csv --no-escape", &input).ok())[1][..6], cells);
}

#[test]
fn our_columns_give_way_to_theirs_and_the_output_reads_again() {
    for format in ["csv", "jsonl"] {
        let again = |input: String| pipe(&format!("bulk --format {format}"), input).ok();
        let thrice = again(again(again("12345678. 123.46758".into())));
        let last = &objects(&pipe("bulk --format jsonl", thrice).ok())[0];
        assert_eq!(last.as_object().unwrap().len(), 6);
        assert_eq!(last["jiugong_jiugong_jiugong_distance"], 3);
    }
    let cells = pipe("bulk --format jsonl", "c1,c2,c3,c4\n1,2,,3\n").ok();
    assert_eq!(pipe("bulk", cells).ok(), "1\n");
    let later = "{\"start\":\"1234567.8\"}\n{\"start\":\"1234567.8\",\"distance\":9}\n";
    assert_eq!(
        objects(&pipe("bulk --format jsonl", later).ok())[1],
        json!({"start": "1234567.8", "distance": 9, "jiugong_distance": 1})
    );
}

#[test]
fn a_bad_record_keeps_its_row() {
    let input = "id,start\n1,1234567.8\n2,1134567.8\n3,1234567.8,more\n";
    let table = rows(&pipe("bulk --format csv --keep-going", input).fails(&[":3:"]));
    assert_eq!(table[..2], [["id", "start", "distance", "error"], ["1", "1234567.8", "1", ""]]);
    assert_eq!(
        (&table[2][..3], &table[3][..3]),
        (
            &["2", "1134567.8", ""].map(String::from)[..],
            &["3", "1234567.8,more", ""].map(String::from)[..]
        )
    );
    assert!(table[2][3].contains("tile 1 appears twice"));

    let bad = &objects(&pipe("bulk --format jsonl --keep-going", input).fails(&[":3:"]))[1];
    assert!(bad["id"] == "2" && bad["distance"].is_null() && bad["error"].is_string());
}

#[test]
fn a_key_that_comes_late_is_never_dropped() {
    let sandbox = Sandbox::new();
    let input = "{\"start\":\"1234567.8\"}\n{\"note\":\"hi\",\"start\":\"1234567.8\"}\n";
    sandbox.write("late.jsonl", input);
    assert_eq!(
        sandbox.run("bulk late.jsonl --format csv").ok(),
        "start,note,distance\n1234567.8,,1\n1234567.8,hi,1\n"
    );
    sandbox.pipe("bulk --format csv", input).fails(&[":2:", "\"note\"", "--format jsonl"]);
}

#[test]
fn columns_of_one_name_stay_apart_in_json() {
    let object = &objects(&pipe("bulk --format jsonl", "n,n,start\na,b,1234567.8\n").ok())[0];
    assert_eq!(*object, json!({"n": "a", "n_2": "b", "start": "1234567.8", "distance": 1}));
}

#[test]
fn a_formula_within_a_cell_is_escaped_too() {
    let cases = [
        ("a;=1+1", "a;'=1+1"),
        ("a\t@b;-1", "a\t'@b;-1"),
        ("a\n=1+1", "a\n'=1+1"),
        ("a\n- SUM(1)", "a\n'- SUM(1)"),
        ("a\n- up (twice)\n---", "a\n- up (twice)\n---"),
    ];
    for (cell, escaped) in cases {
        let input = json!({"note": cell, "start": "1234567.8"}).to_string();
        assert_eq!(rows(&pipe("bulk --format csv", &input).ok())[1][0], escaped);
        assert_eq!(rows(&pipe("bulk --format csv --no-escape", &input).ok())[1][0], cell);
    }
}

#[test]
fn a_blank_is_no_formula_and_can_be_read_back() {
    let printed = pipe("bulk --format csv --blank ＋ --goal blank-first", "1＋2345678\n").ok();
    assert_eq!(rows(&printed)[1], ["1＋2/345/678", "'＋12/345/678", "1"]);
    for blank in ["＝", "²", "→"] {
        pipe(&format!("random --blank {blank}"), "").fails(&["read back"]);
    }
}

#[test]
fn csv_can_begin_with_a_byte_order_mark() {
    let marked = pipe("bulk --format csv --bom", "名,start\n甲,1234567.8\n").ok();
    assert_eq!(marked, "\u{feff}名,start,distance\n甲,1234567.8,1\n");
    pipe("bulk --format jsonl --bom", "1234567.8").fails(&["--format csv"]);
}
