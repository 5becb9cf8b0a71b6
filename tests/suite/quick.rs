//! Short solutions and bounds, for boards whose distance is out of reach.

use std::num::{NonZeroU32, NonZeroUsize};
use std::time::Duration;

use jiugong::{Board, Deal, Move, Order, Size, Solver};
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::Value;

use crate::support::{board, five_by_five, pipe, run, seeded, size, word};

fn with_effort(solver: &Solver, effort: u32) -> Solver {
    solver.clone().effort(NonZeroU32::new(effort).unwrap())
}

fn assert_replays(size: Size, seed: u64, effort: u32) {
    let solver = with_effort(&Solver::new().with_cache(None), effort);
    let (start, goal) =
        solver.random(&Deal::pairs(size).seed(seed)).unwrap().next().unwrap().unwrap();
    let (bounds, moves) = solver.solve_quickly(&start, &goal, Order::default()).unwrap().unwrap();
    assert_eq!(moves.iter().try_fold(start, |board, &step| board.play(step)), Some(goal));
    assert_eq!(moves.len(), usize::from(bounds.at_most()), "{size}");
    assert!(bounds.at_least() <= bounds.at_most() && bounds.at_least() % 2 == bounds.at_most() % 2);
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_quick_solution_replays(size in select(Size::all().collect::<Vec<_>>()), seed: u64, effort in 1..4u32) {
        assert_replays(size, seed, effort);
    }
}

#[test]
#[ignore = "searches for minutes"]
fn a_quick_solution_replays_on_every_size() {
    Size::all().for_each(|size| assert_replays(size, 1, 3));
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
        assert!((bounds.at_least()..=bounds.at_most()).contains(&distance), "{bounds}");
        assert!(bounds.at_most() <= distance * 115 / 100, "{bounds}");
    }
}

#[test]
#[ignore = "searches for seconds"]
fn more_effort_never_loosens_the_bounds_on_a_published_distance() {
    let solver = Solver::new();
    let goal = Board::blank_first(size("5x5"));
    for (start, distance) in five_by_five().filter(|&(_, distance)| distance > 50).take(2) {
        let bounds_at =
            |effort| with_effort(&solver, effort).bounds(&start, &goal).unwrap().unwrap();
        let all = [1, 2, 4, 8].map(bounds_at);
        for pair in all.windows(2) {
            assert!(pair[0].at_least() <= pair[1].at_least(), "{all:?}");
            assert!(pair[0].at_most() >= pair[1].at_most(), "{all:?}");
        }
        assert!((all[3].at_least()..=all[3].at_most()).contains(&distance), "{all:?}");
        assert_ne!(all[0], all[3]);
        let quick = with_effort(&solver, 8).quick(true);
        assert_eq!(quick.bounds(&start, &goal).unwrap(), Some(all[0]));
    }
}

#[test]
#[ignore = "searches for seconds"]
fn one_effort_gives_one_output_on_any_threads() {
    let boards = run("random --size 4x6 --count 3 --seed 1").ok();
    let solve = |flags| pipe(&format!("bulk --goal ordered --solve {flags}"), &boards).ok();
    assert_eq!(solve("--effort 4 --threads 1"), solve("--effort 4 --threads 3"));
    assert_eq!(solve("--effort 1"), solve("--quick"));
}

#[test]
fn a_time_limit_gives_the_best_so_far() {
    let (start, distance) = five_by_five().next().unwrap();
    let goal = Board::blank_first(start.size());
    for limit in [Duration::ZERO, Duration::from_millis(300)] {
        let solver = with_effort(&Solver::new(), u32::MAX).time_limit(Some(limit));
        let (bounds, moves) =
            solver.solve_quickly(&start, &goal, Order::default()).unwrap().unwrap();
        assert!((bounds.at_least()..=bounds.at_most()).contains(&distance), "{bounds}");
        assert_eq!(moves.len(), usize::from(bounds.at_most()));
        assert_eq!(moves.iter().try_fold(start, |board, &step| board.play(step)), Some(goal));
    }
    let answer = run(&format!("{} blank-first --quick --time-limit 0.001", word(&start))).ok();
    assert!(answer.contains('-'), "{answer}");
}

#[test]
fn an_effort_is_a_whole_number_from_1() {
    for effort in ["0", "1.5", "much", "4294967296"] {
        run(&format!("1234567.8 --effort {effort}")).fails(&["--effort", "whole number from 1"]);
    }
}

#[test]
fn every_output_prints_a_bound_as_a_bound() {
    let (far, _) = five_by_five().next().unwrap();
    let goal = Board::blank_first(far.size());
    let bounds = Solver::new().bounds(&far, &goal).unwrap().unwrap();
    let least = bounds.at_least();
    let most = bounds.at_most();
    let asked = word(&far);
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
    let generated = run("random --quick --distance 7 --format csv").ok();
    assert!(
        generated.starts_with("start,goal,distance,at_least,at_most\n")
            && generated.ends_with(",7,7,7\n")
    );
}

#[test]
fn what_needs_exact_distances_refuses_it() {
    for flag in ["--all", "--count", "--hint"] {
        run(&format!("solve 1234567.8 --quick {flag}")).fails(&["--quick"]);
        run(&format!("solve 1234567.8 --effort 2 {flag}")).fails(&["--quick"]);
    }
    pipe("bulk --quick --hint", "1234567.8\n").fails(&["--quick"]);
}
