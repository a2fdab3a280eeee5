//! The answers of a word search on their grid, and the choice of a line for the next one.

use super::answers::{Answers, FREE, Letter};
use crate::board::{Cell, Step, Topology};
use crate::make::Random;
use crate::{Deadline, Result};

// What makes one line better than another. At first, chance adds up to 1.
/// For crossing another answer, and for each further crossing.
const FIRST_CROSSING: f64 = 2.0;
const FURTHER_CROSSING: f64 = 0.6;
/// Against each answer that already runs in this direction.
const SAME_DIRECTION: f64 = 2.5;
/// Against surroundings that are as full as the whole grid will be.
const CROWDING: f64 = 4.0;
/// Against each cell next to an answer that runs alongside.
const ALONGSIDE: f64 = 0.3;
/// Against each cell shared with an answer on the same line, which would hide one in the other.
const OVERLAP: f64 = 1e3;
/// For a line on which the template spells the whole answer, which can then be nowhere else.
const GIVEN: f64 = 1e12;

/// Where no line is open: against each letter of the answers that would have to make room.
const LIFTED_LETTER: f64 = 5.0;

/// A large grid has more open lines than are worth comparing.
const ENOUGH_LINES: usize = 3000;

/// Answers laid in straight lines.
pub(super) struct Lines<'a> {
    pub topology: Topology,
    /// The template, with the answers laid so far.
    pub grid: Vec<Letter>,
    /// By answer; empty for one that is not laid.
    pub paths: Vec<Vec<Cell>>,
    words: &'a [Vec<Letter>],
    fixed: &'a [Letter],
    steps: &'a [Step],
    /// Every cell, in random order.
    starts: Vec<Cell>,
    /// By answer, its place in `steps`.
    directions: Vec<usize>,
    /// By place in `steps`, how many answers run that way.
    uses: Vec<i32>,
    /// By cell, how many answers go through it along each [`axis`].
    through: Vec<[i32; 4]>,
    /// By cell, how many laid letters are within `reach`, and how many its share would be.
    crowd: Vec<i32>,
    share: Vec<f64>,
    reach: u32,
    /// By cell, the answers that go through it.
    owners: Vec<Vec<usize>>,
    /// By answer, how often it had to make room. It gets dearer each time, which breaks cycles.
    liftings: Vec<usize>,
    /// By answer, the most that chance adds to a line's merit.
    chance: Vec<f64>,
    /// How much an even spread counts, from 1 down to 0 on a grid that is hard to pack.
    pub evenness: f64,
}

/// A number below 4 that a step shares only with its opposite.
fn axis((down, right): Step) -> usize {
    (3 * down + right).unsigned_abs() as usize - 1
}

impl<'a> Lines<'a> {
    pub fn new(
        answers: &'a Answers,
        topology: Topology,
        fixed: &'a [Letter],
        steps: &'a [Step],
        random: &mut Random,
    ) -> Self {
        let (size, count) = (topology.size(), answers.words.len());
        let mut starts: Vec<_> = (0..size as Cell).collect();
        random.shuffle(&mut starts);
        let mut lines = Self {
            topology,
            grid: fixed.to_vec(),
            paths: vec![Vec::new(); count],
            words: &answers.words,
            fixed,
            steps,
            starts,
            directions: vec![0; count],
            uses: vec![0; steps.len()],
            through: vec![[0; 4]; size],
            crowd: vec![0; size],
            share: Vec::new(),
            reach: ((size / count.max(1)).isqrt() as u32 * 2 / 3).clamp(2, 12),
            owners: vec![Vec::new(); size],
            liftings: vec![0; count],
            chance: vec![1.0; count],
            evenness: 1.0,
        };
        let density = answers.letter_count() as f64 / size as f64;
        let share = |cell| density * lines.around(cell).count() as f64;
        lines.share = (0..size as Cell).map(share).collect();
        lines
    }

    /// The cells within `reach` of `cell`.
    fn around(&self, cell: Cell) -> impl Iterator<Item = usize> + use<> {
        let (Topology { rows, columns, .. }, reach) = (self.topology, self.reach);
        let near = move |at: u32, size: u32| at.saturating_sub(reach)..size.min(at + reach + 1);
        let (row, column) = self.topology.position(cell);
        near(row, rows)
            .flat_map(move |r| near(column, columns).map(move |c| (r * columns + c) as usize))
    }

    /// Whether an answer goes through `cell`.
    pub fn is_used(&self, cell: usize) -> bool {
        !self.owners[cell].is_empty()
    }

    /// Whether `grid` spells `word` in any direction, with its letter number `at` on `cell`.
    pub fn reads(&self, grid: &[Letter], word: &[Letter], at: usize, cell: Cell) -> bool {
        let mut lines =
            self.topology.steps().iter().map(|&s| self.topology.line((cell, at), s, word.len()));
        lines.any(|line| line.is_some_and(|line| line.map(|cell| &grid[cell]).eq(word)))
    }

    fn suits_template(&self, line: impl Iterator<Item = usize>, word: &[Letter]) -> bool {
        line.zip(word).all(|(cell, &letter)| [FREE, letter].contains(&self.fixed[cell]))
    }

    /// Whether `word` would fit if it were the only answer.
    pub fn has_room_for(&self, word: &[Letter], deadline: &Deadline) -> Result<bool> {
        for &start in &self.starts {
            deadline.poll(32)?;
            let mut lines =
                self.steps.iter().filter_map(|&s| self.topology.line((start, 0), s, word.len()));
            if lines.any(|line| self.suits_template(line, word)) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Lays `answer` on its best line. Returns the answers that had to make room.
    pub fn lay(
        &mut self,
        answer: usize,
        random: &mut Random,
        deadline: &Deadline,
    ) -> Result<Vec<usize>> {
        let word = &self.words[answer][..];
        let (mut best, mut open_lines) = (((false, f64::MIN), 0, 0), 0);
        // A line on which the template spells the word is the only right one, and must be met.
        let mut fixed = (0..).zip(self.fixed).filter(|&(_, &letter)| letter == word[0]);
        deadline.poll(self.fixed.len())?;
        let enough = if fixed.any(|(cell, _)| self.reads(self.fixed, word, 0, cell)) {
            usize::MAX
        } else {
            ENOUGH_LINES
        };
        let (late, early) = self.starts.split_at(random.below(self.starts.len()));
        for &start in early.iter().chain(late) {
            deadline.poll(8 * word.len())?;
            for (direction, &step) in self.steps.iter().enumerate() {
                let Some(line) = self.topology.line((start, 0), step, word.len()) else { continue };
                let mut cells = line.clone().zip(word);
                let is_open = cells.all(|(cell, &own)| [FREE, own].contains(&self.grid[cell]));
                if is_open || (open_lines == 0 && self.suits_template(line.clone(), word)) {
                    open_lines += usize::from(is_open);
                    let cost = if is_open { 0.0 } else { self.cost_of_room(line.clone(), word) };
                    let luck = self.chance[answer] * random.fraction();
                    let merit = (is_open, self.merit(line, word, direction) - cost + luck);
                    if merit > best.0 {
                        best = (merit, start, direction);
                    }
                }
            }
            if open_lines >= enough {
                break;
            }
        }
        let (_, start, direction) = best;
        let line = self.topology.line((start, 0), self.steps[direction], word.len());
        let path: Vec<_> = line.into_iter().flatten().map(|cell| cell as Cell).collect();
        let mut lifted = Vec::new();
        for (&cell, &letter) in path.iter().zip(word) {
            if ![FREE, letter].contains(&self.grid[cell as usize]) {
                lifted.extend(self.clear(cell));
            }
        }
        (self.paths[answer], self.directions[answer]) = (path, direction);
        self.count(answer, 1);
        Ok(lifted)
    }

    fn merit(&self, line: impl Iterator<Item = usize>, word: &[Letter], direction: usize) -> f64 {
        let step = self.steps[direction];
        let aside = if step.0 == 0 { self.topology.columns as usize } else { 1 };
        let (mut crossings, mut given, mut crowding, mut cost) = (0, 0, 0.0, 0.0);
        for (cell, &letter) in line.zip(word) {
            let runs_along =
                |cell| self.through.get(cell).is_some_and(|n: &[_; 4]| n[axis(step)] > 0);
            crowding += f64::from(self.crowd[cell]) / self.share[cell];
            given += usize::from(self.fixed[cell] == letter);
            if self.grid[cell] == letter && runs_along(cell) {
                cost += OVERLAP;
            } else if self.grid[cell] == letter {
                crossings += 1;
            } else if runs_along(cell + aside) || runs_along(cell.wrapping_sub(aside)) {
                cost += self.evenness * ALONGSIDE;
            }
        }
        let reward = match crossings {
            _ if given == word.len() => GIVEN,
            0 => 0.0,
            _ => FIRST_CROSSING + FURTHER_CROSSING * f64::from(crossings - 1),
        };
        let lead = self.uses[direction] - self.uses.iter().min().unwrap_or(&0);
        let sameness = (SAME_DIRECTION * f64::from(lead)).min(OVERLAP / 2.0);
        reward - cost - self.evenness * (sameness + CROWDING * crowding / word.len() as f64)
    }

    /// What it costs to lift the answers that keep `word` off `line`.
    fn cost_of_room(&self, line: impl Iterator<Item = usize>, word: &[Letter]) -> f64 {
        let (mut letters, mut counted): (usize, &[usize]) = (0, &[]);
        for (cell, _) in line.zip(word).filter(|&(cell, &own)| self.grid[cell] != own) {
            let owners = &self.owners[cell][..];
            // Two lines meet in one cell or one run, so the last clash shows what is counted.
            let new = owners.iter().filter(|answer| !counted.contains(answer));
            letters += new.map(|&n| self.words[n].len() + self.liftings[n]).sum::<usize>();
            counted = owners;
        }
        LIFTED_LETTER * letters as f64
    }

    /// As [`Self::clear`], for a cell of a flaw. The best lines for these answers would make that
    /// flaw again, so chance gets more say in their next ones.
    pub fn clear_flaw(&mut self, cell: Cell) -> Vec<usize> {
        let lifted = self.clear(cell);
        lifted.iter().for_each(|&answer| self.chance[answer] += 4.0);
        lifted
    }

    /// Lifts the answers that go through `cell`, and returns them.
    fn clear(&mut self, cell: Cell) -> Vec<usize> {
        let lifted = self.owners[cell as usize].clone();
        for &answer in &lifted {
            self.liftings[answer] += 1;
            self.count(answer, -1);
            self.paths[answer].clear();
        }
        lifted
    }

    /// Brings the grid and the counts up to date as `answer` comes (1) or goes (-1).
    fn count(&mut self, answer: usize, change: i32) {
        let direction = self.directions[answer];
        self.uses[direction] += change;
        for (&cell, &letter) in self.paths[answer].iter().zip(&self.words[answer]) {
            self.around(cell).for_each(|near| self.crowd[near] += change);
            let cell = cell as usize;
            let owners = &mut self.owners[cell];
            owners.retain(|&owner| owner != answer);
            owners.extend((change > 0).then_some(answer));
            self.through[cell][axis(self.steps[direction])] += change;
            self.grid[cell] = if owners.is_empty() { self.fixed[cell] } else { letter };
        }
    }
}
