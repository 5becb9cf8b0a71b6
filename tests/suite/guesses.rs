//! Input with two meanings is refused, with the flag that settles it.

use jiugong::{Board, Remedy};

use crate::support::{Sandbox, board, pipe};

#[test]
fn a_graded_final_board_may_be_where_the_player_stopped() {
    // One move to the right reaches the ordered board, and one to the left reaches `final_board`.
    let record = r#"{"initial_board": "123456708", "final_board": "123456078", "moves": "l"}"#;
    let table = "start,end,moves\n123456708,123456078,l\n";
    for (input, column) in [(record, "final_board"), (table, "end")] {
        pipe("check --file -", input).fails(&[column, "--goal-column", "give --goal"]);
        let named = pipe(&format!("check --file - --goal-column {column}"), input).ok();
        assert!(named.contains("optimal"), "{named}");
        assert!(pipe("check --file - --goal ordered", input).out.starts_with("incomplete"));
        assert_eq!(pipe("bulk", input).ok(), "1\n");
    }

    let later = format!("{}\n{record}\n", r#"{"initial_board": "123456708", "moves": "r"}"#);
    assert!(pipe("check --file -", later).out.contains("\nincomplete"), "it is no late goal");
}

#[test]
fn a_first_row_that_counts_up_is_a_header_or_a_board_only_by_a_flag() {
    // These are 1 and 2 moves from the ordered board, which `1,…,9` is.
    let rows = "1,2,3,4,5,6,7,0,8\n1,2,3,4,5,6,0,7,8\n";
    for delimiter in [",", ";", "\t", " ", "  ", " & ", " ┃ "] {
        let text = format!("1,2,3,4,5,6,7,8,9\n{rows}").replace(',', delimiter);
        assert_eq!(pipe("bulk --goal ordered", &text).fails(&["--header", "--no-header"]), "");
        assert_eq!(pipe("bulk --goal ordered --header", &text).ok(), "1\n2\n");
        assert_eq!(pipe("bulk --goal ordered --no-header", &text).ok(), "0\n1\n2\n");
        assert_eq!(pipe("solve --goal ordered --header", &text).ok(), "r\nrr\n");
    }
    let labelled = "0,1,2,3,4,5,6,7,8,level\n1,2,3,4,5,6,7,0,8,easy\n";
    pipe("bulk --goal ordered", labelled).fails(&["--header"]);
    assert_eq!(pipe("bulk --goal ordered --header", labelled).ok(), "1\n");
    assert_eq!(pipe("bulk --goal ordered", "1,2,3,4,5,6,7,8,9\n").ok(), "0\n");
    assert_eq!(pipe("bulk --goal ordered --header", "1 2 3 4 5 6 7 8 9\n123456708\n").ok(), "1\n");
    pipe("bulk --goal ordered --header", rows).fails(&["no header"]);
}

#[test]
fn a_printed_header_is_refused_with_named_columns_beside_its_numbers() {
    for table in [
        "0 1 2 3 4 5 6 7 8 level\n1 2 3 4 5 6 7 0 8 easy\n",
        "0&1&2&3&4&5&6&7&8 \\\\ \\hline\n1&2&3&4&5&6&7&0&8 \\\\ \\hline\n",
        "  name  0  1  2  3  4  5  6  7  8\n0  ann  1  2  3  4  5  6  7  0  8\n",
    ] {
        for command in ["bulk --goal ordered", "bulk --goal ordered --scan"] {
            assert_eq!(pipe(command, table).fails(&["--header", "--no-header"]), "");
            assert_eq!(pipe(&format!("{command} --header"), table).ok(), "1\n", "{table}");
        }
    }
    let digit_in_a_name = "0,1,2,3,4,5,6,7,8,h1\n1,2,3,4,5,6,7,0,8,low\n";
    assert_eq!(pipe("bulk --goal ordered --scan", digit_in_a_name).fails(&["--header"]), "");
}

#[test]
fn a_header_of_numbers_is_known_whatever_the_other_columns_are_called() {
    for name in ["time (s)", "nodes/s", "Unnamed: 9", "level 2", "cost [moves]", "h=manhattan"] {
        for table in [
            format!("0,1,2,3,4,5,6,7,8,{name}\n1,2,3,4,5,6,7,0,8,low\n"),
            format!("0,1,2,3,4,5,6,7,8,{name}\n1,2,3,4,5,6,7,0,8,0.5\n"),
            format!("{name},0,1,2,3,4,5,6,7,8\nlow,1,2,3,4,5,6,7,0,8\n"),
        ] {
            assert_eq!(pipe("bulk --goal ordered", &table).fails(&["<stdin>:1:"]), "", "{table}");
            assert_eq!(pipe("bulk --goal ordered --header", &table).ok(), "1\n", "{table}");
        }
    }
}

#[test]
fn a_board_that_counts_up_needs_no_flag_where_no_header_could_stand() {
    // The two boards are one move apart.
    for text in [
        "Goal:\n0,1,2,3,4,5,6,7,8\nStart:\n1,0,2,3,4,5,6,7,8\n",
        "Start:\n0,1,2,3,4,5,6,7,8\nGoal:\n1,0,2,3,4,5,6,7,8\n",
        "1\n0,1,2,3,4,5,6,7,8\n1,0,2,3,4,5,6,7,8\n",
        "0 1 2 3 4 5 6 7 8\n1 0 2 3 4 5 6 7 8\n",
    ] {
        for command in ["", "bulk", "bulk --pairs"] {
            assert_eq!(pipe(command, text).ok(), "1\n", "{command}: {text}");
        }
    }
    for starts in [
        "0,1,2;3,4,5;6,7,8\n1,0,2;3,4,5;6,7,8\n",
        "0 1 2 | 3 4 5 | 6 7 8\n1 0 2 | 3 4 5 | 6 7 8\n",
        "start: 0 1 2 3 4 5 6 7 8\nstart: 1 0 2 3 4 5 6 7 8\n",
        "[ 0 1 2 3 4 5 6 7 8 ]\n[ 1 0 2 3 4 5 6 7 8 ]\n",
        "ann,0 1 2 3 4 5 6 7 8\nbob,1 0 2 3 4 5 6 7 8\n",
        r#"["0,1,2,3,4,5,6,7,8", "1,0,2,3,4,5,6,7,8"]"#,
    ] {
        for command in ["bulk --goal blank-first", "bulk --goal blank-first --scan"] {
            assert_eq!(pipe(command, starts).ok(), "0\n1\n", "{command}: {starts}");
        }
    }
}

#[test]
fn a_row_without_a_board_is_a_bad_record_wherever_it_stands() {
    for header in ["student,start", "student,scramble"] {
        for absent in ["Ann,see photo", "Ann,", "7,absent"] {
            for (place, due) in [(0, "error\n1\n1\n"), (1, "1\nerror\n1\n"), (2, "1\n1\nerror\n")] {
                let mut rows = vec!["Bo,123456708", "Cy,123456708"];
                rows.insert(place, absent);
                let text = format!("{header}\n{}\nTotal,\n", rows.join("\n"));
                let run = pipe("bulk --goal ordered --keep-going", &text);
                assert_eq!(run.fails(&[&format!(":{}:", place + 2)]), due, "{text}");
            }
        }
    }
    pipe("bulk --goal ordered", "student,start\nBo,123456708\nAnn\n").fails(&[":3:"]);
    let psql = " id | start\n----+-----------\n  1 | 123456708\n(1 row)\n";
    assert_eq!(pipe("bulk --goal ordered", psql).ok(), "1\n");
}

#[test]
fn columns_with_unknown_names_give_distances_but_no_moves() {
    let table = "solved,scrambled\n123456780,123456708\n";
    assert_eq!(pipe("bulk", table).ok(), "1\n");
    for command in ["bulk --solve", "bulk --hint", "solve"] {
        assert_eq!(pipe(command, table).fails(&["--start-column"]), "");
    }
    let named = "bulk --solve --start-column scrambled --goal-column solved";
    assert_eq!(pipe(named, table).ok(), "1\tr\n");
}

#[test]
fn columns_with_unknown_names_have_their_distances_graded_but_no_moves() {
    for moves in ["moves", "solution", "answer"] {
        let table = format!("a,b,{moves},distance\n123456708,123456780,r,1\n");
        assert_eq!(pipe("check --file -", &table).fails(&["the start could be"]), "");
    }
    for distance in ["distance", "jiugong_distance"] {
        let table = format!("a,b,{distance}\n123456708,123456780,1\n");
        assert!(pipe("check --file -", &table).ok().starts_with("right\t"));
    }
}

#[test]
fn names_in_legacy_encodings_come_back_whole() {
    let lists = [
        (encoding_rs::WINDOWS_1251, "Иванов Смирнова Кузнецов Попова Васильев Соколова"),
        (encoding_rs::SHIFT_JIS, "佐藤太郎 鈴木花子 高橋健一 田中さくら 伊藤ゆうき 渡辺美咲"),
        (encoding_rs::EUC_KR, "김민준 이서연 박지호 최수빈 정예준 강하은"),
        (encoding_rs::GBK, "王伟 李娜 张敏 刘洋 陈静 杨磊"),
    ];
    for (encoding, names) in lists {
        let rows: String = names.split(' ').map(|name| format!("{name},123456708\n")).collect();
        let text = format!("name,start\n{rows}");
        let sandbox = Sandbox::new();
        sandbox.write("names.csv", encoding.encode(&text).0);
        let out = sandbox.run("bulk names.csv --format csv").ok();
        assert!(names.split(' ').all(|name| out.contains(name)), "{out}");
    }
}

#[test]
fn a_flag_in_our_own_message_is_not_escaped_as_a_formula() {
    let text = "123456708\nrun 17 found 123456708 in 15234 ms\n";
    let run = pipe("bulk --goal ordered --keep-going --format csv", text);
    assert!(run.out.contains(" --scan") && !run.out.contains('\''), "{run:?}");
    let theirs = "start,note\n123456708,a; --scan+cmd|x\n";
    assert!(pipe("bulk --format csv", theirs).ok().contains(";' --scan"));
}

#[test]
fn moves_are_not_graded_against_a_guessed_start() {
    let graded = "check --file - --moves-column moves";
    pipe(graded, "a,b,moves\n123456708,123456780,r\n").fails(&["--start-column"]);
    let late_moves = concat!(
        r#"{"a": "123456708", "b": "123456780", "distance": 1}"#,
        "\n",
        r#"{"a": "123456708", "b": "123456780", "moves": "r"}"#,
    );
    let run = pipe("check --file -", late_moves);
    assert!(run.status == Some(2) && run.err.contains("--start-column"), "{run:?}");
    let distances = "check --file - --distance-column d";
    assert!(pipe(distances, "a,b,d\n123456708,123456780,1\n").ok().starts_with("right"));
}

#[test]
fn a_goal_may_be_named_on_the_line_of_its_start() {
    let lines = "start: 283104765 goal: spiral\nstart: 102345678, goal: blank-first\n";
    assert_eq!(pipe("bulk", lines).ok(), "4\n1\n");
}

#[test]
fn a_goals_name_without_its_label_is_refused() {
    for text in ["283104765 spiral\n", "283104765 -> spiral\n123456708 -> ordered\n"] {
        for command in ["", "bulk", "solve"] {
            assert_eq!(pipe(command, text).fails(&[":1:", "\"goal:\"", "--goal"]), "");
        }
    }
    assert_eq!(pipe("bulk --goal spiral", "283104765 spiral\n").ok(), "4\n");
    // Here the name says what the board is.
    assert_eq!(pipe("bulk", "123804765 (spiral)\n283104765\n").ok(), "4\n");
}

#[test]
fn the_bare_command_says_once_that_it_pairs_many_lone_boards() {
    let pair = "12345678.\n123.46758\n";
    let run = pipe("", pair.repeat(50));
    assert_eq!(run.err.matches("two by two").count(), 1, "{run:?}");
    assert_eq!(run.ok(), "3\n".repeat(50));
    for told in [pair.into(), format!("2\n{pair}{pair}"), "12345678. 123.46758\n".repeat(3)] {
        assert_eq!(pipe("", told).err, "");
    }
}

#[test]
fn line_ends_alone_give_no_shape_to_the_cells_of_a_square() {
    // As 2x8, tile 8 is one move from its place. As 4x4, the parity is wrong.
    for text in ["1 2 3 4 5 6 7 0\n9 10 11 12 13 14 15 8", "1,2,3,4,5,6,7,0\n9,10,11,12,13,14,15,8"]
    {
        for command in ["bulk --goal ordered", "bulk --goal ordered --scan"] {
            pipe(command, text).fails(&["2x8", "4x4", "--size"]);
        }
        assert!(text.parse::<Board>().unwrap_err().remedies().eq(&[Remedy::Size]));
        assert_eq!(pipe("bulk --goal ordered --size 2x8", text).ok(), "1\n");
    }
    let bracketed = "[1 2 3 4 5 6 7 0]\n[9 10 11 12 13 14 15 8]";
    assert_eq!(pipe("bulk --goal ordered", bracketed).ok(), "1\n");
}

#[test]
fn a_size_before_a_board_counts_only_if_it_is_square() {
    for colon in [":", ": "] {
        let text = format!("8x2{colon}1,2,3,4,5,6,7,0,9,10,11,12,13,14,15,8\n");
        pipe("bulk --goal ordered", &text).fails(&["--size"]);
        assert_eq!(pipe("bulk --goal ordered --size 2x8", &text).ok(), "1\n");
        pipe("bulk --goal ordered --size 4x4", &text).fails(&["8x2"]);
        assert_eq!(pipe("bulk --goal ordered", format!("2x2{colon}1,2,0,3\n")).ok(), "1\n");
    }
    assert_eq!(pipe("bulk --goal ordered", "2 3\n1 2 3\n4 0 5\n".repeat(2)).ok(), "1\n1\n");
}

#[test]
fn tiles_may_run_from_zero_beside_a_blank_that_is_no_tile() {
    for blank in ["-1", "_", "null"] {
        assert_eq!(board(&format!("[0, 1, 2, 3, 4, 5, 6, {blank}, 7]")), board("123456708"));
    }
    assert!("0 1 2 3 4 5 6 x 7".parse::<Board>().is_err());
}

#[test]
fn a_scan_keeps_to_its_first_spelling_and_reads_no_piece_of_a_grid() {
    let scan = |text: &str| pipe("bulk --scan --goal ordered", text);
    let figures = "step 7 loss=1.032 acc=0.231\n".repeat(3000);
    for first in ["[1, 2, 3, 4, 5, 6, 7, 0, 8]", "123456708"] {
        let log = format!("{figures}{first} loss=3.1426587\n{first} loss=3.1426583\n");
        assert_eq!(scan(&log).ok(), "1\n1\n");
    }
    assert_eq!(scan("[1, 2, 3, 4, 5, 6, 7, 0, 8] after 876543210 nodes\n").ok(), "1\n");
    assert_eq!(scan("1 2 3    1 2 3\n4 5 6    0 4 6\n7 0 8    7 5 8\n").fails(&["no board"]), "");
}

#[test]
fn a_label_far_from_its_board_counts_only_where_it_is_no_guess() {
    let far_goal = "Goal:\n(0 is the blank)\n123456780\n";
    pipe("bulk --solve", format!("{far_goal}123456708\n")).fails(&[":1:", "--goal"]);
    assert_eq!(pipe("bulk --solve", format!("{far_goal}Start: 123456708\n")).ok(), "1\tr\n");
    assert_eq!(pipe("bulk --solve", format!("123456708\n{far_goal}")).ok(), "1\tr\n");
}

#[test]
fn a_quoted_reply_may_hold_boards_and_line_breaks() {
    let table = "start,reply\n123456708,\"Moves: r\nFinal state: 123456780, done\"\n";
    assert_eq!(pipe("bulk --goal ordered", table).ok(), "1\n");
}

#[test]
fn a_full_stop_may_follow_a_dashed_board() {
    assert_eq!(pipe("bulk", "The start is 123-456-780 and the goal is 123-046-758.\n").ok(), "3\n");
}

#[test]
fn a_scan_takes_a_grid_that_touches_an_id_and_the_next_grid() {
    let grids = "1\t| 1 | 2 |\n| 3 | 4 |\n| # | 5 |\t| 1 | 2 |\n| 3 | # |\n| 5 | 4 |\n";
    assert_eq!(pipe("bulk --scan --goal ordered --size 3x2", grids).ok(), "1\n1\n");
}
