//! Finding the words that a board is to avoid.
//!
//! A path is excused if the author wrote its tiles: if it lies within one answer, as `ass` does in
//! `classroom`, or within the template's own tiles. Anywhere else, or across two answers, it is not.

use std::sync::Arc;

use super::Template;
use crate::board::{Cell, Tile};
use crate::error::quoted;
use crate::trace::{AllPaths, Graph};
use crate::{Board, Deadline, Dictionary, Game, Result, Reuse, Rules, memory};

/// Words that are not to be traced on a board, however short they are.
#[derive(Clone, Debug)]
pub struct Avoid {
    game: Game,
    /// The board whose tiles, but for its blanks, excuse a path.
    template: Option<Arc<Board>>,
}

/// The paths of avoided words that nothing excuses.
#[derive(Default)]
pub(super) struct Sightings {
    pub paths: Vec<Vec<Cell>>,
    /// The word of the first path.
    pub word: Option<String>,
}

/// Says which word no board could be kept from spelling, and what the author can do.
pub(super) fn no_way_around(word: &str) -> String {
    format!("no way was found to keep {} off the board, but `avoid=()` allows it", quoted(word))
}

impl Avoid {
    /// For boards with no bonuses or values, where each tile is read as it is written.
    pub fn new(list: Arc<Dictionary>) -> Self {
        Self { game: Game::new(list, Rules::new(1, [0; _]), Reuse::Forbidden), template: None }
    }

    /// For the boards that fill `template`, read by the rules of its game.
    pub(super) fn for_template(list: Arc<Dictionary>, template: &Template) -> Self {
        let mut rules = Rules::new(1, [0; _]).with_q_is_qu(template.game.rules().q_is_qu());
        // Rules without letter values would refuse a template's bonuses.
        if rules.check(&template.board).is_err() {
            rules = rules.with_letter_values(&[]);
        }
        Self { game: Game::new(list, rules, Reuse::Forbidden), template: None }
    }

    /// Excuses what the tiles of `template` spell by themselves.
    pub(super) fn excuse(&mut self, template: Arc<Board>) {
        self.template = Some(template);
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

    /// The paths of avoided words on `board`, but for those that are excused.
    ///
    /// A word can have a vast number of paths, so it gives no more than the board has cells.
    pub(super) fn sightings(
        &self,
        board: &Board,
        answers: &[impl AsRef<[Cell]>],
        deadline: &Deadline,
    ) -> Result<Sightings> {
        let words = self.words(board, deadline)?;
        let mut seen = Sightings::default();
        if words.is_empty() {
            return Ok(seen);
        }
        let faces = Arc::new(self.game.faces(board, deadline)?);
        let graph = Graph::new(&faces, deadline)?;
        for word in words {
            let mut all =
                AllPaths::in_graph(faces.clone(), &graph, &word, Reuse::Forbidden, deadline)?;
            let limit = seen.paths.len() + board.topology().size();
            while seen.paths.len() < limit {
                let Some(path) = all.next(deadline)? else { break };
                deadline.poll(answers.len())?;
                let is_within = |answer: &[Cell]| path.iter().all(|cell| answer.contains(cell));
                let is_in_answer = answers.iter().any(|answer| is_within(answer.as_ref()));
                if !is_in_answer && !self.is_in_template(&path) {
                    memory::push(&mut seen.paths, path)?;
                    seen.word.get_or_insert_with(|| word.clone());
                }
            }
        }
        Ok(seen)
    }

    fn is_in_template(&self, path: &[Cell]) -> bool {
        let has_path = |board: &Board| path.iter().all(|&cell| board.tile(cell) != Tile::Blank);
        self.template.as_deref().is_some_and(has_path)
    }
}
