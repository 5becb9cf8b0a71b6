//! Proves that a table is right, without searching again.
//!
//! The rule is that the goal's entry is 0, and every other entry is one more than the least of its
//! neighbours. Only the true distances obey it. From an entry `d`, stepping to a least neighbour
//! reaches the goal in `d` moves. And no path is shorter, since no move lowers an entry by more
//! than one.

use super::transitions::{Transition, Transitions};
use crate::context::Context;
use crate::error::Result;
use crate::puzzle::Class;

/// The index of the first entry that breaks the rule, if any does.
pub(crate) fn first_false_entry(
    class: Class,
    distances: &[u8],
    context: &Context,
) -> Result<Option<usize>> {
    let transitions = Transitions::new(class);
    let chunk_len = transitions.chunk_len();
    let check_chunk = |start: usize| {
        let least = least_neighbours(&transitions, distances, class.plane_len(), start);
        for (index, (&entry, least)) in (start..).zip(distances[start..].iter().zip(least)) {
            let expected = if index == class.goal_index() { 0 } else { u16::from(least) + 1 };
            if u16::from(entry) != expected {
                return Ok(Some(index));
            }
        }
        Ok(None)
    };
    let mut first_false = None;
    context.in_order((0..distances.len()).step_by(chunk_len), check_chunk, |found| {
        first_false = first_false.or(found);
        Ok(())
    })?;
    Ok(first_false)
}

/// For each entry of the chunk that begins at index `start`, the least of its neighbours.
fn least_neighbours(
    transitions: &Transitions,
    distances: &[u8],
    plane_len: usize,
    start: usize,
) -> Vec<u8> {
    let cell = start / plane_len;
    let first = start % plane_len;
    let mut least = vec![u8::MAX; transitions.chunk_len()];
    for (neighbour, transition) in transitions.leaving(cell) {
        let plane = &distances[neighbour * plane_len..][..plane_len];
        match transition {
            Transition::Runs(runs) => {
                for (run, target) in least.chunks_mut(runs.len).zip(runs.targets_from(first)) {
                    for (least, &distance) in run.iter_mut().zip(&plane[target..]) {
                        *least = distance.min(*least);
                    }
                }
            }
            Transition::Entries(maps) => {
                let map = &maps[transitions.parity_of_chunk(first)];
                for (least, &offset) in least.iter_mut().zip(map) {
                    *least = plane[first + usize::from(offset)].min(*least);
                }
            }
        }
    }
    least
}

#[cfg(test)]
mod tests {
    use super::super::fill_distances;
    use super::*;
    use crate::puzzle::Size;

    fn false_entry(class: Class, distances: &[u8]) -> Option<usize> {
        first_false_entry(class, distances, &Context::default().with_threads(1)).unwrap()
    }

    #[test]
    fn any_changed_entry_fails_the_proof() {
        for class in Class::all(Size::new(2, 3).unwrap()) {
            let mut distances = vec![0; class.boards()];
            fill_distances(class, &mut distances, &Context::default()).unwrap();
            assert_eq!(false_entry(class, &distances), None);
            for index in 0..distances.len() {
                for change in [1, 2, 254, 255] {
                    let mut changed = distances.clone();
                    changed[index] = changed[index].wrapping_add(change);
                    assert!(false_entry(class, &changed).is_some(), "{index} + {change}");
                }
            }
        }
    }

    #[test]
    fn a_table_of_one_value_fails_the_proof() {
        let class = Class::all(Size::THREE_BY_THREE).next().unwrap();
        for value in [0, 255] {
            assert!(false_entry(class, &vec![value; class.boards()]).is_some());
        }
    }
}
