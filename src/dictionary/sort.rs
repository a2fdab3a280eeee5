//! A sort that Ctrl-C can interrupt. The standard sort takes seconds on millions of words.

use super::alphabet::SYMBOLS;
use crate::{Deadline, Result, memory};

/// The standard sort handles this many items in a few milliseconds.
const SMALL: usize = 1 << 15;

/// Sorts `items` by their symbols: a radix sort that leaves small pieces to the standard sort.
pub fn sort_by_symbols<'a, T: Copy>(
    items: &mut [T],
    symbols: impl Fn(&T) -> &'a [u8],
    deadline: &Deadline,
) -> Result<()> {
    let mut pieces = vec![(0..items.len(), 0)];
    while let Some((range, depth)) = pieces.pop() {
        let mut start = range.start;
        let piece = &mut items[range];
        if piece.len() <= SMALL {
            deadline.poll(piece.len() * 16)?;
            piece.sort_by(|a, b| symbols(a)[depth..].cmp(&symbols(b)[depth..]));
            continue;
        }
        // Bucket 0 is for the items that end here, which are all equal.
        let mut buckets = vec![Vec::new(); SYMBOLS as usize + 1];
        for item in piece.iter() {
            deadline.poll(4)?;
            let next = symbols(item).get(depth);
            memory::push(&mut buckets[next.map_or(0, |&symbol| usize::from(symbol) + 1)], *item)?;
        }
        for (index, bucket) in buckets.into_iter().enumerate() {
            let range = start..start + bucket.len();
            items[range.clone()].copy_from_slice(&bucket);
            start = range.end;
            if index > 0 {
                pieces.push((range, depth + 1));
            }
        }
    }
    Ok(())
}
