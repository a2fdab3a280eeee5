//! One interface to the two tracers, so that nothing above them asks whether there are swaps.

use std::sync::OnceLock;

use fixedbitset::FixedBitSet;

use super::swaps::SwapTracer;
use super::{Graph, Reuse, Tracer};
use crate::board::Cell;
use crate::parallel::once;
use crate::{Deadline, FaceId, Faces, Result, Rules};

/// Traces folded words on one board, one after another. Alphabetical order may share some work.
pub(crate) trait Trace {
    /// Whether some path spells `word`.
    fn exists(&mut self, word: &str) -> Result<bool>;

    /// Gives `false` if no path spells a longer text that starts with `prefix`.
    fn may_go_on(&mut self, prefix: &str) -> Result<bool>;

    /// The [`PathScore::total`](crate::rules::PathScore::total) of a best path, if there is a path.
    fn best_total(&mut self, word: &str) -> Result<Option<u64>>;

    /// A quick bound on [`Self::best_total`].
    fn ceiling(&mut self, _word: &str) -> Result<Option<u64>> {
        Ok(Some(u64::MAX))
    }

    /// Of the paths that earn the most points, one with the fewest swaps.
    fn best_path(&mut self, word: &str) -> Result<Option<Vec<FaceId>>>;

    /// Every cell that some path for `word` starts on.
    fn starts(&mut self, word: &str) -> Result<Vec<Cell>>;

    /// Every cell that some path for `word` goes through.
    fn cover(&mut self, word: &str) -> Result<Vec<Cell>>;
}

/// How a word may be laid on a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moves {
    /// Whether a path may come back to a tile.
    pub reuse: Reuse,
    /// How many of its tiles may each be replaced by any letter.
    pub swaps: usize,
}

impl Moves {
    /// The tracer for these moves. It leaves in `graph` what a later one for `faces` can use.
    pub(crate) fn tracer<'a>(
        self,
        faces: &'a Faces,
        rules: &'a Rules,
        graph: &'a OnceLock<Graph>,
        deadline: &'a Deadline,
    ) -> Result<Box<dyn Trace + 'a>> {
        Ok(match (self.swaps, faces.topology().size()) {
            (0, _) => {
                let graph = once(graph, || Graph::new(faces, deadline))?;
                Box::new(Tracer::new(faces, graph, self.reuse, deadline)?)
            }
            (swaps, ..=64) => Box::new(SwapTracer::<u64>::new(faces, rules, swaps, deadline)?),
            (swaps, _) => Box::new(SwapTracer::<FixedBitSet>::new(faces, rules, swaps, deadline)?),
        })
    }
}
