//! The native side of `tools/bench.ts`. It reads a start and a goal from each line, and prints the sum of
//! their distances and the least time for one call, in nanoseconds.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use jiugong::ReadOptions;

const ROUNDS: usize = 50;

fn main() -> Result<(), Box<dyn Error>> {
    let text = std::io::read_to_string(std::io::stdin())?;
    let pairs = text.lines().map(|line| ReadOptions::new().pair(line));
    let pairs = pairs.collect::<Result<Vec<_>, _>>()?;
    let mut sum = 0;
    let mut least = f64::INFINITY;
    for _ in 0..ROUNDS {
        let began = Instant::now();
        sum = 0;
        for (start, goal) in black_box(&pairs) {
            sum += jiugong::distance(start, goal)?.map_or(0, u64::from);
        }
        least = least.min(began.elapsed().as_secs_f64());
    }
    println!("{sum} {}", least * 1e9 / pairs.len() as f64);
    Ok(())
}
