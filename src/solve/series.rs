//! The quick way through a batch's small boards, where a word's length gives its points.
//!
//! A board that is written like the one before it is not read: a table gives its symbols. And one
//! small board has too few paths to keep the vector loops busy, so several are searched as a group.
//! Whatever this cannot take, a bad board included, is left to the search of one board at a time.

use std::ops::Range;

use super::sinks::GroupTally;
use super::{Game, Totals, Workspace};
use crate::board::{BoardSource, Keys, Topology};
use crate::search::{Engine, MAX_GROUP_NODES, Palette, Symbols, are_a_group};
use crate::{Board, Deadline, Faces, Kernel, Result};

/// A game that can be played in this way, on the boards of one source.
pub struct Series<'a> {
    game: &'a Game,
    boards: &'a dyn BoardSource,
    palette: Board,
    /// The symbols of the palette, which was read as any board is.
    table: Palette,
    /// `None` if groups cannot be used, or would be slower.
    tally: Option<GroupTally>,
}

/// Small boards, in the order in which to search them.
#[derive(Default)]
pub struct Lineup {
    /// Those after the last of `indices` are only memory to reuse.
    pub boards: Vec<Symbols>,
    pub indices: Vec<usize>,
}

/// The last board that was read, if its keys give its tiles. Those of boards like it will too.
type Lead = Option<(usize, Topology)>;

impl<'a> Series<'a> {
    /// Gives `None` with swaps or letter values.
    pub fn new(
        game: &'a Game,
        boards: &'a dyn BoardSource,
        deadline: &Deadline,
    ) -> Result<Option<Self>> {
        let Game { dictionary, rules, moves, first_engine, kernel, .. } = game;
        if *first_engine > Engine::Small
            || moves.swaps > 0
            || rules.values(dictionary.language()).is_some()
        {
            return Ok(None);
        }
        let palette = boards.palette();
        let table = Palette::read(&game.read(&palette, &mut Faces::default(), deadline)?)?;
        let suits_groups = *first_engine == Engine::Group
            && (kernel.is_some() || Kernel::chosen().is_ok_and(Kernel::has_fast_rows))
            && dictionary.lengths_are_depths()
            && dictionary.trie().nodes().len() <= MAX_GROUP_NODES;
        let tally = suits_groups.then(|| GroupTally::new(dictionary.trie(), rules)).flatten();
        Ok(Some(Self { game, boards, palette, table, tally }))
    }

    /// Lines up the boards in `range`, as far as the first that is bad or not small.
    pub fn line_up(
        &self,
        range: Range<usize>,
        Lineup { boards, indices }: &mut Lineup,
        faces: &mut Faces,
        deadline: &Deadline,
    ) -> Result<()> {
        boards.resize_with(boards.len().max(range.len()), Symbols::default);
        indices.clear();
        let mut lead = None;
        let mut plain_boards = 0;
        for (place, index) in range.enumerate() {
            deadline.poll(128)?;
            match self.load(index, &mut boards[place], &mut lead, faces, deadline) {
                Ok(true) => indices.push(index),
                Err(error) if error.is_stop() => return Err(error),
                _ => break,
            }
            // One `Qu` slows its whole group, so boards with such tiles go last, and together.
            if self.tally.is_some() && boards[place].is_plain() {
                boards.swap(plain_boards, place);
                indices.swap(plain_boards, place);
                plain_boards += 1;
            }
        }
        Ok(())
    }

    /// Gives `symbols` those of the board at `index`, unless that is not small.
    #[inline]
    fn load(
        &self,
        index: usize,
        symbols: &mut Symbols,
        lead: &mut Lead,
        faces: &mut Faces,
        deadline: &Deadline,
    ) -> Result<bool> {
        if let Some((like, topology)) = *lead
            && let Some(keys) = self.boards.keys(index, like)
        {
            symbols.copy(&self.table, &keys, topology);
            return Ok(true);
        }
        let board = self.boards.read(index, deadline)?;
        if !is_small(&board) {
            return Ok(false);
        }
        symbols.read(&self.game.read(&board, faces, deadline)?)?;
        let are_its_tiles =
            |keys: Keys| board.tiles().eq(keys.iter().map(|&key| self.palette.tile(key.into())));
        let has_keys = self.boards.keys(index, index).is_some_and(are_its_tiles);
        *lead = has_keys.then_some((index, board.topology()));
        Ok(true)
    }

    /// Fills `totals` and leaves the words in the workspace, unless the boards make no group.
    pub fn score_group(
        &self,
        boards: &[Symbols],
        totals: &mut [Totals],
        Workspace { faces, found_in_group, searcher, .. }: &mut Workspace,
        deadline: &Deadline,
    ) -> Result<bool> {
        let Some(tally) = self.tally.as_ref().filter(|_| are_a_group(boards)) else {
            return Ok(false);
        };
        let problem = &self.game.problem_of(faces, deadline)?;
        found_in_group.reset(problem.dictionary.trie().nodes().len(), problem.kernel)?;
        Ok(searcher.search_group(problem, boards, found_in_group)?
            && tally.fill(totals, found_in_group.finish(), problem.kernel))
    }

    /// The totals of one board, unless the search gives up. Its words are left in the workspace.
    pub fn score_alone(
        &self,
        board: &Symbols,
        Workspace { faces, found, searcher, .. }: &mut Workspace,
        deadline: &Deadline,
    ) -> Result<Option<Totals>> {
        let problem = &self.game.problem_of(faces, deadline)?;
        found.reset(problem.dictionary.trie().nodes().len(), problem.kernel)?;
        let is_done = searcher.search_small(problem, board, found)?;
        is_done.then(|| found.totals(problem.dictionary, problem.rules, &[])).transpose()
    }
}

/// Whether a series can take a board of this size and kind.
pub fn is_small(board: &Board) -> bool {
    board.topology().size() <= Keys::new().capacity() && !board.topology().straight
}
