//! The totals of many boards, and how many of them have each word, on several threads.

use std::mem;
use std::ops::Range;
use std::sync::Arc;

use super::series::{Series, is_small};
use super::{Game, Totals, Workspace};
use crate::board::BoardSource;
use crate::dictionary::NodeId;
use crate::search::{GROUP, Symbols};
use crate::{Board, Deadline, Error, Result, memory, parallel};

/// Threads take boards in blocks: few enough to end together, and enough to make the lock rare.
const MOST_IN_BLOCK: usize = 16 * GROUP;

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
        let chunk = Chunk { game, series, boards, first: range.start, done };
        let score_block = |(number, totals), worker: &mut Worker, deadline: &Deadline| {
            chunk.score_block(range.start + number * block, totals, worker, deadline)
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

/// What the threads share while they score the boards from `first` on.
struct Chunk<'a> {
    game: &'a Game,
    series: Option<Series<'a>>,
    boards: &'a dyn BoardSource,
    first: usize,
    /// How many boards of the batch came before these.
    done: usize,
}

impl Chunk<'_> {
    /// Fills `totals` for the boards from `first` on.
    fn score_block(
        &self,
        first: usize,
        totals: &mut [Totals],
        worker: &mut Worker,
        deadline: &Deadline,
    ) -> Result<()> {
        let mut done = 0;
        let mut was_small = true;
        while done < totals.len() {
            if let Some(series) = self.series.as_ref().filter(|_| was_small) {
                done +=
                    self.score_series(series, first + done, &mut totals[done..], worker, deadline)?;
            }
            if let Some(totals) = totals.get_mut(done) {
                let place = self.place(first + done);
                let board = self.boards.read(first + done, deadline).map_err(place)?;
                *totals = self.score_one(&board, worker, deadline).map_err(place)?;
                was_small = is_small(&board);
                done += 1;
            }
        }
        Ok(())
    }

    /// As [`Self::score_block`], as far as `series` takes the boards. Gives their number.
    fn score_series(
        &self,
        series: &Series,
        first: usize,
        totals: &mut [Totals],
        worker: &mut Worker,
        deadline: &Deadline,
    ) -> Result<usize> {
        let mut lineup = mem::take(&mut worker.workspace.lineup);
        let range = first..first + totals.len();
        series.line_up(range, &mut lineup, &mut worker.workspace.faces, deadline)?;
        let count = lineup.indices.len();
        for (boards, indices) in
            lineup.boards[..count].chunks(GROUP).zip(lineup.indices.chunks(GROUP))
        {
            let found = &mut [Totals::default(); GROUP][..boards.len()];
            if series.score_group(boards, found, &mut worker.workspace, deadline)? {
                add(&mut worker.boards_with, worker.workspace.found_in_group.counts());
                worker.grouped += boards.len();
            } else {
                for (at, &index) in indices.iter().enumerate() {
                    let scored = self.score_small(series, &boards[at], index, worker, deadline);
                    found[at] = scored.map_err(self.place(index))?;
                }
            }
            indices.iter().zip(found).for_each(|(index, found)| totals[index - first] = *found);
        }
        worker.workspace.lineup = lineup;
        Ok(count)
    }

    fn score_small(
        &self,
        series: &Series,
        board: &Symbols,
        index: usize,
        worker: &mut Worker,
        deadline: &Deadline,
    ) -> Result<Totals> {
        let Some(totals) = series.score_alone(board, &mut worker.workspace, deadline)? else {
            return self.score_one(&*self.boards.read(index, deadline)?, worker, deadline);
        };
        add(&mut worker.boards_with, worker.workspace.found.words().iter().map(|&word| (word, 1)));
        Ok(totals)
    }

    /// What makes an error name the board at `index`, by its place in the whole batch.
    fn place(&self, index: usize) -> impl Fn(Error) -> Error + Copy {
        move |error| error.at_board(self.done + index - self.first)
    }

    fn score_one(&self, board: &Board, worker: &mut Worker, deadline: &Deadline) -> Result<Totals> {
        deadline.poll(128)?;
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
            add(&mut boards_with[first..], words.map(|&word| (word, 1)));
        }
        Ok(totals)
    }
}

fn node_count(game: &Game) -> usize {
    game.dictionary.trie().nodes().len()
}

/// Adds to the number of boards with each word, if words are counted.
#[inline]
fn add(boards_with: &mut [u64], words: impl Iterator<Item = (NodeId, u32)>) {
    if !boards_with.is_empty() {
        words.for_each(|(word, boards)| boards_with[word as usize] += u64::from(boards));
    }
}
