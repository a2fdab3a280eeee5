//! Boards to order: lay the words that must be there, then anneal the other tiles until nothing
//! is amiss. The first board that will do is taken, so seeds give boards as varied as they can be.

use std::ops::RangeInclusive;

use super::canvas::Canvas;
use super::placement::Placement;
use super::random::ln;
use super::{Random, palette};
use crate::board::{BoardBuilder, Tile};
use crate::dictionary::Builder;
use crate::error::quoted;
use crate::solve::Workspace;
use crate::{Board, Deadline, Dictionary, Error, Game, Result, Rules, letters};

/// What a puzzle must be like.
#[derive(Clone, Debug)]
pub struct PuzzleSpec {
    /// How many words it has.
    pub word_count: RangeInclusive<u64>,
    /// What they earn in all.
    pub score: RangeInclusive<u64>,
    /// Words that it has, in the dictionary or not.
    pub include: Vec<String>,
    /// Words that cannot be traced on it, in the dictionary or not.
    pub exclude: Vec<String>,
    /// Whether some word goes through every tile.
    pub every_tile_used: bool,
}

/// The constraints that a board may miss, as [`Inspector::misses`] orders them.
const CONSTRAINTS: [&str; 4] = ["word_count", "score", "exclude", "every_tile_used"];

/// How far a board is from meeting each of [`CONSTRAINTS`]; 0 where it does.
type Misses = [f64; 4];

/// Steps of annealing per free cell, before the included words are laid afresh.
const FIRST_STEPS_PER_CELL: usize = 25;
const MOST_STEPS_PER_CELL: usize = 2000;

/// Measures boards against an order.
struct Inspector<'a> {
    order: &'a PuzzleSpec,
    game: Game,
    /// The excluded words, of any length.
    excluded: Game,
    holes: usize,
}

impl PuzzleSpec {
    /// Fills the blanks of `template` to meet the order. Gives the board, and the game with any
    /// included words that its dictionary lacked.
    pub fn fill(
        &self,
        template: &Board,
        game: &Game,
        seed: u64,
        deadline: &Deadline,
    ) -> Result<(Board, Game)> {
        let mut closest = None;
        match self.search(template, game, seed, &mut closest, deadline) {
            Err(Error::Timeout) => {
                let unmet = closest.map_or_else(|| self.constraints(), unmet);
                Err(Error::Generation(format!("no board met {unmet} within the timeout")))
            }
            outcome => outcome,
        }
    }

    fn search(
        &self,
        template: &Board,
        game: &Game,
        seed: u64,
        closest: &mut Option<Misses>,
        deadline: &Deadline,
    ) -> Result<(Board, Game)> {
        game.rules().check(template)?;
        let folding = game.folding();
        let include = self.include.iter().map(|word| folding.language.fold(letters::trim(word)));
        let mut include: Vec<_> = include.filter(|word| !word.is_empty()).collect();
        include.sort();
        include.dedup();
        let placement = Placement::new(template, &include, folding)?;
        let inspector = Inspector::new(self, template, game, deadline)?;
        inspector.refuse_contradictions(&include, template, deadline)?;
        let weights = palette::weights(&inspector.game, template, deadline)?;

        let (mut random, mut steps_per_cell) = (Random::new(seed), FIRST_STEPS_PER_CELL);
        loop {
            let fixed = placement.lay(&mut random, deadline)?;
            let mut canvas = Canvas::new(template, &fixed, &weights)?;
            canvas.scatter(&mut random, deadline)?;
            let steps = steps_per_cell * canvas.free_cells();
            let misses = Workspace::with(|workspace| {
                inspector.anneal(&mut canvas, steps, &mut random, closest, workspace, deadline)
            })?;
            if total(misses) == 0.0 {
                return Ok((canvas.to_board(), inspector.game));
            }
            if steps == 0 && fixed.is_empty() {
                let unmet = unmet(misses);
                return Err(Error::Generation(format!(
                    "{unmet} cannot be met: the shape has no \"?\" to fill"
                )));
            }
            steps_per_cell = MOST_STEPS_PER_CELL.min(steps_per_cell + steps_per_cell / 2);
        }
    }

    /// All that the order asks for, for when time ran out before any board was looked at.
    fn constraints(&self) -> String {
        if !self.include.is_empty() {
            return "include".into();
        }
        let is_bound = |range: &RangeInclusive<u64>| *range != (0..=u64::MAX);
        let asked = [
            is_bound(&self.word_count),
            is_bound(&self.score),
            !self.exclude.is_empty(),
            self.every_tile_used,
        ];
        if asked.contains(&true) { unmet(asked.map(f64::from)) } else { "the shape".into() }
    }
}

impl<'a> Inspector<'a> {
    fn new(
        order: &'a PuzzleSpec,
        template: &Board,
        game: &Game,
        deadline: &Deadline,
    ) -> Result<Self> {
        let (dictionary, folding) = (game.dictionary(), game.folding());
        let mut game = game.clone();
        let mut missing =
            order.include.iter().filter(|word| dictionary.find(word).is_none()).peekable();
        if missing.peek().is_some() {
            let mut builder = Builder::new(folding.language);
            builder.add_from(dictionary, |_| true, deadline)?;
            missing.try_for_each(|word| builder.add(word))?;
            game = game.with_dictionary(builder.finish(deadline)?);
        }
        let mut builder = Builder::new(folding.language);
        for word in &order.exclude {
            deadline.poll(word.len() + 1)?;
            builder.add(word)?;
        }
        // Rules without letter values would refuse a template's bonuses.
        let values = (!template.bonuses().is_empty()).then_some(&[][..]);
        let any_length = Rules::new(1, [0; _], values, folding.q_is_qu);
        let excluded = Game::new(builder.finish(deadline)?, any_length, false);
        let holes = template.tiles().filter(|&tile| tile == Tile::Hole).count();
        Ok(Self { order, game, excluded, holes })
    }

    /// Refuses at once some orders that no amount of searching would meet.
    fn refuse_contradictions(
        &self,
        include: &[String],
        template: &Board,
        deadline: &Deadline,
    ) -> Result<()> {
        let refuse = |cause: String| Err(Error::Generation(cause));
        let (counts, min_length) = (&self.order.word_count, self.game.rules().min_length());
        let dictionary: &Dictionary = self.game.dictionary();
        if *counts.start() > dictionary.len() as u64 {
            return refuse(format!(
                "word_count cannot be met: the dictionary has {} words",
                dictionary.len()
            ));
        }
        if *counts.end() < include.len() as u64 {
            return refuse(format!(
                "word_count cannot be met: include has {} words",
                include.len()
            ));
        }
        // A long tile of the template could keep a word's letters from being traced one by one.
        let is_long = |tile| matches!(tile, Tile::Text(_));
        let has_long_tiles = template.tiles().any(is_long);
        for word in include {
            if letters::count(word) < min_length {
                return refuse(format!(
                    "include cannot be met: {} has under {min_length} letters",
                    quoted(word)
                ));
            }
            let mut row = BoardBuilder::default();
            palette::tiles_for(word, self.game.folding())
                .into_iter()
                .flatten()
                .try_for_each(|tile| row.push(tile))?;
            row.end_row()?;
            let within = self.excluded.clone().solve(row.finish(None)?.into(), deadline)?;
            if let Some(part) = within.totals().longest.filter(|_| !has_long_tiles) {
                let (part, word) =
                    (quoted(&self.excluded.dictionary().spelling(part)), quoted(word));
                return refuse(format!(
                    "include and exclude cannot both be met: {part} can be traced within {word}"
                ));
            }
        }
        Ok(())
    }

    fn misses(
        &self,
        board: &Board,
        workspace: &mut Workspace,
        deadline: &Deadline,
    ) -> Result<Misses> {
        deadline.poll(64)?;
        let (totals, idle) = if self.order.every_tile_used {
            self.game.totals_and_idle_cells(board, workspace, deadline)?
        } else {
            (self.game.totals(board, workspace, deadline)?, self.holes)
        };
        let excluded = match self.excluded.dictionary().len() {
            0 => 0,
            _ => self.excluded.totals(board, workspace, deadline)?.word_count,
        };
        // A fault weighs about as much as one tile's share of the score, twice over.
        let fault = 2.0 / (board.topology().size() - self.holes).max(1) as f64;
        Ok([
            distance(totals.word_count.into(), &self.order.word_count),
            distance(totals.score, &self.order.score),
            fault * f64::from(excluded),
            fault * (idle - self.holes) as f64,
        ])
    }

    /// Changes the canvas until it misses nothing or the steps run out, and gives what it misses.
    fn anneal(
        &self,
        canvas: &mut Canvas,
        steps: usize,
        random: &mut Random,
        closest: &mut Option<Misses>,
        workspace: &mut Workspace,
        deadline: &Deadline,
    ) -> Result<Misses> {
        let mut current = self.misses(canvas.board(), workspace, deadline)?;
        for step in 0.. {
            if closest.is_none_or(|closest| total(current) < total(closest)) {
                *closest = Some(current);
            }
            if total(current) == 0.0 || step == steps {
                break;
            }
            let change = canvas.change(random);
            let next = self.misses(canvas.board(), workspace, deadline)?;
            if total(next) == 0.0
                || random.accepts(total(next) - total(current), canvas.temperature(step, steps))
            {
                current = next;
            } else {
                canvas.undo(change);
            }
        }
        Ok(current)
    }
}

/// How far `value` is from `range`, as a ratio's logarithm. Above 0 for any value outside it.
fn distance(value: u64, range: &RangeInclusive<u64>) -> f64 {
    let nearest = value.max(*range.start()).min(*range.end());
    if nearest == value {
        0.0
    } else {
        1e-9 + (ln(nearest as f64 + 1.0) - ln(value as f64 + 1.0)).abs()
    }
}

fn total(misses: Misses) -> f64 {
    misses.iter().sum()
}

fn unmet(misses: Misses) -> String {
    let missed = CONSTRAINTS.into_iter().zip(misses).filter(|&(_, miss)| miss > 0.0);
    missed.map(|(name, _)| name).collect::<Vec<_>>().join(" and ")
}
