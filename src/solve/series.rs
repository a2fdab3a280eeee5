//! The quick way through a batch's small boards, where a word's length gives its points.
//!
//! A board that is written like the one before it is not read: a table gives its symbols. And one
//! small board has too few paths to keep the vector loops busy, so several are searched as a group.
//! Whatever this cannot take, a bad board included, is left to the search of one board at a time.

use super::sinks::GroupTally;
use super::{Game, Totals, Workspace};
use crate::board::{BoardSource, Keys, Topology};
use crate::search::{Engine, GROUP, MAX_GROUP_NODES, Palette, fits_a_group};
use crate::{Board, Deadline, Error, Faces, Kernel, Result};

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

/// The last board that a thread has read.
#[derive(Clone, Copy)]
pub struct Lead {
    index: usize,
    topology: Topology,
    /// Whether its keys give the tiles that were read, so that those of boards like it will too.
    has_keys: bool,
}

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

    /// How many boards to score together after this one.
    pub fn group_size(&self, lead: Option<Lead>) -> usize {
        let fits = self.tally.is_some() && lead.is_none_or(|lead| fits_a_group(lead.topology));
        if fits { GROUP } else { 1 }
    }

    /// Fills `totals` for the boards from `first` on, and leaves their words in the workspace.
    /// Gives `false` if they must be scored in the ordinary way.
    pub fn score(
        &self,
        first: usize,
        totals: &mut [Totals],
        lead: &mut Option<Lead>,
        workspace: &mut Workspace,
        deadline: &Deadline,
    ) -> Result<bool> {
        let Game { dictionary, rules, .. } = self.game;
        let mut score = || {
            for place in 0..totals.len() {
                if !self.load(first + place, place, lead, workspace, deadline)? {
                    return Ok(false);
                }
            }
            let Workspace { faces, found, found_in_group, searcher, .. } = workspace;
            let problem = &self.game.problem_of(faces, deadline)?;
            let nodes = dictionary.trie().nodes().len();
            if let (Some(tally), 2..) = (&self.tally, totals.len()) {
                found_in_group.reset(nodes, problem.kernel)?;
                return Ok(searcher.search_group(problem, totals.len(), found_in_group)?
                    && tally.fill(totals, found_in_group.finish(), problem.kernel));
            }
            found.reset(nodes, problem.kernel)?;
            let is_done = searcher.search_first(problem, found)?;
            totals[0] = found.totals(dictionary, rules, &[])?;
            Ok(is_done)
        };
        score().or_else(|error: Error| if error.is_stop() { Err(error) } else { Ok(false) })
    }

    /// Gives the board at `index` this `place` in the next search, unless it is not small.
    #[inline]
    fn load(
        &self,
        index: usize,
        place: usize,
        lead: &mut Option<Lead>,
        Workspace { faces, searcher, .. }: &mut Workspace,
        deadline: &Deadline,
    ) -> Result<bool> {
        if let Some(Lead { index: like, topology, has_keys: true }) = *lead
            && let Some(keys) = self.boards.keys(index, like)
        {
            searcher.board(place).copy(&self.table, &keys, topology);
            return Ok(true);
        }
        let board = self.boards.read(index, deadline)?;
        let topology = board.topology();
        *lead = Some(Lead { index, topology, has_keys: false });
        if !is_small(topology) {
            return Ok(false);
        }
        searcher.board(place).read(&self.game.read(&board, faces, deadline)?)?;
        let are_its_tiles =
            |keys: Keys| board.tiles().eq(keys.iter().map(|&key| self.palette.tile(key.into())));
        let has_keys = self.boards.keys(index, index).is_some_and(are_its_tiles);
        *lead = Some(Lead { index, topology, has_keys });
        Ok(true)
    }
}

impl Lead {
    /// Whether the boards after it are worth trying in this way.
    pub fn is_small(self) -> bool {
        is_small(self.topology)
    }
}

fn is_small(topology: Topology) -> bool {
    topology.size() <= Keys::new().capacity() && !topology.straight
}
