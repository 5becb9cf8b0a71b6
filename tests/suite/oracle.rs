//! A plain breadth-first search that shares no code with the library.

use std::collections::{HashMap, VecDeque};

pub(crate) type Cells = Vec<u8>;

/// The boards one move away, each with the letter of the blank's move.
pub(crate) fn neighbours(cells: &[u8], cols: usize) -> Vec<(char, Cells)> {
    let blank = cells.iter().position(|&cell| cell == 0).unwrap();
    let targets = [
        ('d', Some(blank + cols).filter(|&to| to < cells.len())),
        ('l', (blank % cols > 0).then(|| blank - 1)),
        ('r', (blank % cols < cols - 1).then_some(blank + 1)),
        ('u', blank.checked_sub(cols)),
    ];
    let swapped = |to: usize| {
        let mut next = cells.to_vec();
        next.swap(blank, to);
        next
    };
    targets.into_iter().filter_map(|(letter, to)| Some((letter, swapped(to?)))).collect()
}

/// The distance of every board that can reach `goal`.
pub(crate) fn search(goal: &[u8], cols: usize) -> HashMap<Cells, u8> {
    let mut distances = HashMap::from([(goal.to_vec(), 0)]);
    let mut queue = VecDeque::from([(goal.to_vec(), 0)]);
    while let Some((cells, distance)) = queue.pop_front() {
        for (_, next) in neighbours(&cells, cols) {
            if !distances.contains_key(&next) {
                distances.insert(next.clone(), distance + 1);
                queue.push_back((next, distance + 1));
            }
        }
    }
    distances
}

/// Every shortest solution, in alphabetical order.
pub(crate) fn solutions(start: &[u8], cols: usize, distances: &HashMap<Cells, u8>) -> Vec<String> {
    if distances[start] == 0 {
        return vec![String::new()];
    }
    let nearer =
        neighbours(start, cols).into_iter().filter(|(_, next)| distances[next] < distances[start]);
    nearer
        .flat_map(|(letter, next)| {
            solutions(&next, cols, distances).into_iter().map(move |rest| format!("{letter}{rest}"))
        })
        .collect()
}

/// Every order of the numbers below `len`.
pub(crate) fn permutations(len: u8) -> Vec<Cells> {
    (0..len).fold(vec![Vec::new()], |shorter, next| {
        let insertions = |cells: Cells| {
            (0..=cells.len()).map(move |at| [&cells[..at], &[next], &cells[at..]].concat())
        };
        shorter.into_iter().flat_map(insertions).collect()
    })
}
