//! The totals of many boards, and how many of them have each word, on several threads.

use std::mem;
use std::ops::Range;

use super::group::GroupGame;
use super::{Game, Totals, Workspace};
use crate::board::BoardSource;
use crate::dictionary::NodeId;
use crate::search::{GROUP, fits_a_group};
use crate::{Deadline, Error, Result, memory, parallel};

/// Threads take boards in blocks: few enough to end together, and enough to make the lock rare.
const MOST_IN_BLOCK: usize = 6 * GROUP;

/// One game on a series of boards, which come a chunk at a time.
pub struct Batch {
    game: Game,
    group_game: Option<GroupGame>,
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
    /// How many boards it has scored in groups.
    grouped: usize,
}

impl Batch {
    /// A batch that uses up to `threads` threads.
    pub fn new(game: Game, threads: usize) -> Self {
        let (group_game, threads) = (GroupGame::new(&game), threads.max(1));
        Self { game, group_game, threads, counts_words: false, workers: Vec::new(), done: 0 }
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
        let blocks = if self.threads == 1 { 1 } else { self.threads.saturating_mul(16) };
        let block = (all.len() / blocks).clamp(1, MOST_IN_BLOCK);
        self.add_workers(self.threads.min(all.len()).max(1))?;
        let Self { ref game, ref group_game, ref mut workers, done, .. } = *self;
        let chunk = Chunk { game, group_game: group_game.as_ref(), boards, range, done };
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
        let nodes = self.workers.first().map_or(0, |worker| worker.boards_with.len());
        let sum = |node: usize| self.workers.iter().map(|worker| worker.boards_with[node]).sum();
        let counts = (0..nodes).map(move |node| (node as NodeId, sum(node)));
        counts.filter(|&(word, boards)| boards > 0 && self.game.counts(word))
    }

    /// Whether [`Faces::lacks_values`](crate::Faces::lacks_values) was true of any board so far.
    pub fn lacks_values(&self) -> bool {
        self.workers.iter().any(|worker| worker.lacks_values)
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
        let nodes = if self.counts_words { self.game.dictionary.trie().nodes().len() } else { 0 };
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
    group_game: Option<&'a GroupGame>,
    boards: &'a dyn BoardSource,
    range: Range<usize>,
    /// How many boards of the batch came before these.
    done: usize,
}

impl Chunk<'_> {
    /// Fills `totals` for the boards from `offset` on, in groups where they allow it.
    fn score_block(
        &self,
        mut offset: usize,
        mut totals: &mut [Totals],
        Worker { workspace, boards_with, lacks_values, grouped }: &mut Worker,
        deadline: &Deadline,
    ) -> Result<()> {
        let read = |offset: usize| self.boards.read(self.range.start + offset, deadline);
        // Once a group has been refused, all its boards go one by one.
        let mut group_end = offset;
        while !totals.is_empty() {
            deadline.poll(64)?;
            let at_board = |error: Error| error.at_board(self.done + offset);
            let board = read(offset).map_err(at_board)?;
            let starts_group = offset >= group_end && fits_a_group(board.topology());
            let size = if starts_group { totals.len().min(GROUP) } else { 1 };
            group_end = group_end.max(offset + size);
            let others = (offset + 1..group_end).map(read);
            let scored = if let Some(game) = self.group_game
                && size > 1
                && game.score(&board, others, &mut totals[..size], workspace, deadline)?
            {
                count(boards_with, workspace.found_in_group.counts());
                *grouped += size;
                size
            } else {
                totals[0] = self.game.totals(&board, workspace, deadline).map_err(at_board)?;
                count(boards_with, workspace.found.words().iter().map(|&word| (word, 1)));
                *lacks_values |= workspace.faces.lacks_values();
                1
            };
            (offset, totals) = (offset + scored, &mut totals[scored..]);
        }
        Ok(())
    }
}

/// Adds to the number of boards with each word, if words are counted.
#[inline]
fn count(boards_with: &mut [u64], words: impl Iterator<Item = (NodeId, u32)>) {
    if !boards_with.is_empty() {
        words.for_each(|(word, boards)| boards_with[word as usize] += u64::from(boards));
    }
}
