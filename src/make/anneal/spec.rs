//! Boards that meet constraints: place the included words, then anneal the other tiles.
//!
//! The first board that meets them all is taken, so different seeds give very different boards.

use std::ops::ControlFlow::{Break, Continue};
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::anneal;
use super::candidate::Candidate;
use super::checker::{Checker, Miss};
use super::lively::{self, Longest};
use super::palette::{self, Weights};
use super::placement::{Paths, Placed, Placement};
use super::tray::Tray;
use crate::dictionary::Cursor;
use crate::make::{Dice, Random, Template, cannot_meet};
use crate::{Board, Deadline, Dictionary, Error, Game, Result};

/// The constraints that a generated board must meet.
#[derive(Clone, Debug)]
pub struct BoardSpec {
    /// How many words it has.
    pub word_count: RangeInclusive<u64>,
    /// What they earn in all.
    pub score: RangeInclusive<u64>,
    /// Words that it has, in the dictionary or not.
    pub include: Vec<String>,
    /// Words that cannot be traced on it, in the dictionary or not.
    pub exclude: Vec<String>,
    /// Words that do not count, and can be traced only within one included word or the template's
    /// tiles. They must be in the language of the game. A word that is also included stays.
    pub avoid: Arc<Dictionary>,
    /// Whether some word goes through every tile.
    pub every_tile_used: bool,
    /// The board is a roll of these.
    pub dice: Option<Arc<Dice>>,
    /// Asks for a long word, and for the liveliest of several boards in place of the first.
    pub lively: Option<Longest>,
}

/// Steps of annealing per free cell. Each attempt places the words anew, and runs half as long again.
const FIRST_STEPS_PER_CELL: usize = 25;
const MAX_STEPS_PER_CELL: usize = 2000;

/// With more free cells, unwanted words are too many for one change at a time to remove.
const MAX_CELLS_WITHOUT_REDRAWING: usize = 256;

/// Words that share more tiles need fewer dice, so a placement that the dice cannot show proves little.
const MAX_FAILED_SEATINGS: usize = 1000;

impl BoardSpec {
    /// Fills `template` to meet the constraints. Returns the board, and a game that counts all
    /// of its included words and none of its avoided ones.
    pub fn fill(
        &self,
        template: &Template,
        seed: u64,
        deadline: &Deadline,
    ) -> Result<(Board, Game)> {
        let mut closest = None;
        match self.search(template, seed, &mut closest, deadline) {
            Err(Error::Timeout) => Err(match (closest, self.lively) {
                (Some(miss), _) => miss.error("within the timeout"),
                (_, Some(Longest::AtLeast(_))) => cannot_meet("longest", "time ran out"),
                _ if self.include.is_empty() => cannot_meet("shape", "time ran out"),
                _ => cannot_meet("include", "time ran out"),
            }),
            outcome => outcome,
        }
    }

    fn search(
        &self,
        template: &Template,
        seed: u64,
        closest: &mut Option<Miss>,
        deadline: &Deadline,
    ) -> Result<(Board, Game)> {
        let language = template.game.dictionary().language();
        // A dictionary refuses a word that is too long, before anything slower meets it.
        let entries = self.include.iter().map(|entry| template.board.word_of(entry));
        let listed = Dictionary::from_words(entries, language)?;
        let mut cursor = Cursor::new(&listed, "");
        let include: Vec<_> =
            std::iter::from_fn(|| cursor.next_word(&listed).map(|_| cursor.folded().to_owned()))
                .collect();
        let tray =
            self.dice.as_ref().map(|dice| Tray::new(dice, template, deadline)).transpose()?;
        let for_placing = tray.as_ref().map(Tray::for_placing);
        let placement =
            Placement::new(for_placing.as_ref().unwrap_or(template), &include, deadline)?;
        let checker = Checker::new(self, template, listed, deadline)?;
        checker.refuse_contradictions(&include)?;
        let mut search = Search {
            template,
            include: &include,
            placement,
            weights: palette::weights(&checker.game, template, deadline)?,
            tray,
            checker,
            random: Random::new(seed),
            redraws: Random::new(!seed),
            steps_per_cell: FIRST_STEPS_PER_CELL,
            effort: 0,
            seatings_left: Some(MAX_FAILED_SEATINGS),
            closest,
            deadline,
        };
        let board = match self.lively {
            Some(longest) => lively::best_board(&mut search, longest)?,
            None => search.next_board()?,
        };
        Ok((board, search.checker.game))
    }
}

/// The state of the attempts to meet one spec.
pub(super) struct Search<'a> {
    pub template: &'a Template,
    /// Folded.
    pub include: &'a [String],
    placement: Placement<'a>,
    weights: Weights,
    tray: Option<Tray<'a>>,
    /// How many more times the dice may fail to show the placed tiles. `None` once they have.
    seatings_left: Option<usize>,
    pub checker: Checker<'a>,
    pub random: Random,
    redraws: Random,
    steps_per_cell: usize,
    /// The tiles of all the boards measured so far. Unlike time, it is the same on every machine.
    pub effort: usize,
    /// The miss of the best board so far, for the message at a timeout.
    closest: &'a mut Option<Miss>,
    pub deadline: &'a Deadline<'a>,
}

impl Search<'_> {
    /// Makes attempts until one meets the spec.
    pub fn next_board(&mut self) -> Result<Board> {
        self.steps_per_cell = FIRST_STEPS_PER_CELL;
        loop {
            let (placed, paths) = self.placement.place(&mut self.random)?;
            if let Some(board) = self.attempt(&placed, &paths)? {
                return Ok(board);
            }
        }
    }

    /// Gives `None` if there are dice, and they cannot show the tiles.
    fn candidate(&mut self, placed: &Placed) -> Result<Option<Candidate>> {
        let Self { template, deadline, .. } = *self;
        let Some(tray) = &self.tray else {
            return Candidate::new(template, placed, &self.weights, deadline).map(Some);
        };
        if let Some(seating) = tray.seat(placed, &mut self.random, deadline)? {
            self.seatings_left = None;
            return Candidate::with_dice(template, placed, tray.dice, seating, deadline).map(Some);
        }
        if self.seatings_left == Some(0) {
            return Err(cannot_meet("dice", "they cannot show the tiles of `shape` and `include`"));
        }
        self.seatings_left = self.seatings_left.map(|left| left - 1);
        Ok(None)
    }

    /// Anneals the cells that `placed` leaves free. An avoided word may lie within one of `paths`.
    pub fn attempt(&mut self, placed: &Placed, paths: &Paths) -> Result<Option<Board>> {
        let Some(mut candidate) = self.candidate(placed)? else { return Ok(None) };
        let Self { template, checker, redraws, effort, closest, deadline, .. } = self;
        let steps = 0..self.steps_per_cell * candidate.free.len();
        let outcome = anneal(&mut candidate, steps, &mut self.random, deadline, |candidate| {
            if candidate.free.len() > MAX_CELLS_WITHOUT_REDRAWING {
                checker.redraw_unwanted(candidate, paths, redraws)?;
            }
            *effort = effort.saturating_add(template.tile_count);
            let miss = checker.miss(&candidate.board, paths)?;
            let cost = miss.cost();
            if cost > 0.0 && closest.as_ref().is_none_or(|closest| cost < closest.cost()) {
                **closest = Some(miss);
            }
            Ok(if cost == 0.0 { Break(()) } else { Continue(cost) })
        })?;
        // Editing a large dictionary takes longer than making a board, so it waits for a need.
        if checker.knows_avoided_word_on(&candidate.board)? {
            checker.edit_dictionary()?;
            return Ok(None);
        }
        if outcome.is_break() {
            self.steps_per_cell = FIRST_STEPS_PER_CELL;
            return candidate.to_board(&Deadline::never()).map(Some);
        }
        if let Some(miss) = closest.as_ref().filter(|_| template.free_cells.is_empty()) {
            return Err(miss.error("as the shape has no \"?\" to fill"));
        }
        self.steps_per_cell = MAX_STEPS_PER_CELL.min(self.steps_per_cell * 3 / 2);
        Ok(None)
    }
}
