//! Plain searches that share no code with the library.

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
pub(crate) fn search(goal: &[u8], cols: usize) -> HashMap<Cells, u16> {
    search_within(goal, cols, u16::MAX)
}

pub(crate) fn search_within(goal: &[u8], cols: usize, limit: u16) -> HashMap<Cells, u16> {
    let mut distances = HashMap::from([(goal.to_vec(), 0)]);
    let mut queue = VecDeque::from([(goal.to_vec(), 0)]);
    while let Some((cells, distance)) = queue.pop_front() {
        for (_, next) in neighbours(&cells, cols) {
            if distance < limit && !distances.contains_key(&next) {
                distances.insert(next.clone(), distance + 1);
                queue.push_back((next, distance + 1));
            }
        }
    }
    distances
}

/// Every shortest solution, in alphabetical order.
pub(crate) fn solutions(start: &[u8], cols: usize, distances: &HashMap<Cells, u16>) -> Vec<String> {
    if distances[start] == 0 {
        return vec![String::new()];
    }
    let nearer = neighbours(start, cols)
        .into_iter()
        .filter(|(_, next)| distances.get(next) == Some(&(distances[start] - 1)));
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

/// The distance by IDA* with the Manhattan distance, for boards that are too far to search whole.
pub(crate) fn manhattan_search(start: &[u8], goal: &[u8], cols: usize) -> u8 {
    fn reaches(cells: &[u8], before: &[u8], homes: &[usize], cols: usize, left: usize) -> bool {
        let away = |(at, &tile): (usize, &u8)| {
            let home = if tile == 0 { at } else { homes[usize::from(tile)] };
            (at / cols).abs_diff(home / cols) + (at % cols).abs_diff(home % cols)
        };
        let goes_on = |(_, next): &(char, Cells)| {
            next != before && reaches(next, cells, homes, cols, left - 1)
        };
        match cells.iter().enumerate().map(away).sum() {
            0 => true,
            estimate => left >= estimate && neighbours(cells, cols).iter().any(goes_on),
        }
    }
    let mut homes: Vec<_> = (0..goal.len()).collect();
    homes.sort_by_key(|&at| goal[at]);
    (0..).find(|&bound| reaches(start, start, &homes, cols, bound.into())).unwrap()
}
