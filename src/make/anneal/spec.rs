//! Boards that meet constraints: place the included words, then anneal the other tiles.
//!
//! The first board that meets them all is taken, so different seeds give very different boards.

use std::ops::ControlFlow::{Break, Continue};
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::candidate::Candidate;
use super::palette;
use super::placement::{Paths, Placement};
use super::{anneal, log_scale};
use crate::board::{Cell, Tile};
use crate::dictionary::{Builder, Cursor};
use crate::error::quoted;
use crate::make::avoid::{Avoid, no_way_around};
use crate::make::{Random, Template, cannot_meet};
use crate::solve::Workspace;
use crate::{Board, Deadline, Dictionary, Error, Game, Result, letters};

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
}

/// The constraints that annealing works on. Included words are placed before it starts.
const CONSTRAINTS: [&str; 5] = ["word_count", "score", "exclude", "avoid", "every_tile_used"];

/// How far a board is from meeting a spec.
struct Miss {
    /// For each of [`CONSTRAINTS`]; 0 for one that it meets.
    penalties: [f64; CONSTRAINTS.len()],
    /// An avoided word that it spells.
    avoided: Option<String>,
}

impl Miss {
    fn cost(&self) -> f64 {
        self.penalties.iter().sum()
    }

    /// The error for an order whose closest board this is. `why` says what ended the search.
    fn error(&self, why: &str) -> Error {
        let unmet = CONSTRAINTS.into_iter().zip(self.penalties);
        let unmet = unmet.filter(|&(name, penalty)| penalty > 0.0 && name != "avoid");
        let names = Vec::from_iter(unmet.map(|(name, _)| format!("`{name}`"))).join(" and ");
        let mut causes = Vec::new();
        causes.extend((!names.is_empty()).then(|| format!("no board met {names} {why}")));
        causes.extend(self.avoided.as_deref().map(no_way_around));
        Error::Generation(causes.join("; "))
    }
}

/// Steps of annealing per free cell. Each attempt places the words anew, and runs half as long again.
const FIRST_STEPS_PER_CELL: usize = 25;
const MAX_STEPS_PER_CELL: usize = 2000;

/// With more free cells, unwanted words are too many for one change at a time to remove.
const MAX_CELLS_WITHOUT_REDRAWING: usize = 256;
const REDRAWING_ROUNDS: usize = 100;

/// Measures boards against a spec.
struct Checker<'a> {
    spec: &'a BoardSpec,
    template: &'a Template,
    /// The caller's game, with its dictionary edited if the included words need that.
    game: Game,
    included: Dictionary,
    excluded: Avoid,
    avoid: Avoid,
    deadline: &'a Deadline<'a>,
}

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
            Err(Error::Timeout) => Err(match closest {
                Some(miss) => miss.error("within the timeout"),
                None if self.include.is_empty() => cannot_meet("shape", "time ran out"),
                None => cannot_meet("include", "time ran out"),
            }),
            outcome => outcome,
        }
    }

    /// Keeps the miss of the best board so far in `closest`, for the message at a timeout.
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
        let placement = Placement::new(template, &include, deadline)?;
        let mut checker = Checker::new(self, template, listed, deadline)?;
        checker.refuse_contradictions(&include)?;
        let weights = palette::weights(&checker.game, template, deadline)?;

        let mut random = Random::new(seed);
        let mut steps_per_cell = FIRST_STEPS_PER_CELL;
        let mut redraws = Random::new(!seed);
        loop {
            let (placed, paths) = placement.place(&mut random)?;
            let mut candidate = Candidate::new(template, &placed, &weights, deadline)?;
            let steps = 0..steps_per_cell * candidate.free.len();
            let outcome = anneal(&mut candidate, steps, &mut random, deadline, |candidate| {
                if candidate.free.len() > MAX_CELLS_WITHOUT_REDRAWING {
                    checker.redraw_unwanted(candidate, &paths, &mut redraws)?;
                }
                let miss = checker.miss(&candidate.board, &paths)?;
                let cost = miss.cost();
                if cost > 0.0 && closest.as_ref().is_none_or(|closest| cost < closest.cost()) {
                    *closest = Some(miss);
                }
                Ok(if cost == 0.0 { Break(()) } else { Continue(cost) })
            })?;
            // Editing a large dictionary takes longer than making a board, so it waits for a need.
            if checker.knows_avoided_word_on(&candidate.board)? {
                checker.edit_dictionary()?;
                continue;
            }
            if outcome.is_break() {
                return Ok((candidate.to_board(&Deadline::never())?, checker.game));
            }
            if let Some(miss) = closest.as_ref().filter(|_| template.free_cells.is_empty()) {
                return Err(miss.error("as the shape has no \"?\" to fill"));
            }
            steps_per_cell = MAX_STEPS_PER_CELL.min(steps_per_cell + steps_per_cell / 2);
        }
    }
}

impl<'a> Checker<'a> {
    fn new(
        spec: &'a BoardSpec,
        template: &'a Template,
        included: Dictionary,
        deadline: &'a Deadline,
    ) -> Result<Self> {
        let game = template.game.clone();
        let mut builder = Builder::new(game.dictionary().language());
        for entry in &spec.exclude {
            deadline.poll(entry.len() + 1)?;
            builder.add(&template.board.word_of(entry))?;
        }
        let excluded = Avoid::for_template(builder.finish(deadline)?.into(), template);
        let avoided = spec.avoid.difference(&included, deadline)?;
        let mut avoid = Avoid::for_template(avoided.into(), template);
        avoid.excuse(template.board.clone());
        let knows_all = included.shared(game.dictionary(), deadline)?.len() == included.len();
        let mut checker = Self { spec, template, game, included, excluded, avoid, deadline };
        if !knows_all {
            checker.edit_dictionary()?;
        }
        Ok(checker)
    }

    /// Gives the game a dictionary with the included words, and without the avoided ones.
    fn edit_dictionary(&mut self) -> Result<()> {
        let given = self.template.game.dictionary();
        let missing = self.included.difference(given, self.deadline)?;
        let mut edited = given.difference(self.avoid.list(), self.deadline)?;
        if !missing.is_empty() {
            edited = edited.union(&missing, self.deadline)?;
        }
        self.game = self.game.clone().with_dictionary(edited);
        Ok(())
    }

    /// Whether the game's dictionary has an avoided word that can be traced on `board`.
    fn knows_avoided_word_on(&self, board: &Board) -> Result<bool> {
        let words = self.avoid.words(board, self.deadline)?;
        Ok(words.iter().any(|word| self.game.dictionary().find(word).is_some()))
    }

    /// Fails at once for some constraints that no board can meet.
    fn refuse_contradictions(&self, include: &[String]) -> Result<()> {
        let word_count = &self.spec.word_count;
        let known = self.game.dictionary().len();
        if *word_count.start() > known as u64 {
            return Err(cannot_meet("word_count", &format!("the dictionary has {known} words")));
        }
        if *word_count.end() < include.len() as u64 {
            return Err(cannot_meet(
                "word_count",
                &format!("`include` has {} words", include.len()),
            ));
        }
        // An included word may use a long tile of the template, and so hide an excluded word.
        let has_long_tiles = self.template.board.tiles().any(|tile| matches!(tile, Tile::Text(_)));
        let min_length = self.game.rules().min_length();
        for word in include {
            if letters::count(word) < min_length {
                let cause = format!("{} has under {min_length} letters", quoted(word));
                return Err(cannot_meet("include", &cause));
            }
            let row = palette::row_of(palette::tiles_for(word, &self.game).unwrap_or_default())?;
            let within = self.excluded.game().clone().solve(row.into(), self.deadline)?;
            if let Some(part) = within.totals().longest.filter(|_| !has_long_tiles) {
                let part = quoted(&self.excluded.list().spelling(part));
                let word = quoted(word);
                return Err(Error::Generation(format!(
                    "`include` and `exclude` cannot both be met: {part} can be traced within {word}"
                )));
            }
        }
        Ok(())
    }

    /// Draws again a tile of each excluded or avoided word, until there is none that could go.
    fn redraw_unwanted(
        &self,
        candidate: &mut Candidate,
        included: &Paths,
        random: &mut Random,
    ) -> Result<()> {
        let deadline = self.deadline;
        for _ in 0..REDRAWING_ROUNDS {
            // This takes one search, where the paths take one for each word.
            let mut starts = self.avoid.game().start_cells(&candidate.board, deadline)?;
            starts |= self.excluded.game().start_cells(&candidate.board, deadline)?;
            if candidate.redraw(starts.ones().map(|cell| vec![cell as Cell]), random) {
                continue;
            }
            // The words that are left start on a fixed tile.
            let mut paths = self.avoid.sightings(&candidate.board, included, deadline)?.paths;
            paths.extend(self.excluded.sightings(&candidate.board, &Paths::new(), deadline)?.paths);
            if !candidate.redraw(paths, random) {
                break;
            }
        }
        Ok(())
    }

    /// `included` has the paths of the included words.
    fn miss(&self, board: &Board, included: &Paths) -> Result<Miss> {
        let holes = board.topology().size() - self.template.tile_count;
        let (totals, idle_cells) = if self.spec.every_tile_used {
            self.game.totals_and_idle_cells(board, self.deadline)?
        } else {
            (Workspace::with(|workspace| self.game.totals(board, workspace, self.deadline))?, holes)
        };
        let excluded_words = match self.excluded.list().len() {
            0 => 0,
            _ => {
                Workspace::with(|workspace| {
                    self.excluded.game().totals(board, workspace, self.deadline)
                })?
                .word_count
            }
        };
        let avoided = self.avoid.sightings(board, included, self.deadline)?;
        // An unwanted word or an unused tile costs about twice one tile's share of the score.
        let weight = 2.0 / self.template.tile_count.max(1) as f64;
        let penalties = [
            log_distance(totals.word_count.into(), &self.spec.word_count),
            log_distance(totals.score, &self.spec.score),
            weight * f64::from(excluded_words),
            weight * avoided.paths.len() as f64,
            weight * (idle_cells - holes) as f64,
        ];
        Ok(Miss { penalties, avoided: avoided.word })
    }
}

/// How far `value` is from `range`. It is above 0 outside the range, even if the logarithms tie.
fn log_distance(value: u64, range: &RangeInclusive<u64>) -> f64 {
    let nearest = value.max(*range.start()).min(*range.end());
    if nearest == value { 0.0 } else { 1e-9 + (log_scale(nearest) - log_scale(value)).abs() }
}
