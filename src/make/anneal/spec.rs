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
use crate::board::Tile;
use crate::dictionary::{Builder, Cursor};
use crate::error::quoted;
use crate::make::avoid::Avoid;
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
    /// Words that do not count, and can be traced only within the tiles of one included word.
    /// They must be in the language of the game. A word that is also included stays.
    pub avoid: Arc<Dictionary>,
    /// Whether some word goes through every tile.
    pub every_tile_used: bool,
}

/// The constraints that annealing works on. Included words are placed before it starts.
const CONSTRAINTS: [&str; 5] = ["word_count", "score", "exclude", "avoid", "every_tile_used"];

/// How far a board is from meeting each of [`CONSTRAINTS`]; 0 for one that it meets.
type Penalties = [f64; CONSTRAINTS.len()];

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
            Err(Error::Timeout) => {
                let unmet = closest.map_or_else(|| self.constraint_names(), unmet_names);
                Err(Error::Generation(format!("no board met {unmet} within the timeout")))
            }
            outcome => outcome,
        }
    }

    /// Keeps the penalties of the best board so far in `closest`, for the message at a timeout.
    fn search(
        &self,
        template: &Template,
        seed: u64,
        closest: &mut Option<Penalties>,
        deadline: &Deadline,
    ) -> Result<(Board, Game)> {
        let language = template.game.dictionary().language();
        // A dictionary refuses a word that is too long, before anything slower meets it.
        let listed = Dictionary::from_words(&self.include, language)?;
        let mut cursor = Cursor::new(&listed, "");
        let include: Vec<_> =
            std::iter::from_fn(|| cursor.next_word(&listed).map(|_| cursor.folded().to_owned()))
                .collect();
        let placement = Placement::new(template, &include, deadline)?;
        let mut checker = Checker::new(self, template, &include, deadline)?;
        checker.refuse_contradictions(&include)?;
        let weights = palette::weights(&checker.game, template, deadline)?;

        let (mut random, mut steps_per_cell) = (Random::new(seed), FIRST_STEPS_PER_CELL);
        let mut redraws = Random::new(!seed);
        loop {
            let (placed, paths) = placement.place(&mut random)?;
            let mut candidate = Candidate::new(template, &placed, &weights, deadline)?;
            let steps = 0..steps_per_cell * candidate.free.len();
            let outcome = anneal(&mut candidate, steps, &mut random, deadline, |candidate| {
                if candidate.free.len() > MAX_CELLS_WITHOUT_REDRAWING {
                    checker.redraw_unwanted(candidate, &paths, &mut redraws)?;
                }
                let penalties = checker.penalties(&candidate.board, &paths)?;
                let cost: f64 = penalties.iter().sum();
                if closest.is_none_or(|closest| cost < closest.iter().sum()) {
                    *closest = Some(penalties);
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
            if template.free_cells.is_empty() {
                let unmet = unmet_names(closest.unwrap_or_default());
                return Err(cannot_meet(&unmet, "the shape has no \"?\" to fill"));
            }
            steps_per_cell = MAX_STEPS_PER_CELL.min(steps_per_cell + steps_per_cell / 2);
        }
    }

    /// What to blame when time ran out before the first board was checked.
    fn constraint_names(&self) -> String {
        if !self.include.is_empty() {
            return "include".into();
        }
        let [word_count, score] = [&self.word_count, &self.score].map(|r| *r != (0..=u64::MAX));
        let (exclude, avoid) = (!self.exclude.is_empty(), !self.avoid.is_empty());
        let asked = [word_count, score, exclude, avoid, self.every_tile_used];
        if asked.contains(&true) { unmet_names(asked.map(f64::from)) } else { "the shape".into() }
    }
}

impl<'a> Checker<'a> {
    /// `include` has the included words, folded and in order.
    fn new(
        spec: &'a BoardSpec,
        template: &'a Template,
        include: &[String],
        deadline: &'a Deadline,
    ) -> Result<Self> {
        let (dictionary, game) = (template.game.dictionary(), template.game.clone());
        let language = dictionary.language();
        let mut builder = Builder::new(language);
        for word in &spec.exclude {
            deadline.poll(word.len() + 1)?;
            builder.add(word)?;
        }
        let excluded = Avoid::for_template(builder.finish(deadline)?.into(), template);
        let avoided = spec
            .avoid
            .filter(|word| include.binary_search(&language.fold(word)).is_err(), deadline)?;
        let avoid = Avoid::for_template(avoided.into(), template);
        let mut checker = Self { spec, template, game, excluded, avoid, deadline };
        if spec.include.iter().any(|word| dictionary.find(word).is_none()) {
            checker.edit_dictionary()?;
        }
        Ok(checker)
    }

    /// Gives the game a dictionary with the included words, and without the avoided ones.
    fn edit_dictionary(&mut self) -> Result<()> {
        let (dictionary, list) = (self.template.game.dictionary(), self.avoid.list());
        let (mut cursor, mut avoided) = (Cursor::new(list, ""), Vec::new());
        while cursor.next_word(list).is_some() {
            self.deadline.poll(64)?;
            avoided.extend(dictionary.find(cursor.folded()));
        }
        let mut edited = dictionary.without(avoided, self.deadline)?;
        let missing = self.spec.include.iter().filter(|word| dictionary.find(word).is_none());
        let missing = Dictionary::from_words(missing, dictionary.language())?;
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
        let (word_count, known) = (&self.spec.word_count, self.game.dictionary().len());
        if *word_count.start() > known as u64 {
            return Err(cannot_meet("word_count", &format!("the dictionary has {known} words")));
        }
        if *word_count.end() < include.len() as u64 {
            return Err(cannot_meet("word_count", &format!("include has {} words", include.len())));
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
                    "include and exclude cannot both be met: {part} can be traced within {word}"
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
        for _ in 0..REDRAWING_ROUNDS {
            let mut paths = self.avoid.paths(&candidate.board, included, self.deadline)?;
            paths.extend(self.excluded.paths(&candidate.board, &Paths::new(), self.deadline)?);
            if paths.into_iter().filter_map(|path| candidate.redraw_one_of(path, random)).count()
                == 0
            {
                break;
            }
        }
        Ok(())
    }

    /// `included` has the paths of the included words.
    fn penalties(&self, board: &Board, included: &Paths) -> Result<Penalties> {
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
        let avoided_paths = self.avoid.paths(board, included, self.deadline)?.len();
        // An unwanted word or an unused tile costs about twice one tile's share of the score.
        let weight = 2.0 / self.template.tile_count.max(1) as f64;
        Ok([
            log_distance(totals.word_count.into(), &self.spec.word_count),
            log_distance(totals.score, &self.spec.score),
            weight * f64::from(excluded_words),
            weight * avoided_paths as f64,
            weight * (idle_cells - holes) as f64,
        ])
    }
}

/// How far `value` is from `range`. It is above 0 outside the range, even if the logarithms tie.
fn log_distance(value: u64, range: &RangeInclusive<u64>) -> f64 {
    let nearest = value.max(*range.start()).min(*range.end());
    if nearest == value { 0.0 } else { 1e-9 + (log_scale(nearest) - log_scale(value)).abs() }
}

fn unmet_names(penalties: Penalties) -> String {
    let unmet = CONSTRAINTS.into_iter().zip(penalties).filter(|&(_, penalty)| penalty > 0.0);
    unmet.map(|(name, _)| name).collect::<Vec<_>>().join(" and ")
}
