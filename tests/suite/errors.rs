//! What a program can learn from an error, beside its message.

use std::error::Error as _;
use std::{fs, io};

use jiugong::{Answer, Board, Error, Input, ReadOptions, Reader, Remedy, Solver, Style};

use crate::support::{ROOT, Sandbox, board};

fn first_error(input: Input<'_>) -> Option<Error> {
    Reader::new(input, &ReadOptions::new()).map_or_else(Some, |mut all| all.find_map(Result::err))
}

#[test]
fn a_failed_read_has_its_file_and_source_and_is_told_once() {
    let error = first_error(Input::file("no-such-file")).unwrap();
    let source = error.source().unwrap().downcast_ref::<io::Error>().unwrap();
    assert_eq!((error.file(), source.kind()), (Some("no-such-file"), io::ErrorKind::NotFound));
    assert_eq!(error.cause(), format!("cannot open it: {source}"));
    let output =
        Sandbox::new().program(crate::support::BINARY).args(["bulk", "no-such-file"]).output();
    assert_eq!(String::from_utf8(output.unwrap().stderr).unwrap(), format!("error: {error}\n"));
}

#[test]
fn every_flag_in_the_errors_of_the_forms_is_a_remedy() {
    let mut remedies = 0;
    for folder in fs::read_dir(format!("{ROOT}/tests/forms")).unwrap() {
        for file in fs::read_dir(folder.unwrap().path()).into_iter().flatten() {
            let Some(error) = first_error(Input::file(file.unwrap().path())) else { continue };
            remedies += error.remedies().count();
            let error = error.reword(|_| Some("a setting".into()));
            assert!(!error.cause().contains(" --"), "{error}");
        }
    }
    assert!(remedies >= 10);
}

#[test]
fn a_remedy_brings_its_value() {
    let board: Board = "1 2 3 4 5/6 7 8 0 9".parse().unwrap();
    let error = Solver::new().with_cache(None).may_build(false).stats(&board).unwrap_err();
    assert!(error.remedies().eq(&[Remedy::NoBuild, Remedy::Prepare("2x5".into())]));
    let options = ReadOptions::new().size(board.size()).blank("3".parse().unwrap());
    assert!(options.read_goal().unwrap_err().remedies().eq(&[Remedy::Blank("3".into())]));
}

#[test]
fn a_flag_in_the_users_own_text_is_no_remedy() {
    let options = ReadOptions::new().goal_text("ordered");
    let csv = Input::text("csv", "id,--scan\n1,1234567.8\n");
    let note = Reader::new(csv, &options).unwrap().take_notes().remove(0);
    assert!(note.remedies().eq(&[Remedy::StartColumn, Remedy::GoalColumn]));
    let note = note.reword(|remedy| Some(format!("{remedy:?}")));
    assert_eq!(note, r#""--scan" is taken for the start; StartColumn and GoalColumn name others"#);
}

#[test]
fn a_grade_has_its_remedies_too() {
    let answer = Answer::new().moves("l", &Style::new());
    let grade = Solver::new().check(&board("1234567.8"), &board("12345678."), &answer).unwrap();
    assert!(grade.detail.remedies().eq(&[Remedy::Notation("tile".into())]));
}
