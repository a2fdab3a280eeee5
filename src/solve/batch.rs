//! The totals of many boards, and how many of them have each word, on several threads.

use std::mem;
use std::ops::Range;
use std::sync::Arc;

use super::series::{Lead, Series};
use super::{Game, Totals, Workspace};
use crate::board::BoardSource;
use crate::dictionary::NodeId;
use crate::search::GROUP;
use crate::{Deadline, Result, memory, parallel};

/// Threads take boards in blocks: few enough to end together, and enough to make the lock rare.
const MOST_IN_BLOCK: usize = 6 * GROUP;

/// One game on a series of boards, which come a chunk at a time.
///
/// It gives words as the numbers that [`spelling_by_number`](crate::Dictionary::spelling_by_number)
/// takes, since a straight board among them has words of its own.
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
    /// By a word's number: the boards that had it. Empty unless words are counted.
    boards_with: Vec<u64>,
    /// How many boards it has scored in groups.
    grouped: usize,
}

impl Batch {
    /// A batch that uses up to `threads` threads.
    pub fn new(game: Game, threads: usize) -> Self {
        let threads = threads.max(1);
        Self { game, threads, counts_words: false, workers: Vec::new(), done: 0 }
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
        let mut all = memory::filled(Totals::default(), range.len())?;
        let blocks = if self.threads == 1 { 1 } else { self.threads.saturating_mul(16) };
        let block = (all.len() / blocks).clamp(1, MOST_IN_BLOCK);
        self.add_workers(self.threads.min(all.len()).max(1))?;
        let Self { ref game, ref mut workers, done, .. } = *self;
        let series = Series::new(game, boards, deadline)?;
        let chunk = Chunk { game, series, boards, range, done };
        let score_block = |(number, totals), worker: &mut Worker, deadline: &Deadline| {
            chunk.score_block(number * block, totals, worker, deadline)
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
        let lists = || self.workers.iter().map(|worker| &worker.boards_with);
        let sum = move |word: usize| lists().filter_map(|list| list.get(word)).sum();
        // A series also counts the words that are too short.
        let counts =
            |word: usize| word >= node_count(&self.game) || self.game.counts(word as NodeId);
        (0..lists().map(Vec::len).max().unwrap_or(0))
            .map(move |word| (word, sum(word)))
            .filter(move |&(word, boards)| boards > 0 && counts(word))
            .map(|(word, boards)| (word as NodeId, boards))
    }

    /// How many boards have been scored by [`Engine::Group`](crate::search::Engine::Group).
    pub fn grouped(&self) -> usize {
        self.workers.iter().map(|worker| worker.grouped).sum()
    }

    /// The game that is played.
    pub fn game(&self) -> &Game {
        &self.game
    }

    fn add_workers(&mut self, wanted: usize) -> Result<()> {
        let nodes = if self.counts_words { node_count(&self.game) } else { 0 };
        while self.workers.len() < wanted {
            self.workers
                .push(Worker { boards_with: memory::filled(0, nodes)?, ..Worker::default() });
        }
        Ok(())
    }
}

/// What the threads share while they score the boards in `range`.
struct Chunk<'a> {
    game: &'a Game,
    series: Option<Series<'a>>,
    boards: &'a dyn BoardSource,
    range: Range<usize>,
    /// How many boards of the batch came before these.
    done: usize,
}

impl Chunk<'_> {
    /// Fills `totals` for the boards from `offset` on.
    fn score_block(
        &self,
        mut offset: usize,
        mut totals: &mut [Totals],
        worker: &mut Worker,
        deadline: &Deadline,
    ) -> Result<()> {
        let mut lead = None;
        while !totals.is_empty() {
            let series = self.series.as_ref().filter(|_| lead.is_none_or(Lead::is_small));
            let size = series.map_or(1, |series| series.group_size(lead)).min(totals.len());
            deadline.poll(128 * size)?;
            let next;
            (next, totals) = totals.split_at_mut(size);
            let first = self.range.start + offset;
            if let Some(series) = series
                && series.score(first, next, &mut lead, &mut worker.workspace, deadline)?
            {
                worker.count_series(size);
            } else {
                for (at, totals) in next.iter_mut().enumerate() {
                    let scored = self.score_one(first + at, worker, deadline);
                    *totals = scored.map_err(|error| error.at_board(self.done + offset + at))?;
                }
            }
            offset += size;
        }
        Ok(())
    }

    fn score_one(&self, index: usize, worker: &mut Worker, deadline: &Deadline) -> Result<Totals> {
        let board = &self.boards.read(index, deadline)?;
        let Worker { workspace, boards_with, .. } = worker;
        // Threads would fight over the counts of references if each board had a copy of the game.
        let own_game = board.has_phrases().then(|| self.game.clone().on(board, deadline));
        let own_game = own_game.transpose()?;
        let game = own_game.as_ref().unwrap_or(self.game);
        let is_joined = !Arc::ptr_eq(&game.dictionary, &self.game.dictionary);
        let first = if is_joined { node_count(self.game) } else { 0 };

        let mut totals = game.totals(board, workspace, deadline)?;
        totals.longest = totals.longest.map(|word| first as NodeId + word);
        if !boards_with.is_empty() {
            let missing = (first + node_count(game)).saturating_sub(boards_with.len());
            memory::grow(boards_with, missing)?;
            boards_with.resize(boards_with.len() + missing, 0);
            let words = workspace.found.words().iter().filter(|&&word| game.counts(word));
            count(&mut boards_with[first..], words.map(|&word| (word, 1)));
        }
        Ok(totals)
    }
}

impl Worker {
    /// Counts the words that a [`Series`] has left for so many boards.
    fn count_series(&mut self, boards: usize) {
        let Workspace { found, found_in_group, .. } = &self.workspace;
        if boards > 1 {
            count(&mut self.boards_with, found_in_group.counts());
            self.grouped += boards;
        } else {
            count(&mut self.boards_with, found.words().iter().map(|&word| (word, 1)));
        }
    }
}

fn node_count(game: &Game) -> usize {
    game.dictionary.trie().nodes().len()
}

/// Adds to the number of boards with each word, if words are counted.
#[inline]
fn count(boards_with: &mut [u64], words: impl Iterator<Item = (NodeId, u32)>) {
    if !boards_with.is_empty() {
        words.for_each(|(word, boards)| boards_with[word as usize] += u64::from(boards));
    }
}
