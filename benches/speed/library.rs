//! Calls of the library, against `wc -l` on the same pairs, packed.

use std::hint::black_box;
use std::num::NonZeroUsize;

use jiugong::{Size, Solver};

use crate::bulk::{ONE_THREAD, WC};
use crate::records::PACKED;
use crate::timing::{Bench, medians, random_pairs, ratio};

pub(crate) fn calls(bench: &Bench) {
    let size = Size::THREE_BY_THREE;
    let count = bench.pairs / 5;
    PACKED.write(bench, count);
    let pairs: Vec<_> = random_pairs(size).take(count).collect();
    let starts: Vec<_> = pairs.iter().flat_map(|pair| pair.0.cells()).copied().collect();
    let goals: Vec<_> = pairs.iter().flat_map(|pair| pair.1.cells()).copied().collect();
    let solver = Solver::new().threads(NonZeroUsize::MIN);
    let mut of_cells = vec![0; count];
    let mut of_batch = Vec::new();
    let mut of_each = Vec::new();
    let each = |(start, goal): &_| jiugong::distance(start, goal).unwrap();
    let works: [&mut dyn FnMut(); _] = [
        &mut || bench.run(WC),
        &mut || bench.run(ONE_THREAD),
        &mut || solver.distances_of_cells(size, &starts, &goals, &mut of_cells).unwrap(),
        &mut || of_batch = solver.distances(black_box(&pairs)).unwrap(),
        &mut || of_each = black_box(&pairs).iter().map(each).collect(),
    ];
    let [wc, times @ ..] = medians(9, works);

    let printed: Vec<_> = bench.output(ONE_THREAD).lines().map(|line| line.parse().ok()).collect();
    assert!(of_batch == printed && of_each == printed);
    assert!(of_cells.iter().map(|&distance| u16::try_from(distance).ok()).eq(printed));
    let names =
        ["jiugong bulk", "Solver::distances_of_cells", "Solver::distances", "jiugong::distance"];
    for (name, seconds) in names.into_iter().zip(times) {
        ratio(&format!("`{name}`, a pair"), seconds / count as f64, ("`wc -l`", wc / count as f64));
    }
}
