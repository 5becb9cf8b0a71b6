//! The file of 4x4's pattern databases: frozen, as documented, damaged and rebuilt.

use std::collections::{HashMap, VecDeque};
use std::fs;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use jiugong::{Board, Cache, ErrorKind, Event, Solver, Table};

use crate::oracle;
use crate::support::{PATTERNS, ROOT, SIXTEEN, Sandbox, fifteen_file, korf};

const ENTRIES_LEN: usize = 248_209_920;
const QUERY: &str = "14~13~15~7~11~12~9~5~6~0~2~1~4~8~10~3 blank-first";

fn whole() -> Vec<u8> {
    fs::read(fifteen_file()).unwrap()
}

/// The file is too large to keep. If what is built is the same bytes, then the other tests show
/// that a released file opens and answers.
#[test]
#[ignore = "builds the 4x4 table of 248 MB"]
fn a_version_2_file_is_the_bytes_that_were_frozen() {
    let bytes = whole();
    let frozen = fs::read(format!("{ROOT}/tests/frozen/v2-4x4.sums")).unwrap();
    let sums = bytes.chunks(1 << 20).flat_map(|part| crc32fast::hash(part).to_le_bytes());
    assert!(bytes[..64].iter().copied().chain(sums).eq(frozen));
}

/// A pattern's tiles, numbered from 1, with 0 for the blank and 9 for every other tile.
type Cells = Vec<u8>;

fn rank(items: &[u8]) -> usize {
    let smaller_later = |at: usize| items[at..].iter().filter(|&&item| item < items[at]).count();
    (0..items.len()).fold(0, |rank, at| rank * (items.len() - at) + smaller_later(at))
}

/// The lowest cell that a blank on `cell` can reach without moving one of the `tiles`.
fn region(tiles: u16, cell: usize) -> usize {
    let mut reached = vec![cell];
    for at in 0.. {
        let Some(&from) = reached.get(at) else { break };
        let is_beside = |to: usize| (from / 4).abs_diff(to / 4) + (from % 4).abs_diff(to % 4) == 1;
        let new =
            (0..16).filter(|&to| is_beside(to) && tiles >> to & 1 == 0 && !reached.contains(&to));
        reached.extend(new.collect::<Vec<_>>());
    }
    reached.into_iter().min().unwrap()
}

/// The moves of the pattern's tiles that each board within `limit` needs.
fn pattern_search(goal: Cells, limit: u8) -> HashMap<Cells, u8> {
    let mut distances = HashMap::new();
    let mut queue = VecDeque::from([(goal, 0)]);
    while let Some((cells, distance)) = queue.pop_front() {
        if distance <= limit && !distances.contains_key(&cells) {
            let blank = cells.iter().position(|&cell| cell == 0).unwrap();
            for (_, next) in oracle::neighbours(&cells, 4) {
                match next[blank] {
                    9 => queue.push_front((next, distance)),
                    _ => queue.push_back((next, distance + 1)),
                }
            }
            distances.insert(cells, distance);
        }
    }
    distances
}

#[test]
#[ignore = "builds the 4x4 table of 248 MB"]
fn entries_lie_where_the_docs_say() {
    let bytes = whole();
    let splits: Vec<u8> = (0..=255u8).filter(|word| word.count_ones() == 4).collect();
    let [top, bottom] = [7, 8].map(|count| {
        let mut planes = Vec::new();
        for tiles in (0..=u16::MAX).filter(|tiles| tiles.count_ones() == count) {
            let regions =
                (0..16).filter(|&cell| tiles >> cell & 1 == 0 && region(tiles, cell) == cell);
            let by_rows = [12, 8, 4, 0].map(|row| (tiles >> row & 15).count_ones());
            planes.extend(regions.map(|cell| (by_rows, tiles, cell)));
        }
        planes.sort();
        planes
            .into_iter()
            .zip(0..)
            .map(|((_, tiles, cell), at)| ((tiles, cell), at))
            .collect::<HashMap<_, usize>>()
    });
    let top_goal = |blank: usize| {
        let mut cells = vec![1, 2, 3, 4, 5, 6, 7, 9, 9, 9, 9, 9, 9, 9, 9];
        cells.insert(blank, 0);
        cells
    };
    let bottom_goal = vec![0, 9, 9, 9, 9, 9, 9, 9, 1, 2, 3, 4, 5, 6, 7, 8];
    let tops =
        [0, 1, 4, 5].into_iter().zip(0..).map(|(blank, first)| (top_goal(blank), Some(first)));
    for (goal, first) in tops.chain([(bottom_goal, None)]) {
        let (planes, start, row_len) =
            if first.is_some() { (&top, 0, 3472) } else { (&bottom, 69_995_520, 4420) };
        for (cells, distance) in pattern_search(goal, 7) {
            let is_tile = |cell: &u8| (1..9).contains(cell);
            let number = |tile: u8| tile - u8::from(first.is_none_or(|first| tile <= first));
            let order: Vec<_> = first
                .into_iter()
                .chain(cells.iter().copied().filter(is_tile).map(number))
                .collect();
            let split = order.iter().fold(0, |word, tile| word << 1 | (tile / 4));
            let (low, high): (Vec<u8>, Vec<u8>) = order.iter().partition(|&&tile| tile < 4);
            let row = (splits.binary_search(&split).unwrap() * 24 + rank(&low)) * 24 + rank(&high);
            let tiles = (0..16).filter(|&at| is_tile(&cells[at])).map(|at| 1 << at).sum();
            let plane =
                planes[&(tiles, region(tiles, cells.iter().position(|&c| c == 0).unwrap()))];
            let byte = bytes[64 + start + row * row_len + plane / 8];
            assert_eq!(byte >> (plane % 8) & 1, distance >> 1 & 1, "{cells:?}");
        }
    }
}

#[test]
#[ignore = "builds the 4x4 table of 248 MB"]
fn a_damaged_block_gives_errors_and_the_others_give_answers() {
    let mut bytes = whole();
    bytes[15_000_000..ENTRIES_LEN].iter_mut().step_by(20_000_000).for_each(|byte| *byte ^= 1);
    let solver = Solver::new().with_table(Table::from_bytes(bytes).unwrap());
    let mut errors = 0;
    for (start, published) in korf() {
        match solver.distance(&start, &Board::blank_first(SIXTEEN)) {
            Ok(distance) => assert_eq!(distance, Some(published)),
            Err(error) => errors += usize::from(error.kind() == ErrorKind::DamagedTable),
        }
    }
    assert!((1..100).contains(&errors), "{errors}");
}

#[test]
#[ignore = "builds the 4x4 table of 248 MB"]
fn a_file_that_is_cut_off_or_for_another_size_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("cut.jgt", &whole()[..100_000]);
    sandbox.run(&format!("{QUERY} --table cut.jgt")).fails(&["cut.jgt", "cut short"]);
    assert_eq!(sandbox.run("table verify cut.jgt").status, Some(1));
    let small = format!("{ROOT}/data/3x3.jgt");
    let large = fifteen_file();
    let solver = Solver::new().with_table(Table::open(small).unwrap());
    let error = solver.distance(&korf().next().unwrap().0, &Board::ordered(SIXTEEN)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NoTable);
    let solver = Solver::new().with_table(Table::open(large).unwrap());
    assert_eq!(solver.stats(&"12345678.".parse().unwrap()).unwrap_err().kind(), ErrorKind::NoTable);
}

#[test]
fn a_build_can_be_cancelled_and_leaves_no_table() {
    let sandbox = Sandbox::new();
    let began = Arc::new(AtomicBool::new(false));
    let has_begun = Arc::clone(&began);
    let solver = Solver::new()
        .with_cache(Some(Cache::new(sandbox.path("cache"))))
        .on_event(move |event| {
            began.fetch_or(matches!(event, Event::Building { .. }), Relaxed);
        })
        .cancel_if(move || has_begun.load(Relaxed));
    assert_eq!(solver.prepare(SIXTEEN, None).unwrap_err().kind(), ErrorKind::Cancelled);
    assert_eq!(sandbox.list("cache"), ["jiugong.lock"]);
}

#[test]
#[ignore = "builds the databases again"]
fn a_damaged_cached_file_is_rebuilt_to_the_same_bytes_on_any_threads() {
    let sandbox = Sandbox::new();
    let mut damaged = whole();
    damaged[64..].iter_mut().step_by(50_000).for_each(|byte| *byte ^= 4);
    fs::create_dir(sandbox.path("cache")).unwrap();
    sandbox.write(&format!("cache/{PATTERNS}"), damaged);
    sandbox.run(&format!("{QUERY} --no-build")).fails(&["damaged"]);
    let run = sandbox.run(&format!("{QUERY} --threads 5"));
    assert!(run.err.contains("damaged") && run.ok() == "57\n");
    assert!(fs::read(sandbox.path("cache").join(PATTERNS)).unwrap() == whole());
    assert!(sandbox.run("table verify --size 4x4").ok().starts_with("ok"));
    sandbox.run("table clean").ok();
    assert_eq!(sandbox.list("cache"), ["jiugong.lock"]);
}

#[test]
#[ignore = "builds the databases again"]
fn verifying_finds_what_checksums_cannot() {
    let mut bytes = whole();
    bytes[64] ^= 2;
    let checksum = crc32fast::hash(&[&[4, 4, 255, 0, 0, 0, 0], &bytes[64..][..4096]].concat());
    bytes[64 + ENTRIES_LEN..][..4].copy_from_slice(&checksum.to_le_bytes());
    let error = Solver::new().verify(&Table::from_bytes(bytes).unwrap()).unwrap_err();
    assert!(error.to_string().contains("byte 64 is false"), "{error}");
}
