//! Measuring how far a board is from meeting a spec.

use std::ops::RangeInclusive;

use super::candidate::Candidate;
use super::placement::Paths;
use super::{BoardSpec, log_scale, palette};
use crate::board::{Cell, Tile};
use crate::dictionary::Builder;
use crate::error::quoted;
use crate::make::avoid::{Avoid, no_way_around};
use crate::make::{Random, Template, cannot_meet};
use crate::solve::Workspace;
use crate::{Board, Deadline, Dictionary, Error, Game, Result, letters};

/// The constraints that annealing works on. Included words are placed before it starts.
const CONSTRAINTS: [&str; 5] = ["word_count", "score", "exclude", "avoid", "every_tile_used"];

/// How far a board is from meeting a spec.
pub(super) struct Miss {
    /// For each of [`CONSTRAINTS`]; 0 for one that it meets.
    penalties: [f64; CONSTRAINTS.len()],
    /// An avoided word that it spells.
    avoided: Option<String>,
}

impl Miss {
    pub fn cost(&self) -> f64 {
        self.penalties.iter().sum()
    }

    /// The error for an order whose closest board this is. `why` says what ended the search.
    pub fn error(&self, why: &str) -> Error {
        let unmet = CONSTRAINTS.into_iter().zip(self.penalties);
        let unmet = unmet.filter(|&(name, penalty)| penalty > 0.0 && name != "avoid");
        let names = Vec::from_iter(unmet.map(|(name, _)| format!("`{name}`"))).join(" and ");
        let mut causes = Vec::new();
        causes.extend((!names.is_empty()).then(|| format!("no board met {names} {why}")));
        causes.extend(self.avoided.as_deref().map(no_way_around));
        Error::Generation(causes.join("; "))
    }
}

const REDRAWING_ROUNDS: usize = 100;

/// Measures boards against a spec.
pub(super) struct Checker<'a> {
    spec: &'a BoardSpec,
    template: &'a Template,
    /// The caller's game, with its dictionary edited if the included words need that.
    pub game: Game,
    included: Dictionary,
    excluded: Avoid,
    avoid: Avoid,
    deadline: &'a Deadline<'a>,
}

impl<'a> Checker<'a> {
    pub fn new(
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
    pub fn edit_dictionary(&mut self) -> Result<()> {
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
    pub fn knows_avoided_word_on(&self, board: &Board) -> Result<bool> {
        let words = self.avoid.words(board, self.deadline)?;
        Ok(words.iter().any(|word| self.game.dictionary().find(word).is_some()))
    }

    /// Fails at once for some constraints that no board can meet.
    pub fn refuse_contradictions(&self, include: &[String]) -> Result<()> {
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
    pub fn redraw_unwanted(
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
    pub fn miss(&self, board: &Board, included: &Paths) -> Result<Miss> {
        let totals_in =
            |game: &Game| Workspace::with(|room| game.totals(board, room, self.deadline));
        let (totals, idle_tiles) = if self.spec.every_tile_used {
            let (totals, idle_cells) = self.game.totals_and_idle_cells(board, self.deadline)?;
            (totals, idle_cells - board.tiles().filter(|&tile| tile == Tile::Hole).count())
        } else {
            (totals_in(&self.game)?, 0)
        };
        let excluded_words = match self.excluded.list().len() {
            0 => 0,
            _ => totals_in(self.excluded.game())?.word_count,
        };
        let avoided = self.avoid.sightings(board, included, self.deadline)?;
        // An unwanted word or an unused tile costs about twice one tile's share of the score.
        let weight = 2.0 / self.template.tile_count.max(1) as f64;
        let penalties = [
            log_distance(totals.word_count.into(), &self.spec.word_count),
            log_distance(totals.score, &self.spec.score),
            weight * f64::from(excluded_words),
            weight * avoided.paths.len() as f64,
            weight * idle_tiles as f64,
        ];
        Ok(Miss { penalties, avoided: avoided.word })
    }
}

/// How far `value` is from `range`. It is above 0 outside the range, even if the logarithms tie.
fn log_distance(value: u64, range: &RangeInclusive<u64>) -> f64 {
    let nearest = value.max(*range.start()).min(*range.end());
    if nearest == value { 0.0 } else { 1e-9 + (log_scale(nearest) - log_scale(value)).abs() }
}
