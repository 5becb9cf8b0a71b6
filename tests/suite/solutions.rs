//! Solutions, their counts and hints.

use jiugong::{Board, Order, Solver, Style};

use crate::oracle;
use crate::support::{NINE, pairs, pipe, run, shuffles, size};

#[test]
fn solutions_counts_and_hints_match_a_plain_search() {
    let solver = Solver::new();
    let style = Style::new();
    for size in [NINE, size("2x3"), size("4x2")] {
        for goal in shuffles(size, 5).take(4) {
            let distances = oracle::search(goal.cells(), size.cols());
            for start in shuffles(size, 6).take(200).chain([goal]) {
                let is_solvable = distances.contains_key(start.cells());
                let expected = if is_solvable {
                    oracle::solutions(start.cells(), size.cols(), &distances)
                } else {
                    Vec::new()
                };
                let all = solver.solutions(&start, &goal, Order::default()).unwrap();
                assert_eq!(
                    all.map(|moves| style.moves(&start, &moves.unwrap())).collect::<Vec<_>>(),
                    expected
                );
                assert_eq!(solver.count_solutions(&start, &goal).unwrap(), expected.len() as u64);

                let mut first_moves: Vec<_> =
                    expected.iter().filter_map(|moves| moves.get(..1)).collect();
                first_moves.dedup();
                let hint = solver.hint(&start, &goal, Order::default()).unwrap();
                assert_eq!(style.hint(&start, &hint), first_moves.concat());
            }
        }
    }
}

#[test]
#[ignore = "lists every shortest solution of every board"]
fn every_solution_replays_and_their_counts_sum_to_the_published_total() {
    let solver = Solver::new();
    let goal = Board::ordered(NINE);
    let mut total = 0;
    for (cells, distance) in oracle::search(goal.cells(), 3) {
        let start = Board::new(NINE, &cells).unwrap();
        let moves = solver.solve(&start, &goal, Order::default()).unwrap().unwrap();
        assert_eq!(moves.len(), usize::from(distance));
        assert_eq!(moves.iter().try_fold(start, |board, &step| board.play(step)), Some(goal));
        total += solver.count_solutions(&start, &goal).unwrap();
    }
    assert_eq!(total, 500_881);
}

#[test]
fn the_judges_tie_breaks() {
    assert_eq!(run("solve 564178X23 7568X4123").ok(), "urrulldr\n");
    assert_eq!(run("solve 618402735 blank-first --order udlr").ok(), "druuldrdlulurrddlluu\n");
}

#[test]
fn printed_letters_are_sorted_in_every_notation() {
    for notation in ["blank", "tile"] {
        let all = run(&format!("solve 8672543.1 --all --notation {notation}")).ok();
        assert!(all.lines().is_sorted() && all.lines().count() > 1);
        assert!(all.starts_with(&run(&format!("solve 8672543.1 --notation {notation}")).ok()));
    }
}

#[test]
fn bulk_solutions_are_those_of_single_walks() {
    let solver = Solver::new();
    let pairs = pairs(NINE, 5000);
    let input: String = pairs.iter().map(|(start, goal)| format!("{start} {goal}\n")).collect();
    for order in ["dlru", "ruld"] {
        let output = pipe(&format!("bulk --solve --order {order}"), &input).ok();
        let line = |(start, goal): &(Board, Board)| match solver
            .solve(start, goal, order.parse().unwrap())
            .unwrap()
        {
            Some(moves) => format!("{}\t{}\n", moves.len(), Style::new().moves(start, &moves)),
            None => "-1\t\n".into(),
        };
        assert_eq!(output, pairs.iter().map(line).collect::<String>());
    }
}

#[test]
fn solved_and_unsolvable_boards() {
    assert_eq!(run("solve 12345678.").ok(), "\n");
    assert_eq!(run("solve 12345678. --count").ok(), "1\n");
    assert_eq!(run("solve 21345678.").ok(), "unsolvable\n");
    assert_eq!(run("solve 21345678. --count").ok(), "0\n");
    assert_eq!(
        pipe("bulk --hint --goal ordered", "12345678.\n21345678.\n1234567.8\n").ok(),
        "0\t\n-1\t\n1\tr\n"
    );
}

#[test]
fn jsonl_has_the_boards_on_the_way() {
    assert_eq!(
        run("solve 12/03 --format jsonl").ok(),
        "{\"distance\":1,\"moves\":\"r\",\"boards\":[[[1,2],[0,3]],[[1,2],[3,0]]]}\n"
    );
}

#[test]
fn drawn_boards_keep_to_the_width_and_have_no_colour_off_a_terminal() {
    let drawn = run("solve 8672543.1 --show").ok();
    assert!(drawn.lines().all(|line| line.len() <= 80) && !drawn.contains('\x1b'));
    assert_eq!(drawn.matches('[').count(), 31);
}
