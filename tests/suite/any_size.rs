//! Exact answers on the sizes without files, and on the others before their files are built.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Write};
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use jiugong::{Board, Deal, Error, ErrorKind, Event, Move, Order, Size, Solver};

use crate::oracle;
use crate::support::{
    SIXTEEN, Sandbox, easy_five_by_five, fifteen, five_by_five, korf, letters, pipe, run, shuffles,
    size, word,
};

/// A solver that never builds a table file.
fn in_memory() -> Solver {
    Solver::new().with_cache(None).may_build(false).time_limit(None)
}

fn number_after(words: &str, error: &Error) -> u16 {
    let rest = error.cause().split_once(words).unwrap().1;
    rest.split([' ', ';']).next().unwrap().parse().unwrap()
}

#[test]
fn near_boards_agree_with_a_breadth_first_search() {
    let solver = in_memory();
    let sizes = ["3x4", "4x4", "3x5", "5x5", "6x6", "8x8", "7x2", "9x4", "2x32", "21x3"];
    for goal in sizes.into_iter().flat_map(|name| shuffles(size(name), 5).take(2)) {
        let cols = goal.size().cols();
        let depth = if cols.min(goal.size().rows()) == 2 { 14 } else { 9 };
        let expected = oracle::search_within(goal.cells(), cols, depth);
        let sorted: BTreeMap<_, _> = expected.iter().collect();
        for (cells, &distance) in sorted.into_iter().step_by(1 + expected.len() / 150) {
            let start = Board::new(goal.size(), cells).unwrap();
            assert_eq!(solver.distance(&start, &goal).unwrap(), Some(distance));
            let all = oracle::solutions(cells, cols, &expected);
            let found = solver.solutions(&start, &goal, Order::default()).unwrap();
            assert_eq!(found.map(|moves| letters(&moves.unwrap())).collect::<Vec<_>>(), all);
            assert_eq!(solver.count_solutions(&start, &goal).unwrap(), all.len() as u64);
            let mut firsts: Vec<_> = all.iter().filter_map(|moves| moves.get(..1)).collect();
            firsts.dedup();
            let hint = solver.hint(&start, &goal, Order::default()).unwrap();
            assert_eq!(letters(&hint), firsts.concat());
            let (bounds, moves) =
                solver.solve_quickly(&start, &goal, Order::default()).unwrap().unwrap();
            assert_eq!((bounds.exact(), &letters(&moves)), (Some(distance), &all[0]));
        }
    }
}

/// Shortest solutions that part and meet again are the paths that a search prunes as duplicates.
#[test]
fn pruning_duplicates_loses_no_shortest_solution() {
    const DEPTH: u16 = 16;
    let solver = in_memory();
    let goal = Board::blank_first(size("3x5"));
    let expected = oracle::search_within(goal.cells(), 5, DEPTH);
    let farthest: BTreeMap<_, _> = expected.iter().filter(|&(_, &moves)| moves == DEPTH).collect();
    let solved = farthest
        .into_keys()
        .step_by(20)
        .map(|cells| (cells, oracle::solutions(cells, 5, &expected)));
    let with_several: Vec<_> = solved.filter(|(_, all)| all.len() > 1).take(200).collect();
    assert!(with_several.len() > 50);
    for (cells, all) in with_several {
        let start = Board::new(goal.size(), cells).unwrap();
        let found = solver.solutions(&start, &goal, Order::default()).unwrap();
        assert_eq!(found.map(|moves| letters(&moves.unwrap())).collect::<Vec<_>>(), all);
        assert_eq!(solver.count_solutions(&start, &goal).unwrap(), all.len() as u64);
        let (_, last) =
            solver.solve_quickly(&start, &goal, "urld".parse().unwrap()).unwrap().unwrap();
        assert_eq!(Some(&letters(&last)), all.last());
    }
}

#[test]
#[ignore = "builds databases and searches for a minute"]
fn easy_shuffled_5x5_boards_have_their_published_distances() {
    let solver = in_memory();
    let goal = Board::blank_first(size("5x5"));
    for (start, distance) in easy_five_by_five() {
        assert_eq!(solver.distance(&start, &goal).unwrap(), Some(distance));
    }
}

#[test]
fn two_swapped_tiles_are_unsolvable_on_every_size_with_no_search() {
    let solver = Solver::new().with_cache(None).cancel_if(|| true);
    for size in Size::all() {
        let goal = Board::ordered(size);
        let mut cells = Board::ordered(size).cells().to_vec();
        cells.swap(0, 1);
        let start = Board::new(size, &cells).unwrap();
        assert_eq!(solver.distance(&start, &goal).unwrap(), None);
        assert_eq!(solver.bounds(&start, &goal).unwrap(), None);
    }
}

#[test]
fn published_5x5_boards_have_their_distances() {
    let solver = in_memory();
    let goal = Board::blank_first(size("5x5"));
    let near: Vec<_> = five_by_five().filter(|&(_, distance)| distance < 50).collect();
    assert_eq!(near.len(), 5);
    for (start, distance) in near {
        assert_eq!(solver.distance(&start, &goal).unwrap(), Some(distance));
    }
}

#[test]
#[ignore = "builds the 4x4 table of 248 MB"]
fn memory_and_the_file_give_the_same_4x4_solutions_on_any_threads() {
    let goal = Board::blank_first(SIXTEEN);
    let [one, three] = [1, 3].map(|count| in_memory().threads(NonZeroUsize::new(count).unwrap()));
    for ((start, distance), order) in korf().take(8).zip(["dlru", "urld"].iter().cycle()) {
        let solve = |solver: &Solver| solver.solve(&start, &goal, order.parse().unwrap()).unwrap();
        let moves = solve(&fifteen());
        assert_eq!(moves.as_ref().map(Vec::len), Some(distance.into()));
        assert_eq!([solve(&one), solve(&three)], [moves.clone(), moves]);
    }
}

#[test]
fn a_few_boards_write_no_file_and_many_build_their_table() {
    let sandbox = Sandbox::new();
    let (first, distance) = korf().next().unwrap();
    let one = sandbox.run(&format!("{} blank-first", word(&first)));
    assert_eq!((one.err.clone(), one.ok()), (String::new(), format!("{distance}\n")));
    sandbox.run("random --size 3x4 --distance 30 --count 3").ok();
    let boards = sandbox.run("random --size 2x5 --count 20000 --seed 1").ok();
    let few: String = boards.split_inclusive('\n').take(5).collect();
    let searched = sandbox.pipe("bulk --goal ordered --solve --hint", few).ok();
    assert!(sandbox.list("").is_empty());

    let many = sandbox.pipe("bulk --goal ordered --solve --hint", boards);
    assert!(many.err.contains("note: building the table"), "{}", many.err);
    assert!(many.ok().starts_with(&searched) && !sandbox.list("cache").is_empty());
}

#[test]
fn a_distance_over_255_is_exact() {
    // The blank goes five times round the rim of 2x32, which turns all tiles by five places.
    let goal = Board::blank_first(size("2x32"));
    let lap = [&[Move::Right; 31][..], &[Move::Down], &[Move::Left; 31], &[Move::Up]].concat();
    let walk = lap.iter().cycle().take(5 * lap.len());
    let start = walk.fold(goal, |board, &step| board.play(step).unwrap());
    let solver = in_memory();
    assert_eq!(solver.distance(&start, &goal).unwrap(), Some(320));
}

#[test]
fn a_board_that_runs_out_of_time_gives_true_bounds() {
    let (start, distance) = five_by_five().next().unwrap();
    let goal = Board::blank_first(start.size());
    let limited = Solver::new().time_limit(Some(Duration::from_millis(30)));
    let error = limited.distance(&start, &goal).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TimeLimit);
    let proved = number_after("at least ", &error)..=number_after("at most ", &error);
    assert!(proved.contains(&distance), "{error}");
    let asked = format!("{} blank-first --time-limit 0.03", word(&start));
    assert_eq!(run(&asked).fails(&["at least", "--quick", "--time-limit"]), "");
    run(&format!("{asked} --threads 10000")).fails(&["time limit"]);
    run("1234567.8 --time-limit soon").fails(&["seconds"]);
}

#[test]
fn a_hopeless_search_stops_early_with_the_quick_bounds() {
    let goal = Board::ordered(size("8x8"));
    // A search that waited for this limit would never end the test.
    let solver = Solver::new().time_limit(Some(Duration::from_secs(3600)));
    let (start, _) = solver.random(&Deal::starts(goal).seed(1)).unwrap().next().unwrap().unwrap();
    let error = solver.distance(&start, &goal).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TimeLimit);
    assert!(error.cause().contains("stopped early"), "{error}");
    let quick = solver.bounds(&start, &goal).unwrap().unwrap();
    assert!(number_after("at least ", &error) >= quick.at_least(), "{error}");
    assert!(number_after("at most ", &error) <= quick.at_most(), "{error}");
}

#[test]
fn a_long_search_tells_its_bounds_and_can_be_cancelled() {
    let (start, distance) = five_by_five().next().unwrap();
    let told = Arc::new(Mutex::new(Vec::new()));
    let heard = told.clone();
    let seen = told.clone();
    let solver = in_memory()
        .on_event(move |event| {
            if let Event::Searching { at_least, at_most, .. } = event {
                heard.lock().unwrap().push(at_least..=at_most);
            }
        })
        .cancel_if(move || !seen.lock().unwrap().is_empty());
    let error = solver.distance(&start, &Board::blank_first(start.size())).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
    assert!(told.lock().unwrap()[0].contains(&distance));
}

#[test]
fn in_a_file_a_board_that_runs_out_of_time_is_a_bad_record() {
    let far = five_by_five().next().unwrap().0;
    let goal = Board::blank_first(size("5x5"));
    let text = format!("{goal}\n{far}\n{}\n", goal.play(Move::Down).unwrap());
    let bulk = "bulk --goal blank-first --time-limit 0.5";
    assert_eq!(pipe(bulk, &text).fails(&[":2:", "--quick"]), "0\n");
    assert_eq!(pipe(&format!("{bulk} --keep-going"), &text).fails(&[":2:"]), "0\nerror\n1\n");
    let sheet = pipe(&format!("{bulk} --keep-going --format csv"), &text).fails(&[":2:"]);
    assert!(sheet.lines().nth(2).unwrap().starts_with(&format!("{far},{goal},,")), "{sheet}");

    // No thread may go on waiting for the pipe.
    let sandbox = Sandbox::new();
    let mut child = sandbox.command(&format!("{bulk} --threads 4")).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    writeln!(stdin, "{goal}\n{far}").unwrap();
    let answers = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(answers.map(Result::unwrap).collect::<Vec<_>>(), ["0"]);
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn random_boards_have_the_distance_asked_for() {
    for (name, distance) in [("5x5", 30), ("8x8", 30), ("2x32", 30), ("3x5", 30), ("3x4", 27)] {
        let deal = Deal::pairs(size(name)).distances(distance..=distance).count(3);
        let deal = if name == "3x4" { deal } else { deal.seed(1) };
        for pair in in_memory().random(&deal).unwrap() {
            let (start, goal) = pair.unwrap();
            let found = oracle::manhattan_search(start.cells(), goal.cells(), goal.size().cols());
            assert_eq!(u16::from(found), distance);
        }
    }
}

#[test]
fn what_cannot_be_done_is_refused() {
    run("table build --size 5x5").fails(&["5x5 has no table file"]);
    run("stats --size 3x5").fails(&["3x5", "12 cells"]);
    run("random --size 6x6 --distance 41").fails(&["41", "0 to 40"]);
    run("random --size 6x6 --distance 10-90").fails(&["0 to 40"]);
    run("random --size 8x9").fails(&["8x9", "64"]);
    // A corner has two moves, and each of those two more.
    run("random --size 8x8 --distance 2 --unique --count 5").fails(&["4 is the most"]);
}

#[test]
fn the_widest_boards_are_drawn() {
    for name in ["8x8", "2x32", "32x2"] {
        let start = word(&Board::ordered(size(name)).play(Move::Up).unwrap());
        assert!(run(&format!("solve {start} --show")).ok().contains("1: d"));
        let picture = run(&format!("solve {start} --format svg")).ok();
        let document = roxmltree::Document::parse(&picture).unwrap();
        assert_eq!(document.descendants().filter(|node| node.text() == Some("63")).count(), 4);
    }
}
