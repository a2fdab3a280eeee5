//! Finding the words that a board is to avoid.
//!
//! A path is excused if it lies within the tiles of one answer, as `ass` does in `classroom`. The
//! same word anywhere else on the board, or across two answers, is not.

use std::sync::Arc;

use super::Template;
use crate::board::Cell;
use crate::trace::{AllPaths, Graph};
use crate::{Board, Deadline, Dictionary, Game, Result, Reuse, Rules, memory};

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

    /// For the boards that fill `template`, read by the rules of its game.
    pub(super) fn for_template(list: Arc<Dictionary>, template: &Template) -> Self {
        Self { game: game_of_any_length(list, template) }
    }

    /// Finds the words, with nothing excused.
    pub(super) fn game(&self) -> &Game {
        &self.game
    }

    /// The words to avoid.
    pub(super) fn list(&self) -> &Dictionary {
        self.game.dictionary()
    }

    /// The avoided words on `board`, folded, whether they are excused or not.
    pub(super) fn words(&self, board: &Board, deadline: &Deadline) -> Result<Vec<String>> {
        if self.list().is_empty() {
            return Ok(Vec::new());
        }
        let mut words = self.game.clone().solve(board.clone().into(), deadline)?.found().to_vec();
        // Kernels find words in different orders, and a seed must give the same board on all.
        words.sort_unstable();
        Ok(words.into_iter().map(|word| self.list().folded(word)).collect())
    }

    /// The paths of avoided words on `board`, but for those within the cells of one of `answers`.
    ///
    /// A word can have a vast number of paths, so it gives no more than the board has cells.
    pub(super) fn paths(
        &self,
        board: &Board,
        answers: &[impl AsRef<[Cell]>],
        deadline: &Deadline,
    ) -> Result<Vec<Vec<Cell>>> {
        let (words, mut paths) = (self.words(board, deadline)?, Vec::new());
        if words.is_empty() {
            return Ok(paths);
        }
        let faces = Arc::new(self.game.faces(board, deadline)?);
        let graph = Graph::new(&faces, deadline)?;
        for word in words {
            let mut all =
                AllPaths::in_graph(faces.clone(), &graph, &word, Reuse::Forbidden, deadline)?;
            let limit = paths.len() + board.topology().size();
            while paths.len() < limit {
                let Some(path) = all.next(deadline)? else { break };
                deadline.poll(answers.len())?;
                let is_within = |answer: &[Cell]| path.iter().all(|cell| answer.contains(cell));
                if !answers.iter().any(|answer| is_within(answer.as_ref())) {
                    memory::push(&mut paths, path)?;
                }
            }
        }
        Ok(paths)
    }
}

/// A game that finds the words of `list`, however short, on the boards that fill `template`.
fn game_of_any_length(list: Arc<Dictionary>, template: &Template) -> Game {
    let mut rules = Rules::new(1, [0; _]).with_q_is_qu(template.game.rules().q_is_qu());
    // Rules without letter values would refuse a template's bonuses.
    if rules.check(&template.board).is_err() {
        rules = rules.with_letter_values(&[]);
    }
    Game::new(list, rules, Reuse::Forbidden)
}
