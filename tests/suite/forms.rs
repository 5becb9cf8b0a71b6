//! A small input of each kind, with what it must read as, or why it must not.

use encoding_rs::{GBK, WINDOWS_1252};
use jiugong::{Input, ReadOptions, Reader};

use crate::support::{board, pipe};

/// The contest's two published examples, as `start,goal,distance`.
const FIRST: &str = "123/456/78.,123/.46/758,3\n";
const SECOND: &str = "135/246/78.,467/581/23.,22\n";

/// Checks the boards themselves, as a distance would not show a start swapped with its goal.
#[track_caller]
fn assert_reads(flags: &str, input: impl AsRef<[u8]>, expected: &[&str]) {
    let input = input.as_ref();
    let canonical = format!("start,goal,distance\n{}", expected.concat());
    let run = pipe(&format!("bulk --solve {flags}"), input);
    assert_eq!(run.status, Some(0), "{:?}: {}", String::from_utf8_lossy(input), run.err);
    assert_eq!(
        run.out,
        pipe("bulk --solve", canonical).ok(),
        "{:?}",
        String::from_utf8_lossy(input)
    );
    let distances = |lines: Vec<&str>, at| {
        lines
            .iter()
            .map(|line| line.trim().split([',', '\t']).nth(at).unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(distances(run.out.lines().collect(), 0), distances(expected.to_vec(), 2));
}

#[test]
fn one_pair_in_free_text() {
    let forms = [
        "12345678.\n123.46758",
        "12345678. \r\n123.46758\r\n\x1a",
        "12345678.\r123.46758\r",
        "\u{feff}123456780,123046758",
        "12345678x->123_46758",
        "123456789 → 123946758",
        "123456780123046758",
        "123456780-123046758",
        "123-456-780 123-046-758",
        "123 456 78b\n123 b46 758",
        "1 2 3 4 5 6 7 8 0 1 2 3 0 4 6 7 5 8",
        "1,2,3,4,5,6,7,8,-1\n1;2;3;;4;6;7;5;8",
        "1 2 3/4 5 6/7 8 *\t1 2 3|* 4 6|7 5 8",
        "(1, 2, 3, 4, 5, 6, 7, 8, None) [1 2 3; 0 4 6; 7 5 8]",
        "{{1,2,3},{4,5,6},{7,8,0}}\n{{1,2,3},{0,4,6},{7,5,8}}",
        "['1','2','3','4','5','6','7','8',' ']\n['1','2','3','','4','6','7','5','8']",
        "[[1. 2. 3.]\n [4. 5. 6.]\n [7. 8. 0.]]\narray([[1, 2, 3],\n       [0, 4, 6],\n       [7, 5, 8]])",
        "1 2 3\n4 5 6\n7 8 0\n1 2 3\n0 4 6\n7 5 8\n",
        "3\n1 2 3\n4 5 6\n7 8 0\n\n3\n1 2 3\n0 4 6\n7 5 8\n",
        "3 3\n123\n456\n78#\n\n123\n#46\n758\n",
        "1 2 3\n4 5 6\n7 8  \n\n1 2 3\n  4 6\n7 5 8\n",
        "1\t2\t3\n4\t5\t6\n7\t8\t\n\n1\t2\t3\n\t4\t6\n7\t5\t8\n",
        "┌───┬───┬───┐\n│ 1 │ 2 │ 3 │\n├───┼───┼───┤\n│ 4 │ 5 │ 6 │\n│ 7 │ 8 │   │\n└───┴───┴───┘\n|1|2|3|\n|-|-|-|\n| |4|6|\n|7|5|8|\n",
        "１２３４５６７８．\n１，２，３，０，４，６，７，５，８",
        "1\u{a0}2\u{a0}3\u{a0}4\u{a0}5\u{a0}6\u{a0}7\u{a0}8\u{a0}□\n\x1b[1m123.46758\x1b[0m",
        "Goal state:\n1 2 3\n_ 4 6\n7 5 8\nInitial state:\n1 2 3\n4 5 6\n7 8 _\n",
        "目标状态：123.46758 初始状态12345678.",
        "goal start\n123.46758 12345678.",
        "from 12345678. to 123.46758 in 3 moves",
        "Case #1: 12345678. 123.46758",
        "17\t1 2 3 4 5 6 7 8 0\t1 2 3 0 4 6 7 5 8\t3",
        "CS 2301\nSet 12, exported 2024-03-15 16:47:28\n=====\n```\n# 1 2\n12345678. 123.46758 // easy\n# 21345678. 12345678.\n```\n",
        "1\n12345678.\n123.46758\n",
        "*********\n* 1 2 3 *\n* 4 5 6 *\n* 7 8 0 *\n*********\n#1#2#3#\n# #4#6#\n#7#5#8#\n",
        "1:2:3:4:5:6:7:8:0\n1:2:3\n0:4:6\n7:5:8\n",
        "Homework 3, problem 2, part 1\nDue in week 4, on day 1 at 9\n12345678. 123.46758\n",
        "Initial state\n12345678.\n---\nGoal state\n123.46758\n",
        "20240501\n3x3\n%% 21345678.\n- 1 2 3 4 5 6 7 8 0\n- 123046758.\n0\nEND\n",
        "[1][2][3]\n[4][5][6]\n[7][8][ ]\n\n123\n 46\n758\n",
        "start = [1 2 3; 4 5 6; 7 8 0];\ngoal = [1 2 3; 0 4 6; 7 5 8];\n",
        "Goal: 123.46758\nStart: [np.int64(1), np.int64(2), np.int64(3), np.int64(4), np.int64(5), np.int64(6), np.int64(7), np.int64(8), np.int64(0)]\n",
        "p0,1 2 3/4 5 6/7 8 0,1 2 3/0 4 6/7 5 8\n",
        "Start   Goal\n1 2 3   1 2 3\n4 5 6   0 4 6\n7 8 0   7 5 8\n",
        "Goal state   Initial state\n1 2 3        1 2 3\n  4 6        4 5 6\n7 5 8        7 8  \n",
        "123   123\n456 → .46\n78.   758\n",
        "+-+-+-+  +-+-+-+\n|1|2|3|  |1|2|3|\n+-+-+-+  +-+-+-+\n|4|5|6|  | |4|6|\n|7|8| |  |7|5|8|\n",
        "start:\n  - [1, 2, 3]\n  - [4, 5, 6]\n  - [7, 8, 0]\ngoal:\n- 1 2 3\n- - 4 6\n- 7 5 8\n",
        "\\begin{bmatrix}\n1 & 2 & 3 \\\\\n4 & 5 & 6 \\\\\n7 & 8 & 0\n\\end{bmatrix}\n\\begin{pmatrix}1&2&3\\\\&4&6\\\\7&5&8\\end{pmatrix}\n",
        "12345678& 123&46758",
        "[\"12345678.\", \"123.46758\"]",
        "[\n  [\n    1,\n    2, 3, 4, 5, 6, 7, 8,\n    null\n  ],\n  [1, 2, 3, 0, 4, 6, 7, 5, 8]\n]",
    ];
    forms.iter().for_each(|form| assert_reads("", form, &[FIRST]));
}

#[test]
fn tables_and_objects() {
    let forms = [
        "start,goal\n12345678.,123.46758\n13524678.,46758123.",
        "\u{feff}Goal State,Note,Initial State\r\n123.46758,\"a, \"\"b\"\"\r\nc\",12345678.\r\n46758123.,,13524678.\r\n",
        "sep=;\nWeek 2;\n;\nstart;goal\n(board);(board)\n123456780,0;123,46758\n13524678x;46758123x\n;\nTotal;258703560\n",
        ",start,goal\n0,123456780.0,123046758.0\n1,135246780.0,467581230.0\n",
        "| 初态 | 终态 |\n|---|---|\n| 12345678. | 123.46758 |\n| 13524678. | 46758123. |\n",
        "puzzle\tboard\ttarget\neasy\t[1, 2, 3, 4, 5, 6, 7, 8, 0]\t123/.46/758\nhard\t13524678.\t46758123.\n",
        "von,nach\n12345678.,123.46758\n13524678.,46758123.\n",
        "g0,g1,g2,g3,g4,g5,g6,g7,g8,s0,s1,s2,s3,s4,s5,s6,s7,s8\n1,2,3,,4,6,7,5,8,1,2,3,4,5,6,7,8,\n4,6,7,5,8,1,2,3,0,1,3,5,2,4,6,7,8,0\n",
        "{\"goal\": \"123.46758\", \"start\": 123456780}\n\n{\"x\": NaN, \"Start\": \"135\\n246\\n780\", \"goal\": \"46758123.\",}",
        "[{\"start\":\"12345678.\",\"goal\":\"123.46758\"},{\"start\":[[1,3,5],[2,4,6],[7,8,null]],\"goal\":\"46758123.\"},]",
        "{\n \"start\": \"12345678.\", // easy\n \"goal\": \"123.46758\"\n}\n{\n \"start\": \"13524678.\",\n \"goal\": \"46758123.\"\n}\n",
        "{\"set\": 1, \"puzzles\": [{\"start\":\"12345678.\",\"goal\":\"123.46758\"},{\"start\":\"13524678.\",\"goal\":\"46758123.\"}], \"n\": 2}",
        "[[\"12345678.\",\"123.46758\"],[\"13524678.\",\"46758123.\"]]",
        "2\n12345678.\n123.46758\n13524678.\n46758123.\n",
        "Start: 12345678.\nGoal: 123.46758\n\nPuzzle 2\nStart: 13524678.\nGoal: 46758123.\n",
        "Goal\n123.46758\nStart\n12345678.\n\nGaol\n46758123.\nStart\n13524678.\n",
        "1. 12345678. 123.46758\n2) 13524678. 46758123.\n",
    ];
    forms.iter().for_each(|form| assert_reads("", form, &[FIRST, SECOND]));
}

#[test]
fn lists_of_starts() {
    let forms = [
        ("--goal 123.46758", "12345678.\n12345678.\n12345678.\n"),
        ("--goal 123.46758", "3\n12345678.\n12345678.\n12345678.\n"),
        ("--goal 123.46758", "[\"12345678.\",[1,2,3,4,5,6,7,8,0],\"12345678.\"]"),
        ("--goal 123.46758", "board\n12345678.\n12345678.\n12345678.\n"),
        ("--goal 0~1~2~8~3~5~6~4~7 --blank 8", "012345678\n012345678\n012345678\n"),
        (
            "--start-column a --goal-column b",
            "b,c,a\n123.46758,21345678.,12345678.\n123.46758,,12345678.\n123.46758,,12345678.\n",
        ),
        ("", "Goal: 123.46758\n12345678.\n12345678.\n12345678.\n"),
        ("", r#"{"goal": "123.46758", "starts": ["12345678.", "12345678.", "12345678."]}"#),
        (
            "",
            r#"{"goal": [1,2,3,0,4,6,7,5,8], "all": [{"start": "12345678."}, {"start": "12345678."}, {"start": "12345678."}]}"#,
        ),
    ];
    forms.iter().for_each(|(flags, form)| assert_reads(flags, form, &[FIRST; 3]));
}

#[test]
fn encodings() {
    let (labelled, table) = (
        "初始状态：\n12345678.\n目标：１２３．４６７５８\n",
        "Größe\u{a0}1,start,goal\né,12345678.,123.46758\n",
    );
    let utf16 = |mark: &str, unit: fn(u16) -> [u8; 2]| -> Vec<u8> {
        [mark, table].concat().encode_utf16().flat_map(unit).collect()
    };
    let inputs = [
        GBK.encode(labelled).0.into_owned(),
        WINDOWS_1252.encode(table).0.into_owned(),
        utf16("\u{feff}", u16::to_le_bytes),
        utf16("\u{feff}", u16::to_be_bytes),
        utf16("", u16::to_le_bytes),
    ];
    inputs.iter().for_each(|input| assert_reads("", input, &[FIRST]));
    assert!(
        pipe("bulk --format csv", &inputs[1])
            .ok()
            .starts_with("Größe\u{a0}1,start,goal,distance\né,")
    );
    assert!(
        pipe("bulk --format csv", GBK.encode("初态,终态,备注\n12345678.,123.46758,状态\n").0)
            .ok()
            .contains(",状态,3")
    );
}

#[test]
fn rows_show_the_size() {
    for (flags, input, distance) in [
        ("", "[[4,1,2],[5,0,3]]", "5"),
        ("", "4 1 2\n5 0 3\n", "5"),
        ("", "41/25/03", "9"),
        ("", "2 3\n4 1 2 5 0 3", "5"),
        ("--size 3x2", "412503", "9"),
        ("--goal 123/450", "412503", "5"),
        ("--goal 123450", "412/503", "5"),
        ("", "1 2 0 3", "1"),
        ("", "Puzzle 1: 1203", "1"),
        ("", "3x2\n412503", "9"),
        ("--blank 5", r#"{"start":[[0,1,2],[3,5,4]],"goal":[[0,1,2],[3,4,5]]}"#, "1"),
        ("", "1.0,2.0,3.0\n4.0,,5.0\n7.0,8.0,6.0\n", "2"),
        ("", "Due 10/23\n123405786\n", "2"),
        ("", "2\t[[1, 2], [0, 3]]\n", "1"),
        ("--size 2x2 --goal ordered", "[[1,2,0,3],[1,2,0,3],[1,2,3,0]]", "1\n1\n0"),
        ("", "Start: [1 2 3 0; 5 6 7 4]\nGoal: [1 2 3 4; 5 6 7 0]\n", "1"),
        ("", "Start: 283104765\nGoal: spiral\n", "4"),
        ("", "Goal: spiral\nStart: 283104765\n", "4"),
        ("", "1 2 3\n4 5 0\n7 8 6\n", "1"),
        ("", "1 2 3 0\n5 6 7 4\n", "1"),
        ("", "Start\n1 2 3 0\n5 6 7 4\nGoal\n1 2 3 4\n5 6 7 0\n", "1"),
        ("", "412//503\t123/450\n412/503\t123/450\n", "5\n5"),
        ("", "Start\n1230\n1203\n", "0\n1"),
    ] {
        assert_eq!(pipe(&format!("bulk {flags}"), input).ok().trim(), distance, "{input:?}");
    }
}

#[test]
fn a_default_goal_gets_a_note() {
    for input in [
        "start,time,score,moves,prompt\n1234567.8,1714567890,0.8571428571,\"[5,6,8,7,4,1,2,3]\",Solve 1234567.8\n",
        "1234567.8",
        "id,board\n1,1234567.8\n",
        "{\"state\": \"1234567.8\", \"target\": 1}",
    ] {
        let run = pipe("bulk", input);
        assert!(run.err.contains("12345678.") && run.err.contains("--goal"), "{run:?}");
        assert_eq!(run.ok(), "1\n");
    }
}

#[test]
fn input_with_no_records() {
    for input in ["", "\n \n", "\u{feff}", "[]", "0\n", "start,goal\n"] {
        assert_eq!(pipe("bulk", input).ok(), "", "{input:?}");
    }
}

#[test]
fn refusals_give_line_and_cause_after_the_answers_before_them() {
    let good = "12345678. 123.46758\n";
    let refusals: &[(&str, &str, &str, &[&str])] = &[
        (
            "",
            "{good}11345678. 123.46758",
            "3\n",
            &["<stdin>:2: tile 1 appears twice, and tile 2 is missing", "11345678."],
        ),
        ("", "{good}1234567a. 123.46758", "3\n", &[":2:", "\"a\"", "tile 8 is missing"]),
        ("", "{good}1234567. 123.46758", "3\n", &[":2:", "8 cells"]),
        ("", "{good}1 2 3 4 5 6 7 18 0 123.46758", "3\n", &[":2:"]),
        ("", "{good}12345678.\n123.46758\n", "3\n", &[":2:", "one board"]),
        ("", "{good}12345678. 123.46758 12345678.\n", "3\n", &[":2:", "three boards"]),
        ("", "{good}412/503 123/450\n", "3\n", &[":2:"]),
        ("", "{good}Start: 12345\x1b678\n", "3\n", &[":2:", "\\u{1b}"]),
        ("", "12345678. 1234\n", "", &[":1:"]),
        ("", "1 2 3\n4 5\n7 8 0\n", "", &[":1:", "tile 6 is missing"]),
        ("", "1 2\n3 4 5 6\n7 8 0\n", "", &[":1:"]),
        ("", "12345678.\n123.46758\n13524678.\n46758123.\n", "", &["--goal", "--pairs"]),
        ("--pairs", "12345678.\n123.46758\n13524678.\n", "3\n", &[":3:", "left over"]),
        ("", "2\n12345678.\n123.46758\n", "", &[":1:", "--goal"]),
        ("", "Start: 12345678.\nStart: 123.46758\n", "", &["--goal"]),
        ("", "3\n{good}{good}", "3\n3\n", &[":1:", "3 records, but 2"]),
        ("--goal spiral", "{good}", "", &["--goal"]),
        ("--goal spiral", "Start: 12345678.\nGoal: 123.46758\n", "", &["--goal"]),
        ("--goal spiral", "start,goal\n12345678.,123.46758\n", "", &["--goal"]),
        ("", "412503 123450", "", &["2x3 or 3x2", "--size"]),
        ("--size 2x3", "41/25/03", "", &["2 rows of 3"]),
        ("--goal ordered", "1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 15 0\n", "", &["16 cells", "12"]),
        ("", "board,wanted\n12345678.,123.46758\n", "", &["--goal-column", "wanted"]),
        ("--start-column x", "start,goal\n12345678.,123.46758\n", "", &["no column \"x\""]),
        ("", "start,goal\n12345678.0,123.46758\n", "", &[":2:", "spreadsheet"]),
        ("", "start,goal\n123.46758,1.23E+08\n", "", &[":2:", "spreadsheet"]),
        ("", "12345678\n", "", &["spreadsheet", "--size"]),
        ("", "start,goal\n12345678.,123.46758\n12345678.,\n", "3\n", &[":3:", "the goal"]),
        (
            "",
            "start,goal\n12345678.,123.46758\n12345678.,123.46758,x\n",
            "3\n",
            &[":3:", "3 fields"],
        ),
        (
            "",
            "start,goal,n\n12345678.,123.46758,\"a\n12345678.,123.46758,\"b\n",
            "",
            &[":2:", "quote"],
        ),
        ("", "[{\"start\":\"12345678.\",\"goal\":\"123.46758\"},\n", "3\n", &["ends within"]),
        (
            "",
            "{\"start\":\"12345678.\"}\n{\"start\":\"12345678.\",\"goal\":\"123.46758\"}\n",
            "0\n",
            &[":2:", "goal"],
        ),
        (
            "",
            "{\"start\":\"12345678.\",\"goal\":\"123.46758\"}\n{\"start\":\"12345678.\"}\n",
            "3\n",
            &[":2:", "no key"],
        ),
        ("", "1 2 3     1 2 3\n  4 6  ~  4 5 6\n7 5 8     7 8 0\n", "", &[":1:"]),
        (
            "",
            "123 123\n456 .46\n78. 758\n\n123 123\n456 .46\n78. 755\n",
            "3\n",
            &[":5:", "side by side"],
        ),
        (
            "",
            "5 6 8 3/9 2 4/10 1 7 0\t1 2 3 4/5 6 7 8/9 10 0 11\t1 2 3 4/5 6 7 8/9 10 11 0",
            "",
            &[":1:"],
        ),
        ("", "|1|5| |\n2|4|6|\n|3|7|8|\n", "", &[":1:"]),
        ("", "| |1||5|\n|2|4|6|\n|3|7|8|\n", "", &[":1:"]),
        ("", "[[4,, 5, ], [1, 7, 8], [3, 6, 2]]", "", &[":1:"]),
        ("", "[[8, 6, 3], [2, 7, 1], 5, 4,  ]]", "", &[":1:"]),
        ("", " ,1,,4; 5,3,2", "", &[":1:"]),
        ("", "((1 3 2 _) (4 7 8) (6 10 5 11))\t((7 8 4 5) (3 2 1 _) (10 9 6 11))", "", &[":1:"]),
        ("--goal ordered", "6 1\n x\n3 4\n2 5\n", "", &[":1:"]),
        ("", "{start\": \"3,5,4\\n2,.,1\"}\n{\"start\": \"3,5,1\\n2,.,4\"}\n", "", &[":1:"]),
        ("--goal ordered", "1 2 3 4\n5 6 7 7\n9 10 0 11\n", "", &[":1:", "tile 7"]),
        ("", "Nothing to see here.\n", "", &["no board"]),
        (
            "--goal ordered",
            r#"{"p1":{"start":"123456708"},"p2":{"start":"123405786"}}"#,
            "",
            &["several"],
        ),
        ("", r#"{"start":"283104765","meta":{"goal":"123804765"}}"#, "", &["--goal-column"]),
        ("", r#"{"meta":{"goal":"123804765"},"all":[{"start":"283104765"}]}"#, "", &["outside"]),
        (
            "--goal ordered",
            "Row 1: 4 2 1\nRow 2: 3 0\n\nRow 1: 1 2 3\nRow 2: 4 0 5\n",
            "",
            &[":1:"],
        ),
        (
            "--goal ordered",
            "| 6 | 7 | l |\n|---|---|---|\n| 1 | 2 | 3 |\n| 4 | 0 | 5 |\n",
            "",
            &[":1:"],
        ),
        ("", "21/340\t125/034\n", "", &[":1:"]),
        ("", "Start:\nGoal:\n12345678.\n123.46758\n", "", &[":1:", "label"]),
        (
            "--goal ordered",
            "Row 1: 1 2 3\nRow 2: 4 5 6\nRow 3: 7 0 7\n\n12345678.\n",
            "",
            &[":1:", "tile 7"],
        ),
        (
            "--goal ordered",
            "Puzzle 1: 4 1 2/5 0 5\nPuzzle 2: 1 2 3/4 0 5\n",
            "",
            &[":1:", "tile 5"],
        ),
        ("", "Start: 4 1 2/5 0 5\nGoal: 1 2 3/4 5 0\n", "", &[":1:", "tile 5"]),
        ("", "123405786\n#23145785\n", "", &[":2:", "tile 5"]),
        ("", "[[1. 1. 2. 3.]\n [4. 0. 5.]\n [7. 8. 6.]]\n", "", &[":1:"]),
        ("", "Start: 123405786\nGoal:\n", "", &[":2:", "label"]),
        ("", "{\"starts\": [\"123456708\", \"123405786\"]}", "", &["--goal"]),
        ("", "start\n1234567.8\n\"\"\n1234567.8\n", "1\n", &[":3:"]),
        ("", "von,nach\n12345678.,123.46755\n", "", &[":2:", "tile 5"]),
        ("--size 2x3", "3x2\n412503\n", "", &[":1:", "3x2"]),
    ];
    for &(flags, input, answers, message) in refusals {
        let input = input.replace("{good}", good);
        let run = pipe(&format!("bulk {flags}"), &input);
        assert_eq!(run.out, answers, "{input:?}");
        run.fails(message);
    }
}

#[test]
fn keeping_going_keeps_rows_aligned() {
    for (flags, input) in [
        ("", "1234567. 123.46758\n12345678. 123.46758\n12345678.\n13524678. 46758123.\n"),
        (
            "--pairs",
            "1234567.\n123.46758\n12345678.\n123.46758\n12345678.\n113.46758\n13524678.\n46758123.\n",
        ),
        (
            "",
            "[[\"1234567.\",\"123.46758\"],[\"12345678.\",\"123.46758\"],[],[\"13524678.\",\"46758123.\"]]",
        ),
        (
            "",
            "Start:\n123\n456\n788\nGoal: 123.46758\nStart: 12345678.\nGoal: 123.46758\nStart: 12345678.\nGoal: 1234567.\nStart: 13524678.\nGoal: 46758123.\n",
        ),
        (
            "",
            "start,goal\n1234567.,123.46758\n12345678.,123.46758\nnone,none\n13524678.,46758123.\n",
        ),
        (
            "",
            "{\"start\": \"1234\n{\"start\":\"12345678.\",\"goal\":\"123.46758\"}\n{}\n{\"start\":\"13524678.\",\"goal\":\"46758123.\"}\n",
        ),
    ] {
        let output = pipe(&format!("bulk --keep-going {flags}"), input).fails(&["2 of 4 records"]);
        assert_eq!(output, "error\n3\nerror\n22\n", "{input:?}");
    }
}

#[test]
fn grids_side_by_side() {
    let (good, bad) = ("123 123\n456 .46\n78. 758\n", "123 123\n456 .46\n78. 755\n");
    let run = pipe("bulk --keep-going", [good, bad, good].join("\n"));
    assert_eq!(run.fails(&["1 of 3"]), "3\nerror\n3\n");
    assert_eq!(pipe("bulk --keep-going", [good, bad, good].concat()).fails(&[":4:"]), "3\n");

    let argument = ReadOptions::new().pair(&format!("Goal Start\n{good}")).unwrap();
    assert_eq!(argument, (board("123.46758"), board("12345678.")));

    let text = "1  2  3  4    1  2  3  4\n5  6  7  8    5  6  7  8\n9 10  0 11    9 10 11  0\n";
    let mut reader =
        Reader::new(Input::stream("text", text.as_bytes()), &ReadOptions::new()).unwrap();
    assert_eq!(reader.next().unwrap().unwrap().start, board("1 2 3 4/5 6 7 8/9 10 0 11"));
}

#[test]
fn keeping_going_past_a_bad_first_start() {
    for (flags, input) in [
        ("", "412/53\n412/503\n123/405\n"),
        ("--size 2x3", "41253\n412503\n123405\n"),
        ("--size 2x3", "c1,c2,c3,c4,c5,c6\n4,1,2,5\n4,1,2,5,0,3\n1,2,3,4,0,5\n"),
        ("", "[\n [[4,1,2],\n  [5,0,5]],\n [[4,1,2],\n  [5,0,3]],\n [[1,2,3],\n  [4,0,5]]\n]"),
    ] {
        assert_eq!(
            pipe(&format!("bulk --keep-going --goal ordered {flags}"), input).fails(&["1 of 3"]),
            "error\n5\n1\n",
            "{input:?}"
        );
    }
}

#[test]
fn the_library_says_when_it_assumes_a_goal() {
    let assumed = |text: &str| {
        Reader::new(Input::stream("input", text.as_bytes()), &ReadOptions::new())
            .unwrap()
            .assumed_goal()
    };
    assert_eq!(assumed("1234567.8"), Some(board("12345678.")));
    assert_eq!(assumed("1234567.8 12345678."), None);
}
