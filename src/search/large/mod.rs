//! The search on boards of any size. It takes the start cells a batch at a time.

mod batch;
mod sites;
mod unfound;
mod window;

use super::symbols::Symbols;
use super::{Problem, Sink};
use crate::Result;
use crate::board::Cell;
use crate::simd::Storage;
use batch::Batch;
use sites::Sites;
use unfound::Unfound;

/// Batches are sized to have about so many paths, which stay in the cache.
const PATHS_PER_BATCH: usize = 1 << 13;
const MAX_STARTS_PER_BATCH: usize = 1 << 10;

/// Pruning costs about as much for each node as so many paths do.
const PATHS_PER_PRUNED_NODE: usize = 4;

/// The board is worked through in bands of so many cells, whose sites stay in the cache.
const BAND: usize = 1 << 13;

/// Reports the words to `sink`. Gives `false` if it gave up, as one cell starts too many paths.
pub fn search(
    problem: &Problem,
    symbols: &Symbols,
    storage: &mut Storage,
    sink: &mut Sink,
) -> Result<bool> {
    let sites = &Sites::new(symbols, problem.deadline)?;
    let size = symbols.topology().size();
    let mut unfound = Unfound::new(problem.dictionary.trie());
    let mut starts = 8;
    let mut all_paths = 0;
    let mut pruned_at = 0;
    for first in (0..size).step_by(BAND) {
        // Words turn up ever more slowly, so pruning gets ever rarer. Near the end it cannot pay.
        let cost = PATHS_PER_PRUNED_NODE * unfound.trie().nodes().len();
        if all_paths - pruned_at > cost.max(pruned_at / 2) && size - first > first / 2 {
            unfound.prune(sink.progress(), problem.deadline)?;
            pruned_at = all_paths;
        }

        // Paths that start with the same letter need the same nodes, so they go together.
        let mut band: Vec<Cell> = (first as Cell..size.min(first + BAND) as Cell).collect();
        band.sort_by_key(|&cell| symbols.first_symbols()[cell as usize]);
        let mut rest = &band[..];
        while !rest.is_empty() {
            let cells = &rest[..starts.min(rest.len())];
            let unfound = &unfound;
            match problem.kernel.run(Batch {
                problem,
                symbols,
                sites,
                unfound,
                cells,
                storage,
                sink,
            })? {
                None if starts == 1 => return Ok(false),
                None => starts = 1,
                Some(paths) => {
                    rest = &rest[cells.len()..];
                    all_paths += paths;
                    let fitting = cells.len() * PATHS_PER_BATCH / paths.max(1);
                    starts = fitting.clamp(1, MAX_STARTS_PER_BATCH.min(2 * starts));
                }
            }
        }
        sink.progress().end_band((first + band.len()) as Cell);
    }
    Ok(true)
}
