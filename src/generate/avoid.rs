//! Finding the words that a board is to avoid.
//!
//! A path is excused if it lies within the tiles of one answer, as `ass` does in `classroom`. The
//! same word anywhere else on the board, or across two answers, is not.

use std::sync::Arc;

use crate::board::Cell;
use crate::trace::AllPaths;
use crate::{Board, Deadline, Dictionary, Game, Result, Reuse, Rules};

/// Words that are not to be traced on a board, however short they are.
#[derive(Clone, Debug)]
pub struct Avoid {
    game: Game,
}

impl Avoid {
    /// For boards with no bonuses or values, where each tile is read as it is written.
    pub fn new(list: Arc<Dictionary>) -> Self {
        Self { game: Game::new(list, Rules::new(1, [0; _]), Reuse::Forbidden) }
    }

    /// The paths of avoided words on `board`, but for those within the cells of one of `answers`.
    ///
    /// A word can have a vast number of paths, so it gives no more than the board has cells.
    pub fn paths(
        &self,
        board: &Board,
        answers: &[impl AsRef<[Cell]>],
        deadline: &Deadline,
    ) -> Result<Vec<Vec<Cell>>> {
        let (list, mut paths) = (self.game.dictionary(), Vec::new());
        if list.is_empty() {
            return Ok(paths);
        }
        let mut words = self.game.clone().solve(board.clone().into(), deadline)?.found().to_vec();
        // Kernels find words in different orders, and a seed must give the same board on all.
        words.sort_unstable();
        for word in words {
            let faces = self.game.faces(board, deadline)?;
            let mut all = AllPaths::new(faces, &list.folded(word), Reuse::Forbidden, deadline)?;
            let limit = paths.len() + board.topology().size();
            while paths.len() < limit {
                let Some(path) = all.next(deadline)? else { break };
                deadline.poll(answers.len())?;
                let is_within = |answer: &[Cell]| path.iter().all(|cell| answer.contains(cell));
                if !answers.iter().any(|answer| is_within(answer.as_ref())) {
                    paths.push(path);
                }
            }
        }
        Ok(paths)
    }
}
