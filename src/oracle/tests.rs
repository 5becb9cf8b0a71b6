//! Each rung in memory, against the whole tables of small sizes.

use super::ladder::Ladder;
use super::meter::Meter;
use super::*;
use crate::estimate::MOST_TILES;
use crate::{Deal, Solver};

#[test]
fn no_estimate_exceeds_the_distance_and_every_rung_finds_the_same_solution() {
    let (solver, context) = (Solver::new().with_cache(None), Context::default());
    for (rows, cols) in [(3, 3), (2, 4), (4, 2), (2, 5)] {
        let (size, ladder) = (Size::new(rows, cols).unwrap(), Ladder::default());
        solver.prepare(size, None).unwrap();
        let pairs = solver.random(&Deal::pairs(size).count(1000).seed(1)).unwrap();
        for (number, (start, goal)) in pairs.enumerate() {
            let shortest = solver.solve(&start, &goal, Order::default()).unwrap().unwrap();
            let distance = shortest.len() as u16;
            assert!(start.manhattan_distance(&goal) <= distance);
            for tiles in 1..=MOST_TILES.min(size.cells() - 3) {
                let estimator = ladder.fixed(&goal, tiles, &context).unwrap();
                let position = estimator.position(&start, &goal);
                for estimate in position.estimates {
                    assert!(estimate <= distance && estimate % 2 == distance % 2, "{start} {goal}");
                    assert!(estimate >= start.manhattan_distance(&goal));
                }
                if number % 50 == 0 {
                    let found = Meter::run(&|_| Ok(()), |meter| {
                        descent::search(&estimator, &position, distance, Order::default(), meter)
                    });
                    assert_eq!(found.ok().flatten().as_ref(), Some(&shortest));
                }
            }
        }
    }
}
