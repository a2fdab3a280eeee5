//! Strands: lay the spangram across the grid, then pack the other answers into what is left.
//!
//! More tiles never mend a flaw, so each answer is tested as it is laid. Where none fits, some
//! neighbours are lifted again.

use arrayvec::ArrayVec;

use super::answers::{Answers, FREE, HOLE, Layout, Letter};
use crate::board::{Cell, Topology};
use crate::error::quoted;
use crate::make::{Random, cannot_meet};
use crate::{Board, Deadline, Error, Result};

const MAX_CELLS: usize = 400;
const MIN_LETTERS: usize = 4;

/// The random walks that are tried from one cell before its neighbours are lifted.
const WALKS: usize = 30;

/// An attempt may lay each answer this often on average, before the spangram moves.
const LAYINGS: usize = 30;

/// The first answer.
const SPANGRAM: usize = 0;

/// Covers `template` with `answers`, of which the first is the spangram.
pub fn make_strands(
    answers: &mut Answers,
    template: &Board,
    seed: u64,
    deadline: &Deadline,
) -> Result<Layout> {
    let fixed = answers.read(template, MAX_CELLS)?;
    let topology = template.topology();
    if topology.straight {
        return Err(Error::Invalid("the shape of a Strands puzzle cannot be straight".into()));
    }
    let mut maker = Maker {
        answers,
        template,
        topology,
        grid: Vec::new(),
        paths: Vec::new(),
        links: Vec::new(),
        fixed,
        random: Random::new(seed),
        deadline,
    };
    maker.reset();
    maker.refuse_the_impossible()?;
    let spans = maker.spans()?;
    while !maker.attempt(&spans)? {
        maker.reset();
    }
    Ok((maker.answers.board(template, &maker.grid), maker.paths))
}

/// Two opposite sides: the first and the last of the rows, or of the columns, that have tiles.
#[derive(Clone, Copy)]
struct Span {
    is_down: bool,
    first: u32,
    last: u32,
}

impl Span {
    fn place(self, topology: Topology, cell: Cell) -> u32 {
        let (row, column) = topology.position(cell);
        if self.is_down { row } else { column }
    }

    /// The fewest more steps with which `path`, once it has gone on to `next`, touches both sides.
    fn steps_needed(self, topology: Topology, path: &[Cell], next: Cell) -> usize {
        let touches = |side| path.iter().any(|&cell| self.place(topology, cell) == side);
        let at = self.place(topology, next);
        let (back, on) = (at - self.first, self.last - at);
        (match (touches(self.first), touches(self.last)) {
            (true, true) => 0,
            (true, false) => on,
            (false, true) => back,
            (false, false) => back.min(on) + back + on,
        }) as usize
    }
}

struct Maker<'a> {
    answers: &'a Answers,
    template: &'a Board,
    topology: Topology,
    fixed: Vec<Letter>,
    /// The answers laid so far. A fixed letter is free until an answer covers it.
    grid: Vec<Letter>,
    /// By answer; empty for one that is not laid.
    paths: Vec<Vec<Cell>>,
    /// By cell, the next cell of its answer.
    links: Vec<Option<Cell>>,
    random: Random,
    deadline: &'a Deadline<'a>,
}

impl Maker<'_> {
    fn reset(&mut self) {
        self.grid = self.fixed.iter().map(|&held| if held == HOLE { HOLE } else { FREE }).collect();
        self.paths = vec![Vec::new(); self.answers.words.len()];
        self.links = vec![None; self.fixed.len()];
    }

    fn refuse_the_impossible(&self) -> Result<()> {
        let answers = self.answers;
        if let Some(short) = answers.words.iter().position(|word| word.len() < MIN_LETTERS) {
            let short = quoted(&answers.typed[short]);
            return Err(Error::Generation(format!("{short} has under {MIN_LETTERS} letters")));
        }
        let (letters, cells) = (answers.letter_count(), self.free_cells().count());
        if letters != cells {
            let (gap, way) =
                (letters.abs_diff(cells), if letters < cells { "few" } else { "many" });
            return Err(Error::Generation(format!(
                "the different answers have {letters} letters, {gap} too {way} for {cells} cells"
            )));
        }
        let pool = answers.words.concat();
        let count = |list: &[Letter], letter| list.iter().filter(|&&held| held == letter).count();
        if self.fixed.iter().any(|&l| l < FREE && count(&self.fixed, l) > count(&pool, l)) {
            return Err(cannot_meet("shape", "it has a letter more often than the answers do"));
        }
        if !self.regions_can_be_filled() {
            return Err(cannot_meet("shape", "its holes cut off a part that no answers fill"));
        }
        Ok(())
    }

    /// The pairs of sides that the spangram is long enough to join.
    fn spans(&self) -> Result<Vec<Span>> {
        let spans = [true, false].map(|is_down| {
            let span = Span { is_down, first: 0, last: 0 };
            let places = || self.free_cells().map(|cell| span.place(self.topology, cell));
            Span { first: places().min().unwrap_or(0), last: places().max().unwrap_or(0), ..span }
        });
        let width = |span: &Span| (span.last - span.first) as usize + 1;
        let (length, least) =
            (self.answers.words[SPANGRAM].len(), width(&spans[0]).min(width(&spans[1])));
        if length < least {
            return Err(Error::Generation(format!(
                "the spangram {} has {length} letters, and needs {least} to touch two opposite sides",
                quoted(&self.answers.typed[SPANGRAM])
            )));
        }
        Ok(spans.into_iter().filter(|span| width(span) <= length).collect())
    }

    fn attempt(&mut self, spans: &[Span]) -> Result<bool> {
        let (span, cells) = (self.random.pick(spans), self.free_cells().collect::<Vec<_>>());
        let mut is_laid = false;
        for _ in 0..WALKS {
            let start = self.random.pick(&cells);
            is_laid = is_laid || self.try_to_lay(SPANGRAM, (start, 0), Some(span))?;
        }
        if !is_laid {
            return Ok(false);
        }
        for _ in 0..LAYINGS * self.paths.len() {
            let Some(cell) = self.tightest_cell() else { return Ok(true) };
            if !self.cover(cell)? && !self.make_room(cell) {
                break;
            }
        }
        Ok(false)
    }

    fn free_cells(&self) -> impl Iterator<Item = Cell> {
        (0..).zip(&self.grid).filter(|&(_, &held)| held == FREE).map(|(cell, _)| cell)
    }

    fn waiting(&self) -> impl Iterator<Item = usize> {
        (0..self.paths.len()).filter(|&answer| self.paths[answer].is_empty())
    }

    /// The free cells that a step from `cell` reaches without crossing another step.
    fn exits(&self, cell: Cell) -> ArrayVec<Cell, 8> {
        let mut exits = self.topology.neighbours(cell);
        let is_link = |from: Cell, to| self.links[from as usize] == Some(to);
        exits.retain(|&mut to| {
            let (one, other) = self.topology.crossing(cell, to);
            self.grid[to as usize] == FREE && !is_link(one, other) && !is_link(other, one)
        });
        exits
    }

    /// The free cell that is hardest to cover: one with a fixed letter, or with the fewest exits.
    fn tightest_cell(&mut self) -> Option<Cell> {
        let mut cells: Vec<_> = self.free_cells().collect();
        self.random.shuffle(&mut cells);
        cells.into_iter().min_by_key(|&c| (self.fixed[c as usize] == FREE, self.exits(c).len()))
    }

    /// Tries to lay some answer through `cell`.
    fn cover(&mut self, cell: Cell) -> Result<bool> {
        let (waiting, words) = (self.waiting().collect::<Vec<_>>(), &self.answers.words);
        for _ in 0..WALKS {
            // Of two answers the longer goes first, since short ones are easier to fit in at the end.
            let pair = [self.random.pick(&waiting), self.random.pick(&waiting)];
            let answer = pair[usize::from(words[pair[1]].len() > words[pair[0]].len())];
            let last = words[answer].len() - 1;
            let anywhere = self.random.below(last + 1);
            let at = self.random.pick(&[0, last, anywhere, anywhere]);
            if self.try_to_lay(answer, (cell, at), None)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Lifts an answer beside the region of `cell`, and by chance more. The spangram stays.
    fn make_room(&mut self, cell: Cell) -> bool {
        let region = self.region(cell, &mut vec![false; self.grid.len()]);
        let rim: Vec<_> = region.iter().flat_map(|&cell| self.topology.neighbours(cell)).collect();
        let mut laid: Vec<_> =
            (1..self.paths.len()).filter(|&n| !self.paths[n].is_empty()).collect();
        self.random.shuffle(&mut laid);
        // The region may need a length that is in use elsewhere, so now and then any answer goes.
        if self.random.below(8) > 0 {
            laid.sort_by_key(|&answer| !self.paths[answer].iter().any(|cell| rim.contains(cell)));
        }
        laid.truncate(self.random.pick(&[1, 1, 2, 2, 3]));
        laid.iter().for_each(|&answer| self.lift(answer));
        !laid.is_empty()
    }

    /// Lays `answer` on one random walk, with its letter number `at` on `cell`, if all is then well.
    fn try_to_lay(
        &mut self,
        answer: usize,
        (cell, at): (Cell, usize),
        span: Option<Span>,
    ) -> Result<bool> {
        self.deadline.poll(32 * self.grid.len())?;
        let is_laid = self.walk(answer, (cell, at), span) && self.regions_can_be_filled() && {
            let board = self.answers.board(self.template, &self.grid);
            self.answers.flaws(board, &self.paths, self.deadline)?.is_empty()
        };
        if !is_laid {
            self.lift(answer);
        }
        Ok(is_laid)
    }

    /// Lays the letters from `at` to the end, and then those back to the start.
    fn walk(&mut self, answer: usize, (start, at): (Cell, usize), span: Option<Span>) -> bool {
        let word = &self.answers.words[answer];
        for place in (at..word.len()).chain((0..at).rev()) {
            let path = &self.paths[answer];
            let from = if place < at { path.first() } else { path.last() }.copied();
            let mut options = from.map_or_else(|| [start].into_iter().collect(), |c| self.exits(c));
            options.retain(|&mut next| {
                let left = word.len() - path.len() - 1;
                [FREE, word[place]].contains(&self.fixed[next as usize])
                    && span.is_none_or(|span| span.steps_needed(self.topology, path, next) <= left)
            });
            // Cells with few exits go first, lest they be cut off. The spangram roams freely.
            self.random.shuffle(&mut options);
            options.truncate(if span.is_some() { 1 } else { 3 });
            let Some(next) = options.into_iter().min_by_key(|&next| self.exits(next).len()) else {
                return false;
            };
            self.grid[next as usize] = word[place];
            if place < at {
                self.links[next as usize] = from;
                self.paths[answer].insert(0, next);
            } else {
                from.into_iter().for_each(|from| self.links[from as usize] = Some(next));
                self.paths[answer].push(next);
            }
        }
        true
    }

    fn lift(&mut self, answer: usize) {
        for cell in self.paths[answer].drain(..) {
            (self.grid[cell as usize], self.links[cell as usize]) = (FREE, None);
        }
    }

    /// The free cells that can be reached from `cell`, which it marks as seen.
    fn region(&self, cell: Cell, seen: &mut [bool]) -> Vec<Cell> {
        let (mut region, mut done) = (vec![cell], 0);
        seen[cell as usize] = true;
        while let Some(&cell) = region.get(done) {
            let is_new = |&next: &Cell| !std::mem::replace(&mut seen[next as usize], true);
            region.extend(self.exits(cell).into_iter().filter(is_new));
            done += 1;
        }
        region
    }

    /// Whether the size of each free region is the sum of the lengths of some waiting answers.
    fn regions_can_be_filled(&self) -> bool {
        let mut is_sum = vec![false; self.grid.len() + 1];
        is_sum[0] = true;
        for length in self.waiting().map(|answer| self.answers.words[answer].len()) {
            (length..is_sum.len()).rev().for_each(|sum| is_sum[sum] |= is_sum[sum - length]);
        }
        let mut seen = vec![false; self.grid.len()];
        self.free_cells().all(|c| seen[c as usize] || is_sum[self.region(c, &mut seen).len()])
    }
}
