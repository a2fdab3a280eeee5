//! The search on boards of any size. It takes the start cells a batch at a time.

mod batch;
mod sites;
mod team;
mod unfound;
mod window;

use std::ops::Range;

use super::symbols::Symbols;
use super::{Problem, Sink};
use crate::Result;
use crate::board::Cell;
use crate::simd::Storage;
use batch::Batch;
use sites::Sites;
use team::Team;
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
    let mut team = Team::new(problem, sink);
    let threads = team.as_ref().map_or(1, Team::size);
    let mut pace = Pace::default();
    let mut pruned_at = 0;
    let mut first = 0;
    while first < size {
        // Words turn up ever more slowly, so pruning gets ever rarer. Near the end it cannot pay.
        // It takes one thread, and the others wait.
        let cost = threads * PATHS_PER_PRUNED_NODE * unfound.trie().nodes().len();
        if pace.paths - pruned_at > cost.max(pruned_at / 2) && size - first > first / 2 {
            unfound.prune(sink.progress(), problem.deadline)?;
            pruned_at = pace.paths;
        }

        // Starting threads takes time, so a team's stretches grow.
        let length = if team.is_some() { (threads * BAND).max(first / 4) } else { BAND };
        let end = size.min(first + length);
        let stretch =
            Stretch { symbols, sites, unfound: &unfound, cells: first as Cell..end as Cell };
        let is_done = match &mut team {
            Some(team) => team.search(problem, &stretch, &mut pace, sink)?,
            None => stretch.search(problem, &mut pace, storage, sink)?,
        };
        if !is_done {
            return Ok(false);
        }
        sink.progress().end_band(end as Cell);
        first = end;
    }
    Ok(true)
}

/// How many paths a search has met, and so how many cells it takes at a time.
struct Pace {
    paths: usize,
    starts: usize,
}

impl Default for Pace {
    fn default() -> Self {
        Self { paths: 0, starts: 8 }
    }
}

/// Some cells in a row, whose paths are to be searched.
struct Stretch<'a> {
    symbols: &'a Symbols,
    sites: &'a Sites,
    unfound: &'a Unfound<'a>,
    cells: Range<Cell>,
}

impl Stretch<'_> {
    /// As [`search`], for the words that start on these cells.
    fn search(
        &self,
        problem: &Problem,
        pace: &mut Pace,
        storage: &mut Storage,
        sink: &mut Sink,
    ) -> Result<bool> {
        let Self { symbols, sites, unfound, .. } = *self;
        // Paths that start with the same letter need the same nodes, so they go together.
        let mut sorted: Vec<Cell> = self.cells.clone().collect();
        sorted.sort_by_key(|&cell| symbols.first_symbols()[cell as usize]);
        let mut rest = &sorted[..];
        while !rest.is_empty() {
            let cells = &rest[..pace.starts.min(rest.len())];
            let batch = Batch { problem, symbols, sites, unfound, cells, storage, sink };
            match problem.kernel.run(batch)? {
                None if pace.starts == 1 => return Ok(false),
                None => pace.starts = 1,
                Some(paths) => {
                    rest = &rest[cells.len()..];
                    pace.paths += paths;
                    let fitting = cells.len() * PATHS_PER_BATCH / paths.max(1);
                    pace.starts = fitting.clamp(1, MAX_STARTS_PER_BATCH.min(2 * pace.starts));
                }
            }
        }
        Ok(true)
    }
}
