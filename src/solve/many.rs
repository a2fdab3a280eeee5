//! The totals of many boards, on several threads.

use super::{Game, Totals, Workspace};
use crate::{Board, Error, Result, Watch, parallel};

/// A board of a batch. Text is read by the thread that solves it.
#[derive(Clone, Copy)]
pub enum BoardSource<'a> {
    /// What [`Board::from_text`] takes.
    Text(&'a str),
    /// A board that has been read.
    Board(&'a Board),
}

impl Game {
    /// The totals of each board. An error names its board, counting from `first_index`.
    pub fn score_all(
        &self,
        boards: &[BoardSource],
        first_index: usize,
        threads: usize,
        watch: &Watch,
    ) -> Result<Vec<Totals>> {
        let mut all = vec![Totals::default(); boards.len()];
        // Blocks are small enough to share out evenly, and large enough to make the lock rare.
        let block = (boards.len() / threads.max(1).saturating_mul(16)).clamp(1, 128);
        let jobs = boards.chunks(block).zip(all.chunks_mut(block)).enumerate();
        parallel::for_each(jobs, threads, watch, |(job, (boards, results)), watch| {
            Workspace::with(|workspace| {
                for (index, (&board, result)) in
                    (first_index + job * block..).zip(boards.iter().zip(results))
                {
                    watch.spend(64)?;
                    let totals = match board {
                        BoardSource::Board(board) => self.totals(board, workspace, watch),
                        BoardSource::Text(text) => Board::from_text(text, None, watch)
                            .and_then(|board| self.totals(&board, workspace, watch)),
                    };
                    *result = totals.map_err(|error| error.at_board(index))?;
                }
                Ok(())
            })
        })?;
        Ok(all)
    }
}

impl Error {
    fn at_board(self, index: usize) -> Self {
        match self {
            Self::Board(cause) => Self::Board(format!("the board at index {index}: {cause}")),
            Self::Invalid(cause) => Self::Invalid(format!("the board at index {index}: {cause}")),
            other => other,
        }
    }
}
