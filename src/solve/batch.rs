//! The totals of many boards, on several threads.

use super::{Game, Totals, Workspace};
use crate::{Board, Deadline, Result, parallel};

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
        deadline: &Deadline,
    ) -> Result<Vec<Totals>> {
        let mut all = vec![Totals::default(); boards.len()];
        // Blocks are small enough to share out evenly, and large enough to make the lock rare.
        let block = (boards.len() / threads.max(1).saturating_mul(16)).clamp(1, 128);
        let jobs = boards.chunks(block).zip(all.chunks_mut(block)).enumerate();
        parallel::for_each(jobs, threads, deadline, |(job, (boards, results)), deadline| {
            Workspace::with(|workspace| {
                for (index, (&board, result)) in
                    (first_index + job * block..).zip(boards.iter().zip(results))
                {
                    deadline.poll(64)?;
                    let totals = match board {
                        BoardSource::Board(board) => self.totals(board, workspace, deadline),
                        BoardSource::Text(text) => Board::from_text(text, None, deadline)
                            .and_then(|board| self.totals(&board, workspace, deadline)),
                    };
                    *result = totals.map_err(|error| error.at_board(index))?;
                }
                Ok(())
            })
        })?;
        Ok(all)
    }
}
