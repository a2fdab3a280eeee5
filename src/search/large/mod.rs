//! The search on boards of any size. It takes the start cells a batch at a time.

mod batch;
mod sites;
mod team;
mod unfound;
mod window;

use std::ops::Range;

use super::symbols::{NO_SYMBOL, Symbols};
use super::{Problem, Sink};
use crate::board::Cell;
use crate::simd::Storage;
use crate::{Result, memory};
use batch::Batch;
use sites::Sites;
use team::Team;
use unfound::Unfound;

/// Batches are sized to have about so many paths, which stay in the cache.
const PATHS_PER_BATCH: usize = 1 << 13;
const MAX_STARTS_PER_BATCH: usize = 1 << 10;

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
    if let Some(team) = Team::new(problem, sink) {
        return team.search(problem, symbols, sites, sink);
    }
    let size = symbols.topology().size();
    let mut unfound = Unfound::new(problem.dictionary.trie());
    let mut pace = Pace::default();
    for first in (0..size).step_by(BAND) {
        if unfound.is_due(pace.paths, first, size) {
            let pruned = unfound.pruned(pace.paths, sink.progress(), problem.deadline)?;
            unfound = pruned.unwrap_or(unfound);
        }
        let end = size.min(first + BAND);
        let starts = &by_first_symbol(symbols, first..end)?;
        let stretch = Stretch { symbols, sites, unfound: &unfound, starts };
        if !stretch.search(problem, &mut pace, storage, sink)? {
            return Ok(false);
        }
        sink.progress().end_band(end as Cell);
    }
    Ok(true)
}

/// Paths that start with the same letter need the same nodes, so their cells go together.
/// This is a counting sort.
fn by_first_symbol(symbols: &Symbols, cells: Range<usize>) -> Result<Vec<Cell>> {
    let first_symbols = &symbols.first_symbols()[cells.clone()];
    let mut places = [0; NO_SYMBOL as usize + 1];
    for &symbol in first_symbols {
        places[usize::from(symbol)] += 1;
    }
    let mut before = 0;
    for place in &mut places {
        before += std::mem::replace(place, before);
    }
    let mut sorted = memory::filled(0, cells.len())?;
    for (cell, &symbol) in cells.zip(first_symbols) {
        sorted[places[usize::from(symbol)]] = cell as Cell;
        places[usize::from(symbol)] += 1;
    }
    Ok(sorted)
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

/// Some cells whose paths are to be searched.
struct Stretch<'a> {
    symbols: &'a Symbols,
    sites: &'a Sites,
    unfound: &'a Unfound<'a>,
    starts: &'a [Cell],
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
        let Self { symbols, sites, unfound, starts: mut rest } = *self;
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
