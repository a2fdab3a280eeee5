//! The dynamic programme with a bit for each cell.
//!
//! The cells where each prefix can end are spread to their neighbours, and then cut down to the
//! cells that have the next character.

use std::collections::{HashMap, HashSet};

use fixedbitset::FixedBitSet;

use crate::board::{CellSet, Topology};
use crate::{Deadline, Faces, Result, memory};

/// On a large board, a shorter word is found sooner from the few cells of its rarest letter.
const MIN_BYTES_ON_LARGE_BOARD: usize = 25;
/// Each distinct character needs a set of cells, so this bounds the memory.
const MAX_DISTINCT_CHARS: usize = 64;

/// Whether the folded `word` can be traced with reuse, or `None` if the tracer is the better way.
pub(super) fn exists_with_reuse(
    faces: &Faces,
    word: &str,
    deadline: &Deadline,
) -> Result<Option<bool>> {
    if !faces.is_plain() {
        return Ok(None);
    }
    let (topology, size) = (faces.topology(), faces.topology().size());
    if size <= 64 {
        let keep = |cells: u64, c| cells & u64::of(size, faces.cells_with(c));
        return run(topology, word, keep, deadline).map(Some);
    }
    let chars: HashSet<char> = word.chars().collect();
    if word.len() < MIN_BYTES_ON_LARGE_BOARD || chars.len() > MAX_DISTINCT_CHARS {
        return Ok(None);
    }
    memory::ensure((chars.len() + 8) * size / 8)?;
    let cells_with =
        |c| deadline.poll(size).map(|()| (c, FixedBitSet::of(size, faces.cells_with(c))));
    let sets: HashMap<_, _> = chars.into_iter().map(cells_with).collect::<Result<_>>()?;
    run(topology, word, |cells: FixedBitSet, c| cells.and(&sets[&c]), deadline).map(Some)
}

/// `keep` cuts a set of cells down to those that show a character.
fn run<Set: CellSet>(
    topology: Topology,
    word: &str,
    keep: impl Fn(Set, char) -> Set,
    deadline: &Deadline,
) -> Result<bool> {
    let (size, spread) = (topology.size(), topology.spread());
    let mut open = Set::full(size);
    for c in word.chars() {
        deadline.poll(4 + size / 16)?;
        let ends = keep(open, c);
        if ends.is_empty() {
            return Ok(false);
        }
        open = spread(&ends);
    }
    Ok(!word.is_empty())
}
