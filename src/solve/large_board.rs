//! Working through a large board, a batch of start cells at a time.

use super::found::Found;
use super::frontier::{Job, Kernel, Sites, Starts, Storage};
use super::unfound::Unfound;
use crate::Result;
use crate::board::Cell;

/// Batches are sized to have about so many paths, which stay in the cache.
const PATHS_PER_BATCH: usize = 1 << 13;
const MOST_STARTS: usize = 1 << 10;

/// Pruning costs about as much for each node as so many paths do.
const PATHS_PER_PRUNED_NODE: usize = 4;

/// Starts are sorted within bands of so many cells, whose sites stay in the cache.
const BAND: usize = 1 << 13;

/// Adds the words on a board to `found`. Gives `false` if its paths explode, with some left.
pub(super) fn search(
    kernel: Kernel,
    job: &Job,
    storage: &mut Storage,
    found: &mut Found,
) -> Result<bool> {
    let (sites, size) = (&Sites::new(job)?, job.topology.size());
    let order = start_order(job)?;
    let mut unfound = Unfound::new(job.dictionary.trie());
    let (mut start, mut batch) = (0, 8);
    let (mut all_paths, mut pruned_at) = (0, 0);
    while start < size {
        let end = size.min(start + batch);
        let cells = &order[start..end];
        let starts = Starts { kernel, job, sites, unfound: &unfound, cells, storage, found };
        let Some(paths) = starts.search()? else {
            if batch == 1 {
                return Ok(false);
            }
            batch = 1;
            continue;
        };
        (start, batch) =
            (end, (batch * PATHS_PER_BATCH / paths.max(1)).clamp(1, MOST_STARTS.min(2 * batch)));

        // Words turn up ever more slowly, so pruning can be ever rarer.
        all_paths += paths;
        let cost = PATHS_PER_PRUNED_NODE * unfound.trie().nodes().len();
        if all_paths - pruned_at > cost.max(pruned_at / 2) && size - start > start / 2 {
            unfound.prune(found, job.deadline)?;
            pruned_at = all_paths;
        }
    }
    Ok(true)
}

/// All cells. Those with the same letter come together, and so find their nodes in the cache.
fn start_order(job: &Job) -> Result<Vec<Cell>> {
    let mut cells: Vec<_> = (0..job.topology.size() as Cell).collect();
    for band in cells.chunks_mut(BAND) {
        job.deadline.poll(4 * band.len())?;
        band.sort_by_key(|&cell| job.faces.heads[cell as usize]);
    }
    Ok(cells)
}
