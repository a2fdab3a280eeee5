//! Scoring several boards of a batch in one search.
//!
//! One small board has too few paths to keep the vector loops busy. Whatever a group cannot take,
//! a bad board included, is left to the search of one board at a time.

use std::borrow::Cow;

use super::sinks::GroupTally;
use super::{Game, Totals, Workspace};
use crate::search::{Engine, MAX_GROUP_NODES};
use crate::{Board, Deadline, Kernel, Result};

/// A game that can be played on groups.
pub struct GroupGame {
    game: Game,
    tally: GroupTally,
}

impl GroupGame {
    /// Gives `None` with swaps, or unless a word's depth in the trie gives its points. Nor are
    /// groups used on a kernel where they are slower, unless the game names it.
    pub fn new(game: &Game) -> Option<Self> {
        let Game { dictionary, rules, moves, first_engine, kernel } = game;
        let suits = *first_engine == Engine::Group
            && (kernel.is_some() || Kernel::chosen().is_ok_and(Kernel::has_fast_rows))
            && moves.swaps == 0
            && rules.values(dictionary.language()).is_none()
            && dictionary.lengths_are_depths()
            && dictionary.trie().nodes().len() <= MAX_GROUP_NODES;
        let tally = suits.then(|| GroupTally::new(dictionary.trie(), rules))??;
        Some(Self { game: game.clone(), tally })
    }

    /// Fills `totals` for `first` and `others`, and leaves their words in the workspace. Gives
    /// `false` if they must be scored one by one.
    pub fn score<'a>(
        &self,
        first: &Board,
        others: impl Iterator<Item = Result<Cow<'a, Board>>>,
        totals: &mut [Totals],
        workspace: &mut Workspace,
        deadline: &Deadline,
    ) -> Result<bool> {
        let Self { game, tally } = self;
        let Workspace { faces, found_in_group: found, searcher, .. } = workspace;
        let score = || {
            let mut problem = game.read(first, faces, deadline)?;
            searcher.add_to_group(0, &problem)?;
            for (place, board) in (1..).zip(others) {
                let board = board?;
                if board.topology() != first.topology() {
                    return Ok(false);
                }
                problem = game.read(&board, faces, deadline)?;
                searcher.add_to_group(place, &problem)?;
            }
            found.reset(game.dictionary.trie().nodes().len(), problem.kernel)?;
            Ok(searcher.search_group(&problem, totals.len(), found)?
                && tally.fill(totals, found.finish(), problem.kernel))
        };
        score().or_else(|error: crate::Error| if error.is_stop() { Err(error) } else { Ok(false) })
    }
}
