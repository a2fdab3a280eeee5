//! The totals of many boards, and how many of them have each word, on several threads.

use std::mem;
use std::ops::Range;

use super::{Game, Totals, Workspace};
use crate::board::BoardSource;
use crate::dictionary::NodeId;
use crate::{Deadline, Result, memory, parallel};

/// Threads take boards in blocks: few enough to end together, and enough to make the lock rare.
const MOST_IN_BLOCK: usize = 48;

/// One game on a series of boards, which come a chunk at a time.
pub struct Batch {
    game: Game,
    threads: usize,
    counts_words: bool,
    workers: Vec<Worker>,
    done: usize,
}

/// A thread lasts for one chunk, and leaves this for the next. No two share a cache line.
#[derive(Default)]
#[repr(align(128))]
struct Worker {
    workspace: Workspace,
    /// By node: the boards that had the word. Empty unless words are counted.
    boards_with: Vec<u64>,
    /// Whether it has met a board whose letters have no values.
    lacks_values: bool,
}

impl Batch {
    /// A batch that uses up to `threads` threads.
    pub fn new(game: Game, threads: usize) -> Self {
        Self { game, threads: threads.max(1), counts_words: false, workers: Vec::new(), done: 0 }
    }

    /// The same batch, which also keeps [`Self::word_counts`].
    pub fn counting_words(self) -> Self {
        Self { counts_words: true, ..self }
    }

    /// How many boards have been scored.
    pub fn done(&self) -> usize {
        self.done
    }

    /// The totals of the boards in `range`. An error names its board's place in the whole batch.
    pub fn score(
        &mut self,
        boards: &dyn BoardSource,
        range: Range<usize>,
        deadline: &Deadline,
    ) -> Result<Vec<Totals>> {
        let mut all = vec![Totals::default(); range.len()];
        let block = (all.len() / self.threads.saturating_mul(16)).clamp(1, MOST_IN_BLOCK);
        self.add_workers(self.threads.min(all.len()).max(1))?;
        let Self { game, workers, counts_words, done, .. } = self;

        let score_block =
            |job: (usize, &mut [Totals]), worker: &mut Worker, deadline: &Deadline| {
                for (offset, totals) in (job.0 * block..).zip(job.1) {
                    deadline.poll(64)?;
                    *totals = boards
                        .read(range.start + offset, deadline)
                        .and_then(|board| game.totals(&board, &mut worker.workspace, deadline))
                        .map_err(|error| error.at_board(*done + offset))?;
                    worker.lacks_values |= worker.workspace.faces.lacks_values();
                    if *counts_words {
                        let boards_with = &mut worker.boards_with[..];
                        let words = worker.workspace.found.words();
                        words.iter().for_each(|&word| boards_with[word as usize] += 1);
                    }
                }
                Ok(())
            };
        // The calling thread has a warm workspace already, which matters to a small batch.
        Workspace::with(|own| {
            mem::swap(own, &mut workers[0].workspace);
            let jobs = all.chunks_mut(block).enumerate();
            let result = parallel::for_each(jobs, workers, deadline, score_block);
            mem::swap(own, &mut workers[0].workspace);
            result
        })?;
        self.done += all.len();
        Ok(all)
    }

    /// Each word that counts and was on a board, with the number of boards that had it.
    pub fn word_counts(&self) -> impl Iterator<Item = (NodeId, u64)> {
        let nodes = self.workers.first().map_or(0, |worker| worker.boards_with.len());
        let sum = |node: usize| self.workers.iter().map(|worker| worker.boards_with[node]).sum();
        let counts = (0..nodes).map(move |node| (node as NodeId, sum(node)));
        counts.filter(|&(word, boards)| boards > 0 && self.game.counts(word))
    }

    /// Whether [`Faces::lacks_values`](crate::Faces::lacks_values) was true of any board so far.
    pub fn lacks_values(&self) -> bool {
        self.workers.iter().any(|worker| worker.lacks_values)
    }

    /// The game that is played.
    pub fn game(&self) -> &Game {
        &self.game
    }

    fn add_workers(&mut self, wanted: usize) -> Result<()> {
        let nodes = if self.counts_words { self.game.dictionary.trie().nodes().len() } else { 0 };
        while self.workers.len() < wanted {
            self.workers
                .push(Worker { boards_with: memory::filled(0, nodes)?, ..Worker::default() });
        }
        Ok(())
    }
}
