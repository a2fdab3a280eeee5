//! Word searches: lay each answer where it looks best, then fill the other cells.

use super::answers::{Answers, FREE, HOLE, Layout, Letter};
use super::lines::Lines;
use crate::board::{Cell, Step, Tiles};
use crate::error::quoted;
use crate::make::avoid::no_way_around;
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

/// With a message, a snug grid starts with this share of the answers' letters, as some will cross.
const CROSSED_PERCENT: usize = 92;

/// How a word search is to look.
pub struct Design<'a> {
    /// `None` is a snug grid.
    pub template: Option<&'a Board>,
    /// The ways that answers may run.
    pub steps: &'a [Step],
    /// The letters that the cells of no answer start with, in reading order.
    pub message: Option<&'a str>,
    /// Whether each row is read from its right end.
    pub reads_from_right: bool,
    /// The letters for the other cells. `None` is the answers' own.
    pub filler: Option<&'a str>,
}

/// Hides `answers` in a grid.
pub fn make_word_search(
    answers: &mut Answers,
    design: Design,
    seed: u64,
    deadline: &Deadline,
) -> Result<Layout> {
    hide(answers, design, seed, deadline).map_err(|error| {
        match (error, answers.in_the_way.take()) {
            (Error::Timeout | Error::Generation(_), Some(word)) => {
                Error::Generation(no_way_around(&word))
            }
            (error, _) => error,
        }
    })
}

fn hide(answers: &mut Answers, design: Design, seed: u64, deadline: &Deadline) -> Result<Layout> {
    let mut read = |text: Option<&str>, name| {
        text.map(|text| answers.letters_of(text, name, MAX_SIDE * MAX_SIDE)).transpose()
    };
    let message = read(design.message, "the message")?.unwrap_or_default();
    let filler = read(design.filler, "`filler`")?;
    let pool = filler.unwrap_or_else(|| answers.words.concat());
    let mut random = Random::new(seed);
    let mut failures = 0;
    let mut filler_failures = 0;
    loop {
        let (board, effort) = match design.template {
            Some(template) => (template.clone(), 1 << MAX_DOUBLINGS.min(failures)),
            None if message.is_empty() => (snug_square(answers, MAX_GROWTH.min(failures)), 1),
            None => (tight_grid(answers, message.len(), design.steps, failures), 4),
        };
        let board = board.with_straight(true);
        let layings = LAYINGS * effort * answers.words.len();
        let fixed = answers.read(&board, MAX_SIDE * MAX_SIDE)?;
        let allowed = board.topology().steps().iter().filter(|step| design.steps.contains(step));
        let steps: Vec<_> = allowed.copied().collect();
        let mut maker = Maker {
            answers,
            template: &board,
            message: &message,
            reads_from_right: design.reads_from_right,
            pool: &pool,
            random: &mut random,
            deadline,
        };
        let mut lines = Lines::new(maker.answers, board.topology(), &fixed, &steps, maker.random);
        lines.evenness /= effort as f64;
        maker.refuse_the_impossible(&lines, &fixed, &steps)?;
        if !maker.lay_answers(&mut lines, layings)? {
            failures += 1;
            continue;
        }
        let cause = match maker.write_message(&lines) {
            None if design.template.is_none() && fixed.len() < MAX_SIDE * MAX_SIDE => {
                failures += 1;
                continue;
            }
            None => {
                "the message does not fit in the cells that the answers leave; try a larger shape"
            }
            Some(laid) => match maker.fill(&lines, &laid)? {
                Some(grid) => return Ok((answers.board(&board, &grid), lines.paths)),
                None if message.is_empty() => {
                    "there are too few different letters to fill the grid without a second copy of \
                     an answer; add more words, or `filler`"
                }
                None => "the message or the filler keeps spelling an answer",
            },
        };
        if filler_failures > 5 + MAX_FAILED_CELLS / fixed.len() {
            return Err(Error::Generation(cause.into()));
        }
        filler_failures += 1;
    }
}

fn blank_grid(rows: usize, columns: usize) -> Board {
    let (rows, columns) = (rows.min(MAX_SIDE), columns.min(MAX_SIDE));
    Board::new(Tiles::of_chars(vec!['?'.into(); rows * columns]), (rows, columns))
}

fn longest(answers: &Answers) -> usize {
    answers.words.iter().map(Vec::len).max().unwrap_or(0)
}

fn snug_square(answers: &Answers, growth: usize) -> Board {
    let roomy = (answers.letter_count() * 100 / SNUG_PERCENT).isqrt() + 1;
    let side = longest(answers).max(roomy) + growth;
    blank_grid(side, side)
}

/// A grid that leaves few cells over after a message. It gains one in fifty for each failure.
fn tight_grid(answers: &Answers, message: usize, steps: &[Step], failures: usize) -> Board {
    let letters =
        answers.letter_count() * if can_cross(steps) { CROSSED_PERCENT } else { 100 } / 100;
    let cells = (letters.max(longest(answers)) + message) * (50 + failures.min(200)) / 50;
    let long = longest(answers).max((cells - 1).isqrt() + 1);
    match (steps.iter().any(|step| step.0 == 0), steps.iter().any(|step| step.1 == 0)) {
        (true, _) => blank_grid(cells.div_ceil(long), long),
        (_, true) => blank_grid(long, cells.div_ceil(long)),
        _ => blank_grid(long, long),
    }
}

fn can_cross(steps: &[Step]) -> bool {
    steps.iter().any(|step| step.0 * steps[0].1 != step.1 * steps[0].0)
}

struct Maker<'a> {
    answers: &'a Answers,
    template: &'a Board,
    message: &'a [Letter],
    reads_from_right: bool,
    /// What filler is drawn from.
    pool: &'a [Letter],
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
                let typed = quoted(typed);
                let length = word.len();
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
        let least = letters.div_ceil(if can_cross(steps) { 2 } else { 1 });
        if least > cells {
            let cause = format!("the answers have {letters} letters, too many for {cells} cells");
            return Err(cannot_meet("shape", &cause));
        }
        if least.max(longest(answers)) + self.message.len() > cells {
            let cause = format!(
                "its {} letters and the answers need over {cells} cells",
                self.message.len()
            );
            return Err(cannot_meet("message", &cause));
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

    /// The grid with the message in the first cells that no answer uses, if it fits there.
    fn write_message(&self, lines: &Lines) -> Option<Vec<Letter>> {
        let mut grid = lines.grid.clone();
        let columns = lines.topology.columns as usize;
        let mirrored = |cell| cell / columns * columns + (columns - 1 - cell % columns);
        let cells = (0..grid.len()).map(|at| if self.reads_from_right { mirrored(at) } else { at });
        let mut unused = cells.filter(|&cell| lines.grid[cell] != HOLE && !lines.is_used(cell));
        for &letter in self.message {
            grid[unused.next().filter(|&cell| [FREE, letter].contains(&lines.grid[cell]))?] =
                letter;
        }
        Some(grid)
    }

    /// Fills the free cells of `laid`, and draws again where that makes a flaw.
    fn fill(&mut self, lines: &Lines, laid: &[Letter]) -> Result<Option<Vec<Letter>>> {
        let pool = self.pool;
        let mut grid = laid.to_vec();
        let letters = pool.iter().chain(self.answers.words.iter().flatten());
        let mut uses = vec![Vec::new(); letters.max().map_or(0, |&last| last as usize + 1)];
        for word in &self.answers.words {
            (0..).zip(word).for_each(|(at, &letter)| uses[letter as usize].push((&word[..], at)));
        }
        let mut cells: Vec<_> = (0..grid.len() as Cell).collect();
        for _ in 0..FILLER_ROUNDS {
            cells.retain(|&cell| laid[cell as usize] == FREE);
            cells.iter().for_each(|&cell| grid[cell as usize] = FREE);
            self.random.shuffle(&mut cells);
            for &cell in &cells {
                // Without this look ahead, short answers come back as fast as they are mended.
                for _ in 0..16 {
                    let letter = self.random.pick(pool);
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
            } else if cells.iter().all(|&cell| laid[cell as usize] != FREE) {
                break;
            }
        }
        Ok(None)
    }

    fn flaws(&self, grid: &[Letter], lines: &Lines) -> Result<Vec<Cell>> {
        self.deadline.poll(16 * grid.len())?;
        self.answers.flaws(self.answers.board(self.template, grid), &lines.paths, self.deadline)
    }
}
