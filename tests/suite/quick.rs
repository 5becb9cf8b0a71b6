//! Short solutions and bounds, for boards whose distance is out of reach.

use std::num::NonZeroUsize;

use jiugong::{Board, Deal, Move, Order, Size, Solver};
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::Value;

use crate::support::{board, five_by_five, pipe, run, seeded, size, word};

fn assert_replays(size: Size, seed: u64) {
    let solver = Solver::new().with_cache(None);
    let (start, goal) = solver.random(&Deal::pairs(size).seed(seed)).unwrap().next().unwrap();
    let (bounds, moves) = solver.solve_quickly(&start, &goal, Order::default()).unwrap().unwrap();
    assert_eq!(moves.iter().try_fold(start, |board, &step| board.play(step)), Some(goal));
    assert_eq!(moves.len(), usize::from(bounds.at_most()), "{size}");
    assert!(bounds.at_least() <= bounds.at_most() && bounds.at_least() % 2 == bounds.at_most() % 2);
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_quick_solution_replays(size in select(Size::all().collect::<Vec<_>>()), seed: u64) {
        assert_replays(size, seed);
    }
}

#[test]
#[ignore = "searches for a minute"]
fn a_quick_solution_replays_on_every_size() {
    Size::all().for_each(|size| assert_replays(size, 1));
}

#[test]
fn bounds_hold_published_distances_whatever_was_built_before() {
    let goal = Board::blank_first(size("5x5"));
    let [fresh, used] =
        [1, 3].map(|count| Solver::new().threads(NonZeroUsize::new(count).unwrap()));
    for (start, distance) in five_by_five().collect::<Vec<_>>().into_iter().rev() {
        if distance < 50 {
            used.distance(&start, &goal).unwrap();
        }
        let found = fresh.solve_quickly(&start, &goal, Order::default()).unwrap();
        assert_eq!(found, used.solve_quickly(&start, &goal, Order::default()).unwrap());
        let (bounds, _) = found.unwrap();
        assert!((bounds.at_least()..=bounds.at_most()).contains(&distance.into()), "{bounds}");
        assert!(bounds.at_most() <= u16::from(distance) * 115 / 100, "{bounds}");
    }
}

#[test]
fn every_output_prints_a_bound_as_a_bound() {
    let (far, goal) = (five_by_five().next().unwrap().0, Board::blank_first(size("5x5")));
    let bounds = Solver::new().bounds(&far, &goal).unwrap().unwrap();
    let (least, most, asked) = (bounds.at_least(), bounds.at_most(), word(&far));
    assert_eq!(run(&format!("{asked} blank-first --quick")).ok(), format!("{least}-{most}\n"));

    let solved = run(&format!("solve {asked} blank-first --quick --format jsonl"));
    assert!(solved.err.contains(&format!("{least}-{most}")), "{}", solved.err);
    let solved: Value = serde_json::from_str(&solved.ok()).unwrap();
    let moves = solved["moves"].as_str().unwrap();
    assert!(
        solved["distance"].is_null() && solved["at_least"] == least && solved["at_most"] == most
    );
    assert_eq!(moves.len(), usize::from(most));

    let near = goal.play(Move::Down).unwrap();
    let unsolvable = board(&goal.to_string().replace("0 1 2", "0 2 1"));
    let text = format!("{far}\n{near}\n{unsolvable}\n");
    let bulk = |flags| pipe(&format!("bulk --goal blank-first --quick {flags}"), &text).ok();
    assert_eq!(bulk("--solve"), format!("{least}-{most}\t{moves}\n1\tu\n-1\t\n"));
    assert_eq!(
        bulk("--format csv"),
        format!(
            "start,goal,distance,at_least,at_most\n{far},{goal},,{least},{most}\n\
             {near},{goal},1,1,1\n{unsolvable},{goal},-1,-1,-1\n"
        )
    );
}

#[test]
fn on_the_sizes_with_files_it_is_exact() {
    assert_eq!(run("13524678. 46758123. --quick").ok(), "22\n");
    let sheet = format!("start,goal\n{}", "13524678.,46758123.\n".repeat(500));
    let answered = pipe("bulk --quick --format csv", sheet).ok();
    assert!(answered.lines().skip(1).eq(["13524678.,46758123.,22,22,22"; 500]));
    let dealt = run("random --quick --distance 7 --format csv").ok();
    assert!(
        dealt.starts_with("start,goal,distance,at_least,at_most\n") && dealt.ends_with(",7,7,7\n")
    );
}

#[test]
fn what_needs_exact_distances_refuses_it() {
    for flag in ["--all", "--count", "--hint"] {
        run(&format!("solve 1234567.8 --quick {flag}")).fails(&["--quick"]);
    }
    pipe("bulk --quick --hint", "1234567.8\n").fails(&["--quick"]);
}
