//! Word searches: lay each answer where it looks best, then fill the other cells.

use super::answers::{Answers, FREE, HOLE, Layout, Letter};
use super::lines::Lines;
use crate::board::{Cell, Step, Tiles};
use crate::error::quoted;
use crate::make::{Random, cannot_meet};
use crate::{Board, Deadline, Error, Result};

const MAX_SIDE: usize = 200;

/// The share of a snug square that the answers' letters would take if none crossed.
const SNUG_PERCENT: usize = 65;

/// A snug square grows by one after each failed attempt, up to this much.
const MAX_GROWTH: usize = 12;

/// The first attempt may lay each answer this often on average. If it fails, a snug square grows.
/// A given shape cannot, so each new attempt runs twice as long and cares half as much for looks.
const LAYINGS: usize = 3;
const MAX_DOUBLINGS: usize = 7;

/// How often one attempt draws the flawed filler again.
const FILLER_ROUNDS: usize = 100;

/// The maker gives up once the grids that it could not fill add up to so many cells, and five grids
/// more. Small grids are quick, so they get more attempts.
const MAX_FAILED_CELLS: usize = 5000;

/// Hides `answers` in `template`, or in a snug square, each along one of `steps`.
pub fn make_word_search(
    answers: &mut Answers,
    template: Option<&Board>,
    steps: &[Step],
    seed: u64,
    deadline: &Deadline,
) -> Result<Layout> {
    let (mut random, mut filler_failures) = (Random::new(seed), 0);
    let mut failures = 0;
    loop {
        let growth = MAX_GROWTH.min(failures);
        let effort = if template.is_some() { 1 << MAX_DOUBLINGS.min(failures) } else { 1 };
        let layings = LAYINGS * effort * answers.words.len();
        let board = template.map_or_else(|| snug_square(answers, growth), Board::clone);
        let board = board.with_straight(true);
        let fixed = answers.read(&board, MAX_SIDE * MAX_SIDE)?;
        let allowed = board.topology().steps().iter().filter(|step| steps.contains(step));
        let steps: Vec<_> = allowed.copied().collect();
        let mut maker = Maker { answers, template: &board, random: &mut random, deadline };
        let mut lines = Lines::new(maker.answers, board.topology(), &fixed, &steps, maker.random);
        lines.evenness /= effort as f64;
        maker.refuse_the_impossible(&lines, &fixed, &steps)?;
        if !maker.lay_answers(&mut lines, layings)? {
            failures += 1;
        } else if let Some(grid) = maker.fill(&lines)? {
            return Ok((answers.board(&board, &grid), lines.paths));
        } else if filler_failures > 5 + MAX_FAILED_CELLS / fixed.len() {
            return Err(Error::Generation(
                "the answers have too few different letters to fill the grid without a second \
                 copy of one, or an avoided word; add more words"
                    .into(),
            ));
        } else {
            filler_failures += 1;
        }
    }
}

fn snug_square(answers: &Answers, growth: usize) -> Board {
    let longest = answers.words.iter().map(Vec::len).max().unwrap_or(0);
    let roomy = (answers.letter_count() * 100 / SNUG_PERCENT).isqrt() + 1;
    let side = MAX_SIDE.min(longest.max(roomy) + growth);
    Board::new(Tiles::of_chars(vec!['?'.into(); side * side]), (side, side))
}

struct Maker<'a> {
    answers: &'a Answers,
    template: &'a Board,
    random: &'a mut Random,
    deadline: &'a Deadline<'a>,
}

impl Maker<'_> {
    fn refuse_the_impossible(&self, lines: &Lines, fixed: &[Letter], steps: &[Step]) -> Result<()> {
        let answers = self.answers;
        if steps.is_empty() {
            return Err(cannot_meet("directions", "the shape has no diagonals"));
        }
        for (word, typed) in answers.words.iter().zip(&answers.typed) {
            if !lines.has_room_for(word, self.deadline)? {
                let (typed, length) = (quoted(typed), word.len());
                let (rows, columns) = (lines.topology.rows, lines.topology.columns);
                return Err(Error::Generation(format!(
                    "{typed} has {length} letters, and fits nowhere on the {rows}x{columns} grid \
                     in the allowed directions"
                )));
            }
        }
        let whole = answers.words.iter().zip(&answers.is_part).filter(|(_, is_part)| !**is_part);
        let letters: usize = whole.map(|(word, _)| word.len()).sum();
        let cells = fixed.iter().filter(|&&letter| letter != HOLE).count();
        let can_cross = steps.iter().any(|step| step.0 * steps[0].1 != step.1 * steps[0].0);
        if letters > cells * if can_cross { 2 } else { 1 } {
            let cause = format!("the answers have {letters} letters, too many for {cells} cells");
            return Err(cannot_meet("shape", &cause));
        }
        Ok(())
    }

    /// Lays every answer, the longest first, so that together they make no flaw.
    fn lay_answers(&mut self, lines: &mut Lines, layings: usize) -> Result<bool> {
        let words = &self.answers.words;
        let mut waiting: Vec<_> = (0..words.len()).collect();
        self.random.shuffle(&mut waiting);
        for _ in 0..layings {
            waiting.sort_by_key(|&answer| words[answer].len());
            if let Some(answer) = waiting.pop() {
                waiting.extend(lines.lay(answer, self.random, self.deadline)?);
            }
            if !waiting.is_empty() {
                continue;
            }
            let flaws = self.flaws(&lines.grid, lines)?;
            if flaws.is_empty() {
                return Ok(true);
            }
            // One moved answer mends a flaw, and a flaw has several cells.
            for _ in 0..flaws.len().div_ceil(3) {
                waiting.extend(lines.clear_flaw(self.random.pick(&flaws)));
            }
        }
        Ok(false)
    }

    /// Fills the free cells from the answers' letters, and draws again where that makes a flaw.
    fn fill(&mut self, lines: &Lines) -> Result<Option<Vec<Letter>>> {
        let (pool, mut grid) = (self.answers.words.concat(), lines.grid.clone());
        let mut uses = vec![Vec::new(); pool.iter().max().map_or(0, |&last| last as usize + 1)];
        for word in &self.answers.words {
            (0..).zip(word).for_each(|(at, &letter)| uses[letter as usize].push((&word[..], at)));
        }
        let mut cells: Vec<_> = (0..grid.len() as Cell).collect();
        for _ in 0..FILLER_ROUNDS {
            cells.retain(|&cell| lines.grid[cell as usize] == FREE);
            cells.iter().for_each(|&cell| grid[cell as usize] = FREE);
            self.random.shuffle(&mut cells);
            for &cell in &cells {
                // Without this look ahead, short answers come back as fast as they are mended.
                for _ in 0..16 {
                    let letter = self.random.pick(&pool);
                    grid[cell as usize] = letter;
                    let uses = &uses[letter as usize];
                    self.deadline.poll(16 * uses.len())?;
                    if !uses.iter().any(|&(word, at)| lines.reads(&grid, word, at, cell)) {
                        break;
                    }
                }
            }
            cells = self.flaws(&grid, lines)?;
            if cells.is_empty() {
                return Ok(Some(grid));
            }
        }
        Ok(None)
    }

    fn flaws(&self, grid: &[Letter], lines: &Lines) -> Result<Vec<Cell>> {
        self.deadline.poll(16 * grid.len())?;
        self.answers.flaws(self.answers.board(self.template, grid), &lines.paths, self.deadline)
    }
}
