//! `random`: uniform, repeatable, and honest about what it can't do.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::num::NonZeroUsize;

use jiugong::{Board, Deal, Solver};

use crate::oracle;
use crate::support::{NINE, SIXTEEN, Sandbox, fifteen, pipe, run, size};

fn generate(deal: &Deal) -> Vec<(Board, Board)> {
    Solver::new().with_cache(None).random(deal).unwrap().map(Result::unwrap).collect()
}

/// A chi-squared test that a fair generator fails about once in 100,000 seeds.
#[track_caller]
fn assert_uniform<T: Eq + Hash>(draws: Vec<T>, kinds: usize) {
    let expected = draws.len() as f64 / kinds as f64;
    let mut counts = HashMap::new();
    draws.into_iter().for_each(|draw| *counts.entry(draw).or_insert(0.0) += 1.0);
    assert_eq!(counts.len(), kinds);
    let statistic: f64 = counts.values().map(|count| (count - expected).powi(2) / expected).sum();
    // The Wilson-Hilferty approximation.
    let freedom = (kinds - 1) as f64;
    let spread = 2.0 / (9.0 * (kinds - 1) as f64);
    let deviations = ((statistic / freedom).cbrt() - 1.0 + spread) / spread.sqrt();
    assert!(deviations < 4.3, "chi-squared is {statistic} with {freedom} degrees of freedom");
}

#[test]
fn random_boards_are_uniform() {
    let nine = Deal::starts(Board::ordered(NINE));
    let six = Deal::starts(Board::spiral(size("2x3")));
    assert_uniform(generate(&nine.clone().distances(31..=31).count(10_000).seed(1)), 2);
    assert_uniform(generate(&nine.distances(3..=7).count(50_000).seed(2)), 8 + 16 + 20 + 39 + 62);
    assert_uniform(generate(&six.clone().count(50_000).seed(3)), 359);
    assert_uniform(generate(&six.clone().unsolvable(true).count(50_000).seed(4)), 360);
    assert_uniform(generate(&Deal::pairs(size("2x2")).count(50_000).seed(5)), 24 * 11);
    // A blank in the middle of a row has three moves, and one in a corner has two.
    assert_uniform(
        generate(&Deal::pairs(size("2x3")).distances(1..=1).count(100_000).seed(6)),
        120 * (4 * 2 + 2 * 3),
    );
    assert_uniform(
        (0..20_000)
            .map(|seed| generate(&six.clone().unique(true).count(2).seed(seed))[1])
            .collect(),
        359,
    );
}

#[test]
fn generated_boards_have_the_distance_asked_for() {
    let goal = Board::spiral(NINE);
    let distances = oracle::search(goal.cells(), 3);
    let generated = |request: Deal| -> Vec<_> {
        generate(&request.seed(1))
            .iter()
            .map(|(start, _)| distances.get(start.cells()).copied())
            .collect()
    };
    assert!(generated(Deal::starts(goal).count(1000)).iter().all(|distance| *distance > Some(0)));
    assert_eq!(generated(Deal::starts(goal).count(100).unsolvable(true)), [None; 100]);
    assert_eq!(generated(Deal::starts(goal).distances(0..=0)), [Some(0)]);
    assert_eq!(
        generated(Deal::starts(goal).per_distance(2)),
        (2..62).map(|place| Some(place / 2)).collect::<Vec<_>>()
    );
}

#[test]
#[ignore = "generates 1.8 million boards"]
fn a_pool_too_large_to_list_still_gives_each_board_once() {
    let everything = Deal::starts(Board::ordered(size("2x5")))
        .distances(0..=55)
        .unique(true)
        .count(1_814_400)
        .seed(1);
    assert_eq!(generate(&everything).into_iter().collect::<HashSet<_>>().len(), 1_814_400);
}

#[test]
fn a_larger_count_only_adds() {
    for flags in ["", "--unique", "--pairs --unique", "--distance 9-20", "--unsolvable"] {
        let generated = |count| run(&format!("random --seed 5 --count {count} {flags}")).ok();
        assert!(generated(3000).starts_with(&generated(10)), "{flags}");
    }
    let per_distance = |count| run(&format!("random --seed 5 --per-distance {count}")).ok();
    assert!(per_distance(3).lines().step_by(3).eq(per_distance(1).lines()));
}

/// These are a promise to users. If this fails, fix the code and not the test.
#[test]
fn seeds_are_frozen() {
    let pinned = [
        ("--count 2", "51426.387\n768321.54\n"),
        ("--count 2 --unique", "51426.387\n768321.54\n"),
        ("--count 2 --distance 10-20", "45126.738\n172638.45\n"),
        ("--count 2 --unsolvable", "15426.387\n678321.54\n"),
        ("--per-distance 1 --distance 30-31", "86127435.\n64785.321\n"),
        ("--pairs", "5634182.7 216.37584\n"),
        ("--pairs --unique", "2687.5314 756.84321\n"),
        ("--pairs --distance 7", "84312675. 283.46175\n"),
        ("--goal spiral", "217.36845\n"),
        ("--goal 12345.678", "7.8623541\n"),
        ("--size 2x4", "1 2 4 6/3 7 0 5\n"),
        ("--size 4x3", "2 5 7/9 6 3/11 0 8/4 1 10\n"),
    ];
    for (flags, boards) in pinned {
        for threads in [1, 3] {
            assert_eq!(
                run(&format!("random --seed 42 --threads {threads} {flags}")).ok(),
                boards,
                "{flags}"
            );
        }
    }
}

#[test]
fn without_a_seed_runs_differ() {
    assert_ne!(run("random --count 10").ok(), run("random --count 10").ok());
}

#[test]
fn a_request_that_cannot_be_met_says_what_can() {
    run("random --distance 32").fails(&["0 to 31"]);
    run("random --distance 300").fails(&["at distance 300:", "0 to 31"]);
    run("random --distance 30-1000 --size 5x5").fails(&["at distances 30 to 1000:", "0 to 40"]);
    run("random --distance 31 --goal spiral").fails(&["0 to 30"]);
    run("random --distance 31 --count 3 --unique").fails(&["2 is the most"]);
    run("random --count 181440 --unique").fails(&["181439 is the most"]);
    assert_eq!(run("random --per-distance 3 --unique").fails(&["distance 1", "2 is the most"]), "");
}

#[test]
fn what_is_generated_reads_back() {
    for blank in [
        "",
        "--blank x",
        "--blank -",
        "--blank -1",
        "--blank null",
        "--blank #",
        "--blank 8",
        "--size 2x4",
    ] {
        for format in ["plain", "csv", "jsonl"] {
            let generated = run(&format!(
                "random --pairs --count 300 --distance 11 --seed 1 --format {format} {blank}"
            ))
            .ok();
            assert_eq!(
                pipe(&format!("bulk {blank}"), generated).ok(),
                "11\n".repeat(300),
                "{format} {blank}"
            );
        }
    }
}

fn generate_4x4(deal: &Deal) -> Vec<(Board, Board)> {
    fifteen().random(deal).unwrap().map(Result::unwrap).collect()
}

#[test]
#[ignore = "builds the 4x4 table of 248 MB"]
fn walks_on_4x4_are_uniform() {
    // Some boards have two shortest solutions from distance 6 on. The counts are OEIS A089484's.
    let ordered = Deal::starts(Board::ordered(SIXTEEN));
    assert_uniform(generate_4x4(&ordered.clone().distances(0..=7).count(8000).seed(1)), 414);
    // One board has two at distance 6, which the test above would hardly notice.
    let at_six = generate_4x4(&ordered.distances(6..=6).count(12_000).seed(2));
    assert_uniform(at_six, 107);
    // A pair at distance 1 is a goal and a move of its blank, of which there are 48.
    let pairs = generate_4x4(&Deal::pairs(SIXTEEN).distances(1..=1).count(5000).seed(3));
    assert_uniform(pairs.iter().map(|(start, goal)| (start.blank(), goal.blank())).collect(), 48);
    assert_uniform(pairs.iter().map(|(_, goal)| goal.cells()[goal.blank() ^ 15]).collect(), 15);
}

#[test]
fn random_boards_on_the_sizes_without_files_are_uniform() {
    for (name, distance) in [("5x5", 6), ("2x32", 9), ("7x3", 6)] {
        let goal = Board::ordered(size(name));
        let near = crate::oracle::search_within(goal.cells(), goal.size().cols(), distance);
        let kinds = near.values().filter(|&&found| found >= distance - 1).count();
        let deal = Deal::starts(goal).distances(distance - 1..=distance).count(60 * kinds as u64);
        assert_uniform(self::generate(&deal.seed(1)), kinds);
    }
    // A shuffle's first cells and its last are drawn in different ways.
    let starts = generate(&Deal::starts(Board::ordered(size("5x5"))).count(30_000).seed(2));
    assert!(starts.iter().all(|(start, goal)| start.can_reach(goal)));
    for [a, b] in [[0, 1], [15, 16], [3, 24]] {
        let tiles = starts.iter().map(|(start, _)| [start.cells()[a], start.cells()[b]]);
        assert_uniform(tiles.collect(), 25 * 24);
    }
}

#[test]
#[ignore = "builds the 4x4 table of 248 MB"]
fn shuffles_on_4x4_are_uniform() {
    let ordered = Deal::starts(Board::ordered(SIXTEEN)).count(10_000).seed(4);
    let pairs = Deal::pairs(SIXTEEN).count(10_000).seed(5);
    for generated in [
        generate(&ordered),
        generate(&ordered.clone().unsolvable(true).unique(true)),
        generate(&pairs).into_iter().map(|(start, goal)| (goal, start)).collect(),
        generate_4x4(&ordered.distances(1..=255)),
    ] {
        for [a, b] in [[0, 1], [14, 15], [5, 10]] {
            assert_uniform(
                generated.iter().map(|(start, _)| (start.cells()[a], start.cells()[b])).collect(),
                240,
            );
        }
    }
}

#[test]
#[ignore = "builds the 4x4 table of 248 MB"]
fn generated_4x4_boards_have_the_distance_asked_for_and_keep_their_seeds() {
    let solver = fifteen();
    let goal = Board::spiral(SIXTEEN);
    for (deal, distances) in [
        (Deal::starts(goal), 20..=20),
        (Deal::pairs(SIXTEEN), 37..=37),
        (Deal::starts(goal), 41..=42),
        (Deal::pairs(SIXTEEN), 60..=60),
    ] {
        let deal = deal.distances(distances.clone()).count(3).seed(7);
        let generated = generate_4x4(&deal);
        assert!(
            solver.distances(&generated).unwrap().iter().all(|d| distances.contains(&d.unwrap()))
        );
        let on_one_thread = solver.clone().threads(NonZeroUsize::MIN);
        assert!(
            on_one_thread
                .random(&deal.count(2))
                .unwrap()
                .map(Result::unwrap)
                .eq(generated[..2].iter().copied())
        );
    }
    let all = generate_4x4(
        &Deal::starts(Board::ordered(SIXTEEN)).distances(7..=7).unique(true).count(212),
    );
    assert_eq!(all.iter().collect::<HashSet<_>>().len(), 212);
}

#[test]
#[ignore = "builds the 4x4 table of 248 MB"]
fn seeds_on_4x4_are_frozen() {
    let sandbox = Sandbox::with_fifteen();
    let frozen = include_str!("../frozen/seeds-4x4.txt");
    for case in frozen.split("$ ").skip(1) {
        let (flags, boards) = case.split_once('\n').unwrap();
        assert_eq!(sandbox.run(&format!("random --size 4x4 {flags}")).ok(), boards, "{flags}");
    }
}
