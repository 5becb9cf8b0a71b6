//! Proves a table without searching again.
//!
//! Suppose the goal is 0 and every other entry is one more than its least neighbour. Then from any
//! entry a path of that length runs downhill to the goal, and none is shorter, since no move
//! lowers an entry by more than one. So only the true distances pass.

use super::slides::{Slide, Slides};
use crate::context::Context;
use crate::error::Result;
use crate::puzzle::Class;

/// The index of the first entry that breaks the rule, if any does.
pub(crate) fn first_false_entry(
    class: Class,
    distances: &[u8],
    context: &Context,
) -> Result<Option<usize>> {
    let slides = Slides::new(class);
    let (plane_len, chunk_len) = (class.plane_len(), slides.chunk_len());
    let first_in = |(number, chunk): (usize, &[u8])| {
        let start = number * chunk_len;
        let least = least_neighbours(&slides, distances, plane_len, start);
        Ok((start..).zip(chunk.iter().zip(least)).find_map(|(index, (&entry, least))| {
            let expected = if index == class.goal_index() { 0 } else { u16::from(least) + 1 };
            (u16::from(entry) != expected).then_some(index)
        }))
    };
    let mut first = None;
    context.in_order(distances.chunks(chunk_len).enumerate(), first_in, |fault| {
        first = first.or(fault);
        Ok(())
    })?;
    Ok(first)
}

/// The least neighbour of each entry of the chunk that begins at index `start`.
fn least_neighbours(slides: &Slides, distances: &[u8], plane_len: usize, start: usize) -> Vec<u8> {
    let (cell, first) = (start / plane_len, start % plane_len);
    let mut least = vec![u8::MAX; slides.chunk_len()];
    for (neighbour, slide) in slides.leaving(cell) {
        let plane = &distances[neighbour * plane_len..][..plane_len];
        match slide {
            Slide::Runs(runs) => {
                for (run, at) in least.chunks_mut(runs.len).zip(runs.targets_from(first)) {
                    run.iter_mut().zip(&plane[at..]).for_each(|(own, &d)| *own = d.min(*own));
                }
            }
            Slide::Entries(maps) => {
                for (own, &at) in least.iter_mut().zip(&maps[slides.parity_of_chunk(first)]) {
                    *own = plane[first + usize::from(at)].min(*own);
                }
            }
        }
    }
    least
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Size;
    use crate::search::sweep;

    fn fault(class: Class, distances: &[u8]) -> Option<usize> {
        first_false_entry(class, distances, &Context::default().with_threads(1)).unwrap()
    }

    #[test]
    fn any_changed_entry_fails_the_proof() {
        for class in Class::all(Size::new(2, 3).unwrap()) {
            let mut distances = vec![0; class.boards()];
            sweep(class, &mut distances, &Context::default()).unwrap();
            assert_eq!(fault(class, &distances), None);
            for index in 0..distances.len() {
                for change in [1, 2, 254, 255] {
                    let mut changed = distances.clone();
                    changed[index] = changed[index].wrapping_add(change);
                    assert!(fault(class, &changed).is_some(), "{index} + {change}");
                }
            }
        }
    }

    #[test]
    fn a_table_of_one_value_fails_the_proof() {
        let class = Class::all(Size::THREE_BY_THREE).next().unwrap();
        for value in [0, 255] {
            assert!(fault(class, &vec![value; class.boards()]).is_some());
        }
    }
}
